# Run by `cmake --install`, after bundle.cmake. Gathers the licence of each package that gave one of
# the `needed` or `opened` libraries, or that is compiled in.
cmake_policy(VERSION 3.28...4.4)
set(folder ${CMAKE_INSTALL_PREFIX}/lib/diorama/licences)
set(compiled_in "cli11|font-ttf-ubuntu|glm|indicators|libhwy|quickjs|rapidjson|webgpu-headers")
set(libraries ${needed} ${opened})
list(TRANSFORM libraries REPLACE ".*/" "")

set(index "Diorama is under the MIT licence, in diorama.txt. It comes with the software below. The folder
of each holds its licence. Each is an unchanged build of the conda-forge package of that name and
version, whose recipe names its source. A library in lib/diorama can be replaced with your own build.
Where there is a recast.txt or an stb.txt, that library is Debian's build.\n\n")
file(INSTALL ${sources}/LICENSE DESTINATION ${folder} RENAME diorama.txt MESSAGE_NEVER)
foreach(prefix ${prefixes})
  file(GLOB plain ${prefix}/licences/*.txt)
  file(INSTALL ${plain} DESTINATION ${folder} MESSAGE_NEVER)
  file(GLOB records ${prefix}/conda-meta/*.json)
  foreach(record ${records})
    cmake_path(GET record STEM LAST_ONLY package)
    file(STRINGS ${record} lines REGEX "^ *\"(lib/[^/]*\"|license\": |share/licenses/)")
    set(own ${lines})
    list(TRANSFORM own REPLACE "^ *\"lib/(.*)\",?" "\\1")
    set(others ${libraries})
    list(REMOVE_ITEM others "" ${own})
    if(others STREQUAL libraries AND NOT package MATCHES "^(${compiled_in})-[0-9]")
      continue()
    endif()
    string(REGEX MATCH "\"license\": \"([^\"]*)" licence "${lines}")
    string(APPEND index "${package}: ${CMAKE_MATCH_1}\n")
    list(FILTER lines INCLUDE REGEX "share/licenses/")
    list(TRANSFORM lines REPLACE "^ *\"(.*)\",?" "${prefix}/\\1")
    # A package such as libfreetype6 may leave its licence to the one that it is split from.
    string(REGEX REPLACE "^lib([a-z]+)[0-9]*-.*" "\\1" whole ${package})
    file(GLOB texts ${prefix}/licences/${package}/* ${prefix}/licences/${whole}-[0-9]*/*)
    file(INSTALL ${texts} ${lines} DESTINATION ${folder}/${package} MESSAGE_NEVER)
  endforeach()
endforeach()
file(WRITE $ENV{DESTDIR}${folder}/README.txt "${index}")
