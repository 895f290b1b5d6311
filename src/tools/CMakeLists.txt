diorama_module(tools USES engine make script)
