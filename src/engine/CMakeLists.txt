diorama_module(engine GLUE USES audio render samples view)
add_dependencies(diorama_engine diorama_importer)
