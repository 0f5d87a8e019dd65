# The licences ask that each library's notice travels with the program, and the LGPL that a user can link it again. The
# notices and versions are those of the build machine's packages, which are the ones that were linked.
set(libraries "")
foreach(package ${inside})
  if(NOT EXISTS /usr/share/doc/${package}/copyright)
    continue()
  endif()
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${documents}/notices RENAME ${package})
  execute_process(COMMAND dpkg-query --show "--showformat=  \${source:Package} \${source:Version}\n" ${package}
                  OUTPUT_VARIABLE line)
  string(APPEND libraries "${line}")
endforeach()
if(libboost-dev IN_LIST inside)
  file(GLOB boost_notice /usr/share/doc/libboost[0-9]*[0-9]-dev/copyright)
endif()
file(GLOB licences /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/GPL-3)
foreach(notice ${boost_notice})
  install(FILES ${notice} DESTINATION ${documents}/notices RENAME boost)
endforeach()
install(FILES ${licences} DESTINATION ${documents}/notices)

file(READ LICENSE licence)
configure_file(scripts/packaging/copyright.in ${made}/copyright @ONLY)
install(FILES ${made}/copyright LICENSE DESTINATION ${documents})

install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" -E tar cJf \"${made}/murphy-source.tar.xz\" CMakeLists.txt LICENSE
                              README.md .cmake data docs include scripts src
                              WORKING_DIRECTORY \"${PROJECT_SOURCE_DIR}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${made}/murphy-source.tar.xz DESTINATION ${documents})
