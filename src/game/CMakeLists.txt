diorama_module(game LIGHT USES engine script window)
add_dependencies(diorama_game diorama_scripts)
