diorama_module(samples LIGHT USES formats physics render)
diorama_embed(diorama_samples ${CMAKE_CURRENT_SOURCE_DIR}/valley.world
  ${PROJECT_SOURCE_DIR}/types/diorama.d.ts ${PROJECT_SOURCE_DIR}/examples/starter/code/stars.js
  ${PROJECT_SOURCE_DIR}/examples/attic/code/index.js
  ${PROJECT_SOURCE_DIR}/examples/attic/code/screens.js)
