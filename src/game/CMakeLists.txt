diorama_module(game GLUE USES engine script window)
add_dependencies(diorama_game diorama_scripts)
