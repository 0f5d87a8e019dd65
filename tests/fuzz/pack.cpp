#include "harness.hpp"
#include "murphy/pack/focus.hpp"
#include "murphy/pack/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  fuzz::attempt([&] {
    const Pack pack = load_pack(decode_source("fuzz.json", fuzz::text_of(bytes, size)));
    fuzz::print_sheets(pack);
    for (const Action& action : pack.actions) focus_on(pack, action);
    fuzz::exercise(pack, set_up(pack, {}));
  });
  return 0;
}
