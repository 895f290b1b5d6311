# Run by `cmake --install`. Copies what `library`, the `children` and the `opened` ones need,
# but for the system's own.
cmake_policy(VERSION 3.28...4.4)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${children} LIBRARIES ${library} ${opened}
  RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice
  PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|resolv|util|anl|mvec)\\.so)")
foreach(name ${twice_FILENAMES})
  list(GET twice_${name} 0 first)
  list(APPEND needed ${first})
endforeach()

set(folder ${CMAKE_INSTALL_PREFIX}/lib/diorama)
file(INSTALL ${needed} ${opened} DESTINATION ${folder} FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)

# The build's own folders are in these paths, and would be looked in first.
file(RPATH_SET FILE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/libdiorama.so.1
  NEW_RPATH "$ORIGIN/diorama")
file(RPATH_SET FILE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/diorama
  NEW_RPATH "$ORIGIN/../lib:$ORIGIN/../lib/diorama")
foreach(child diorama_importer diorama_scripts)
  file(RPATH_SET FILE $ENV{DESTDIR}${folder}/${child} NEW_RPATH "$ORIGIN")
endforeach()
