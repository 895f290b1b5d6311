include(CMakePackageConfigHelpers)

option(DIORAMA_BUNDLE "Install the libraries that Diorama needs beside it, in lib/diorama" ON)

# Otherwise CMake ends the built files' paths with an empty entry, which means the current folder.
set_target_properties(diorama diorama_importer diorama_scripts diorama_program PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/../lib;${DIORAMA_LIBRARY_FOLDERS}")
install(TARGETS diorama EXPORT diorama LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS diorama_program RUNTIME DESTINATION bin)
install(TARGETS diorama_importer diorama_scripts RUNTIME DESTINATION lib/diorama)
set_target_properties(diorama_layer PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS diorama_layer LIBRARY DESTINATION lib/diorama)
install(FILES src/render/gpu/layer/layer.json ${DIORAMA_FONT} DESTINATION lib/diorama)

install(DIRECTORY include/diorama DESTINATION include)
install(DIRECTORY docs examples schemas types DESTINATION share/diorama)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/diorama)

install(EXPORT diorama NAMESPACE diorama:: FILE diorama-config.cmake DESTINATION lib/cmake/diorama)
# Programs keep building against every later release.
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/diorama-config-version.cmake DESTINATION lib/cmake/diorama)

if(DIORAMA_BUNDLE)
  # These are opened by name as the program runs, so no linker knows of them.
  find_library(DIORAMA_vulkan_LIBRARY libvulkan.so.1 REQUIRED)
  find_library(DIORAMA_coacd_LIBRARY _coacd REQUIRED)
  install(CODE "
    set(library \"$<TARGET_FILE:diorama>\")
    set(children \"$<TARGET_FILE:diorama_importer>;$<TARGET_FILE:diorama_scripts>\")
    set(opened \"${DIORAMA_vulkan_LIBRARY};${DIORAMA_coacd_LIBRARY}\")
    set(prefixes \"${CMAKE_PREFIX_PATH}\")
    set(sources \"${PROJECT_SOURCE_DIR}\")")
  install(SCRIPT cmake/bundle.cmake)
  install(SCRIPT cmake/licences.cmake)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME diorama-${PROJECT_VERSION}-linux-x86_64)
include(CPack)
