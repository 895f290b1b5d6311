diorama_module(formats
  USES scene assets
  LIBRARIES found::sodium)
