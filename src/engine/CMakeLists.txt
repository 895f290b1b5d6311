diorama_module(engine USES audio render samples view)
add_dependencies(diorama_engine diorama_importer)
