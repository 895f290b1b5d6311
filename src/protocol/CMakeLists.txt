diorama_module(protocol USES game tools)
