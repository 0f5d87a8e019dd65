# One libFuzzer program for each parser. docs/architecture.md says how to run them.
set(CMAKE_UNITY_BUILD OFF)
foreach(name expression ranges pack table game)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE murphy_core)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
