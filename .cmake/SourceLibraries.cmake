# For Windows and WebAssembly the compiled libraries are built from their sources, which scripts/unpack-sources puts in
# MURPHY_SOURCES. The libraries that are all headers are in its folder "headers".
enable_language(C)
set(from ${MURPHY_SOURCES})

foreach(name CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt-header-only Boost::headers)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${from}/headers)
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)

set(CMARK_TESTS OFF CACHE BOOL "")
set(CMARK_SHARED OFF CACHE BOOL "")
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
add_subdirectory(${from}/cmark-gfm cmark-gfm EXCLUDE_FROM_ALL)

file(GLOB tidy_sources ${from}/tidy-html5/src/*.c)
add_library(murphy_tidy STATIC ${tidy_sources})
target_include_directories(murphy_tidy SYSTEM PUBLIC ${from}/tidy-html5/include)
target_compile_definitions(murphy_tidy PUBLIC TIDY_STATIC
                           PRIVATE SUPPORT_LOCALIZATIONS=0 SUPPORT_CONSOLE_APP=0 LIBTIDY_VERSION="" RELEASE_DATE="")

add_library(murphy_c_libraries STATIC ${from}/libcsv/libcsv.c ${from}/utf8proc/utf8proc.c ${from}/pugixml/src/pugixml.cpp
            ${from}/minizip/unzip.c ${from}/minizip/ioapi.c ${from}/qr-code-generator/c/qrcodegen.c)
file(COPY ${from}/qr-code-generator/c/qrcodegen.h DESTINATION ${PROJECT_BINARY_DIR}/include/qrcodegen)
target_include_directories(murphy_c_libraries SYSTEM PUBLIC ${from} ${from}/libcsv ${from}/utf8proc ${from}/pugixml/src
                           ${from}/cmark-gfm/src ${from}/cmark-gfm/extensions ${PROJECT_BINARY_DIR}/cmark-gfm/src
                           ${PROJECT_BINARY_DIR}/cmark-gfm/extensions ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(murphy_c_libraries PUBLIC UTF8PROC_STATIC CMARK_GFM_STATIC_DEFINE
                           CMARK_GFM_EXTENSIONS_STATIC_DEFINE PUGIXML_NO_XPATH)
target_link_libraries(murphy_c_libraries PUBLIC libcmark-gfm-extensions_static libcmark-gfm_static murphy_tidy)
if(WIN32)
  target_link_libraries(murphy_c_libraries PUBLIC z ws2_32 mswsock)
else()
  target_compile_definitions(murphy_tidy PUBLIC HAS_FUTIME=0)
  # src/web/inflate.cpp stands in for zlib itself.
  target_include_directories(murphy_c_libraries SYSTEM PUBLIC ${from}/zlib)
endif()
foreach(target murphy_c_libraries murphy_tidy libcmark-gfm_static libcmark-gfm-extensions_static)
  target_compile_options(${target} PRIVATE -w)
endforeach()
set(murphy_links_statically ON)
