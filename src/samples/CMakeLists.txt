diorama_module(samples LIGHT USES formats physics render)
diorama_embed(diorama_samples ${CMAKE_CURRENT_SOURCE_DIR}/valley.world)
