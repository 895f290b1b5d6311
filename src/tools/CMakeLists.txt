diorama_module(tools GLUE USES engine make script)
