diorama_module(protocol LIGHT USES game tools)
