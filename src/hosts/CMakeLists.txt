diorama_module(hosts USES protocol window)
