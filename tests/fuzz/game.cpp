#include <fstream>

#include "harness.hpp"
#include "murphy/app/open_game.hpp"
#include "murphy/game/repair.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  const fuzz::Folder folder;
  const std::string path = folder.path("game.jsonl");
  std::ofstream(path, std::ios::binary) << fuzz::text_of(bytes, size);
  fuzz::attempt([&] {
    OpenGame game(path);
    fuzz::exercise(game.pack(), GameFile(path, File::Access::read).state());
    fuzz::attempt([&] { game.view(); });
    for (const LogEntry& entry : game.log().entries) fuzz::render(entry.events);
    Library library({.takes_paths = false});
    game.play(Reroll{}, {}, library);
  });
  fuzz::attempt([&] { repair_game(path); });
  return 0;
}
