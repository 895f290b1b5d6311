diorama_module(core
  SOURCES error.cpp math.cpp memory.cpp principal_axes.cpp text.cpp workers.cpp
  LIBRARIES found::utf8proc)
target_include_directories(diorama_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_core PUBLIC glm::glm-header-only Threads::Threads)
target_compile_definitions(diorama_core PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)
