// Each line is the body of a request to the server. The first starts a game, and the rest are played in it.
#include "harness.hpp"
#include "murphy/app/players_view.hpp"
#include "murphy/page/posted.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace murphy;
  constexpr std::size_t most_requests = 12;
  const std::string text = fuzz::text_of(bytes, size);
  const auto bodies = split(text, '\n');
  const fuzz::Folder folder;
  const std::string path = folder.path("game.jsonl");
  const Shelves shelves{.takes_paths = false};
  fuzz::attempt([&] {
    const Posted first(bodies.front(), {"pack", "file", "units", "when", "args", "dice", "cards", "replies"});
    Library uploads(first.with_uploads(shelves));
    start_game(first.new_game(uploads, path, 1), path, first.answers(), uploads);
    OpenGame game(path);
    for (const std::string_view body : std::span(bodies).first(std::min(bodies.size(), most_requests)).subspan(1)) {
      fuzz::attempt([&] {
        const Posted posted(body, {"action", "args", "dice", "cards", "replies"});
        Library library(shelves);
        game.play(posted.request(game.pack()), posted.answers(), library);
      });
    }
    // Whatever was accepted must have left a game that can be read: an Error here is a finding.
    fuzz::insist([&] {
      for (const LogEntry& entry : OpenGame(path).log().entries) fuzz::render(entry.events);
    });
    game.view();
    for (const std::string& side : game.standing().sides) PlayersView(game, Viewer::of_side(side)).view();
    PlayersView(game, Viewer::players()).forms();
  });
  return 0;
}
