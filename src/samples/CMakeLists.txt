diorama_module(samples USES formats render)
diorama_embed(diorama_samples ${CMAKE_CURRENT_SOURCE_DIR}/valley.world)
