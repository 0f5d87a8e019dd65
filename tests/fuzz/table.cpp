#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  for (const char* name : {"fuzz.txt", "fuzz.csv", "fuzz.md", "fuzz.json", "fuzz.html"})
    fuzz::read_every_way(name, fuzz::text_of(bytes, size));
  return 0;
}
