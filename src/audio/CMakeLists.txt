diorama_module(audio
  SOURCES mixer.cpp
  USES scene assets
  LIBRARIES OpenAL::OpenAL)
