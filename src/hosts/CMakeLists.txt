diorama_module(hosts LIGHT USES protocol window)
