diorama_module(formats LIGHT
  USES scene assets
  LIBRARIES found::sodium)
