diorama_module(view USES world)
