diorama_module(engine USES audio render samples world)
add_dependencies(diorama_engine diorama_importer)
