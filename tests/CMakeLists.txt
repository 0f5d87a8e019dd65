find_package(Catch2 REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(murphy_tests ${test_sources})
set_target_properties(murphy_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(murphy_tests murphy)
target_compile_definitions(murphy_tests PRIVATE MURPHY_CATCH_VERSION=${Catch2_VERSION_MAJOR}
                           MURPHY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" MURPHY_BUILD_FOLDER="$<TARGET_FILE_DIR:murphy>")
target_compile_options(murphy_tests PRIVATE -O0) # the code under test is optimised; the tests need only compile fast
target_link_libraries(murphy_tests PRIVATE murphy_core Boost::headers Catch2::Catch2 util)

foreach(tag sides secrets battery odds game processes dice files app terminal)
  add_test(NAME ${tag} COMMAND murphy_tests [${tag}])
endforeach()
set_tests_properties(terminal PROPERTIES ENVIRONMENT
                     LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cases/*.md ../README.md ../docs/*.md)
foreach(page ${pages})
  file(STRINGS ${PROJECT_SOURCE_DIR}/${page} examples REGEX "^```console$")
  if(examples)
    add_test(NAME ${page} COMMAND murphy_tests [transcripts])
    set_tests_properties(${page} PROPERTIES ENVIRONMENT MURPHY_TEST_PAGE=${PROJECT_SOURCE_DIR}/${page} LABELS program)
  endif()
endforeach()
# This label is on the tests that can also be run on the program for Windows.
set_tests_properties(processes PROPERTIES LABELS program)
