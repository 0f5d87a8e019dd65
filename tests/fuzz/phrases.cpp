#include "murphy/pack/phrases.hpp"

#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  const std::string text = fuzz::text_of(bytes, size);
  const auto read = [&](const auto& parse) {
    try {
      if (is_utf8(text)) parse(text);
    } catch (const UnplacedError&) {
      return;  // which is the right answer to a phrase that is not understood
    }
  };
  read(parse_target);
  read(parse_duration);
  read(parse_delay);
  read(parse_changes);
  read(parse_schedule);
  read(parse_count);
  read([](std::string_view cell) { parse_follow_ups(cell, [](std::string_view name) { return name == "Wounds"; }); });
  return 0;
}
