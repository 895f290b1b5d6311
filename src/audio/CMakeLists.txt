diorama_module(audio
  USES scene assets
  LIBRARIES OpenAL::OpenAL)
