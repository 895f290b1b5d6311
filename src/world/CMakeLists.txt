diorama_module(world USES load physics nav)
