#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  const std::string text = fuzz::text_of(bytes, size);
  looks_like_date(text);
  const auto ranges = parse_ranges(text);
  if (ranges && parse_ranges(to_text(*ranges)) != ranges) std::abort();
  return 0;
}
