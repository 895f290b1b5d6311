diorama_module(tools LIGHT USES engine make script)
