diorama_module(make USES render world LIBRARIES found::coacd)
