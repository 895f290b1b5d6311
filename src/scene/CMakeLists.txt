diorama_module(scene USES core)
