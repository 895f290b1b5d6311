diorama_module(load USES formats nav physics)
