diorama_module(game USES engine script)
add_dependencies(diorama_game diorama_scripts)
