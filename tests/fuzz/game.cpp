#include "murphy/game/game.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "harness.hpp"
#include "murphy/engine/effects.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  const std::string path = std::filesystem::temp_directory_path() / phrase("murphy-fuzz-{}.jsonl", getpid());
  std::ofstream(path, std::ios::binary) << fuzz::text_of(bytes, size);
  fuzz::attempt([&] {
    Game game(path, File::Access::read);
    fuzz::exercise(game.pack(), game.state());
    for (const Effect& effect : game.state().effects) effect_status(effect, rule_of(effect, game.pack()));
    game.look_back([](Entry& entry) {
      fuzz::render(entry.events);
      return true;
    });
    game.begin_reroll();
  });
  std::filesystem::remove(path);
  return 0;
}
