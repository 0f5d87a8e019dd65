#include "harness.hpp"
#include "murphy/odds/odds.hpp"
#include "murphy/pack/lint.hpp"
#include "murphy/pack/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  fuzz::attempt([&] {
    const Pack pack = load_pack(decode_source("fuzz.json", fuzz::text_of(bytes, size)));
    fuzz::print_sheets(pack);
    lint(pack);
    const State state = set_up(pack, {});
    fuzz::exercise(pack, state);
    for (const Action& action : pack.actions) {
      // The odds report their progress every hundredth of their budget, which is enough for one input.
      const auto stop = [](double) { fail(Blame::command, "enough"); };
      fuzz::attempt([&] { exact_odds(pack, {&action, {}, state, action.needs_game}, {}, stop); });
    }
  });
  return 0;
}
