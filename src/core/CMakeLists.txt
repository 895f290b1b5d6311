diorama_module(core LIBRARIES found::utf8proc)
target_include_directories(diorama_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama_core PUBLIC glm::glm-header-only Threads::Threads)
target_compile_definitions(diorama_core PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)
