cmake_minimum_required(VERSION 3.22)
project(murphy VERSION 1.0.0 DESCRIPTION "Rolls random events for tabletop wargames" LANGUAGES CXX)

option(MURPHY_TESTS "Build the tests" OFF)
option(MURPHY_STRICT "Treat compiler warnings as errors" OFF)
option(MURPHY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(MURPHY_FUZZ "Build the libFuzzer harnesses (needs clang)" OFF)
option(MURPHY_UNITY "Compile each layer as one unit; turn it off for quicker rebuilds of one file" ON)
option(MURPHY_STATIC "Link the program statically where that is possible: it starts in half the time" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers -Wno-overlength-strings
                    -ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC raises these two falsely, inside its own std::string and std::variant.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(MURPHY_STRICT)
  add_compile_options(-Werror)
endif()
if(MURPHY_SANITIZE OR MURPHY_FUZZ)
  set(MURPHY_STATIC OFF)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(MURPHY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  if(MURPHY_TESTS)
    # The tests share this build, and tracing each comparison would make them several times slower.
    add_compile_options(-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  endif()
endif()

find_package(Threads REQUIRED)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE=)
if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(-Wl,--stack,8388608)
elseif(EMSCRIPTEN)
  # The limits keep every count within its 32-bit size_t.
  add_compile_options(-fwasm-exceptions -Wno-shorten-64-to-32 -Wno-sign-conversion)
  set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
endif()
if(MURPHY_SOURCES)
  include(.cmake/SourceLibraries.cmake)
else()
  include(.cmake/Libraries.cmake)
endif()
include(.cmake/Embed.cmake)

file(GLOB packs CONFIGURE_DEPENDS data/*.json data/*.md)
murphy_embed(${PROJECT_BINARY_DIR}/embedded/packs.inc ${packs})
murphy_embed(${PROJECT_BINARY_DIR}/embedded/groups.inc ${PROJECT_SOURCE_DIR}/data/units/groups.json)
file(GLOB resources CONFIGURE_DEPENDS data/completions/* data/sheet.css)
murphy_embed(${PROJECT_BINARY_DIR}/embedded/resources.inc ${resources})

file(GLOB page CONFIGURE_DEPENDS data/page/*)
if(EMSCRIPTEN)
  # There the page holds the engine, and not the engine the page.
  list(FILTER page INCLUDE REGEX "svg$")
endif()
murphy_embed(${PROJECT_BINARY_DIR}/embedded/page.inc ${page})

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
file(GLOB web_sources CONFIGURE_DEPENDS src/web/*.cpp)
list(REMOVE_ITEM core_sources ${cli_sources} ${web_sources})
if(EMSCRIPTEN)
  list(FILTER core_sources EXCLUDE REGEX "src/serve/|line_editor")
endif()
set(windows_sources ${core_sources})
list(FILTER windows_sources INCLUDE REGEX "_windows.cpp$")
if(WIN32)
  list(FILTER core_sources EXCLUDE REGEX "_posix.cpp$")
else()
  list(REMOVE_ITEM core_sources ${windows_sources})
endif()

# Each layer is compiled as one unit: most of a small file's time, for the compiler and for clang-tidy, goes on the
# standard headers.
foreach(source ${core_sources} ${cli_sources})
  get_filename_component(layer ${source} DIRECTORY)
  get_filename_component(layer ${layer} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
endforeach()
# The macros of windows.h must reach no other file.
set_source_files_properties(${windows_sources} PROPERTIES UNITY_GROUP windows)
set(CMAKE_UNITY_BUILD ${MURPHY_UNITY})
# Beast is slow to compile, and stays apart. Asio 1.74 does not know that libc++ has dropped std::result_of.
set_source_files_properties(src/serve/http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS BOOST_ASIO_HAS_STD_INVOKE_RESULT=1 COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
# tidy's header has global names such as "yes" and "byte".
set_source_files_properties(src/import/html_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(murphy_core STATIC ${core_sources})
target_include_directories(murphy_core PUBLIC include PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(murphy_core PUBLIC fmt::fmt-header-only
                                  PRIVATE nlohmann_json::nlohmann_json Boost::headers Threads::Threads murphy_c_libraries)
# Every byte of a pack, and of a batch's output, goes through these.
set_source_files_properties(src/base/json_read.cpp src/render/style.cpp PROPERTIES
                            COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;$<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>>")

set_target_properties(murphy_core PROPERTIES UNITY_BUILD_MODE GROUP)
# GCC limits how far inlining may grow one unit, and a whole layer meets that limit. Trials spend their time in these.
foreach(layer base chance engine expr)
  set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/murphy_core.dir/Unity/unity_${layer}_cxx.cxx PROPERTIES
                              COMPILE_OPTIONS "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=200>")
endforeach()

# Any build describes this, so that clang-tidy can read it.
add_library(murphy_web OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_link_libraries(murphy_web PRIVATE murphy_core Boost::headers murphy_c_libraries)
set_target_properties(murphy_web PROPERTIES UNITY_BUILD OFF)
if(EMSCRIPTEN)
  include(.cmake/Web.cmake)
  return()
endif()

# As a target of its own, which waits for no other, make compiles it alongside the rest.
add_library(murphy_cli OBJECT ${cli_sources})
target_include_directories(murphy_cli PRIVATE include)
target_compile_definitions(murphy_cli PRIVATE MURPHY_VERSION="${PROJECT_VERSION}")
target_link_libraries(murphy_cli PRIVATE CLI11::CLI11 fmt::fmt-header-only)
set_target_properties(murphy_cli PROPERTIES UNITY_BUILD_MODE GROUP)

add_executable(murphy)
target_link_libraries(murphy PRIVATE murphy_cli murphy_core)
if(murphy_links_statically)
  target_link_options(murphy PRIVATE -static -Wl,--gc-sections)
endif()

include(.cmake/Packaging.cmake)

if(MURPHY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MURPHY_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
