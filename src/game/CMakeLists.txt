diorama_module(game LIGHT USES engine script)
add_dependencies(diorama_game diorama_scripts)
