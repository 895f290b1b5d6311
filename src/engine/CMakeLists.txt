diorama_module(engine LIGHT USES audio render samples view)
add_dependencies(diorama_engine diorama_importer)
