# Finds the libraries, the compiled ones as static ones if MURPHY_STATIC asks for that, and whether the program can be linked statically.
include(CheckCXXSourceCompiles)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED CONFIG)

add_library(murphy_c_libraries INTERFACE)
find_path(MURPHY_CSV_INCLUDE csv.h REQUIRED)
find_path(MURPHY_CMARK_INCLUDE cmark-gfm.h REQUIRED)
find_path(MURPHY_UTF8PROC_INCLUDE utf8proc.h REQUIRED)
find_path(MURPHY_MINIZIP_INCLUDE minizip/unzip.h REQUIRED)
find_path(MURPHY_PUGIXML_INCLUDE pugixml.hpp REQUIRED)
find_path(MURPHY_TIDY_INCLUDE tidybuffio.h PATH_SUFFIXES tidy REQUIRED)
find_path(MURPHY_QRCODEGEN_INCLUDE qrcodegen/qrcodegen.h REQUIRED)
find_path(MURPHY_EDIT_INCLUDE histedit.h REQUIRED)
target_include_directories(murphy_c_libraries SYSTEM INTERFACE ${MURPHY_CSV_INCLUDE} ${MURPHY_CMARK_INCLUDE}
                           ${MURPHY_UTF8PROC_INCLUDE} ${MURPHY_MINIZIP_INCLUDE} ${MURPHY_PUGIXML_INCLUDE}
                           ${MURPHY_TIDY_INCLUDE} ${MURPHY_QRCODEGEN_INCLUDE} ${MURPHY_EDIT_INCLUDE})

set(murphy_links_statically ${MURPHY_STATIC})
if(MURPHY_STATIC)
  set(needed_by_edit tinfo bsd md) # by a static libedit, on some systems
endif()
foreach(name cmark-gfm-extensions cmark-gfm csv utf8proc pugixml tidy minizip z qrcodegen edit ${needed_by_edit})
  if(name IN_LIST needed_by_edit)
    find_library(MURPHY_LIBRARY_${name} NAMES lib${name}.a)
  elseif(MURPHY_STATIC)
    # The static tidy is libtidys.a before version 5.8.
    find_library(MURPHY_LIBRARY_${name} NAMES lib${name}.a lib${name}s.a ${name} REQUIRED)
  else()
    find_library(MURPHY_LIBRARY_${name} NAMES ${name} REQUIRED)
  endif()
  if(NOT MURPHY_LIBRARY_${name})
    continue()
  endif()
target_link_libraries(murphy_c_libraries INTERFACE ${MURPHY_LIBRARY_${name}})
  if(NOT MURPHY_LIBRARY_${name} MATCHES "\\.a$")
    set(murphy_links_statically OFF)
  endif()
endforeach()

if(murphy_links_statically)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  check_cxx_source_compiles("#include <stdexcept>\nint main() { throw std::runtime_error(\"\"); }" MURPHY_HAS_STATIC_RUNTIME)
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
  set(murphy_links_statically ${MURPHY_HAS_STATIC_RUNTIME})
endif()
