diorama_module(make USES render view LIBRARIES found::coacd)
