diorama_module(audio
  SOURCES mixer.cpp stream.cpp
  USES scene assets
  LIBRARIES OpenAL::OpenAL)
