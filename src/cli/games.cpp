// murphy games, and murphy resume.
#include "murphy/app/games.hpp"

#include "murphy/base/json_writer.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/render/sheet.hpp"

namespace murphy {
namespace {

std::string turn_in_words(const GameSummary& game) {
  return !game.turn ? "damaged" : (game.turn == 0 ? "before the first turn" : phrase("turn {}", *game.turn));
}

}  // namespace

void games_command(Invocation& call, Usage& usage) {
  usage.groups = {{"Options", options_named({"format", "color", "game"})}};
  usage.run = [&call](const Parsed& parsed) {
    const View view = view_from(parsed, call);
    Sheet::Grid grid{{"Number", "Game", "Left at", "File"}, {}};
    std::string json;
    for (const GameSummary& game : list_earlier_games(call.game_path())) {
      grid.rows.push_back({{std::to_string(game.number), game.title, turn_in_words(game), game.path}});
      json += json_line([&](JsonWriter& out) {
        out.member("number", game.number)
            .member("title", game.title)
            .member_if_any("turn", game.turn)
            .member("path", game.path);
      });
    }
    if (grid.rows.empty()) return hint("No game has been replaced here.", call);
    print(view.format == Format::json ? json : sheet_text({"", {grid}}, view.format, view.style));
    hint(phrase("To go back to one: {} NUMBER", spelling_of_command("resume", call)), call);
  };
}

void resume_command(Invocation& call, Usage& usage) {
  usage.words = {1, 1};
  usage.groups = {{"Options", options_named({"players", "format", "color", "game"})}};
  usage.examples = {"murphy resume 1"};
  usage.run = [&call](const Parsed& parsed) {
    const View view = view_from(parsed, call);
    const bool had_game = path_exists(call.game_path());
    const GameSummary game = resume_earlier_game(call.game_path(), whole_number(parsed.words[0], {1, limits::count}));
    Event event =
        Event::for_all(phrase("Back in the game of {}, {}.{}", game.title, turn_in_words(game),
                              had_game ? " The one that you left is now number 1 of the earlier games." : ""));
    note_literal(event.literals, game.title);
    Printer printer(view, "", {1, std::nullopt, game.turn}, print);
    printer.write(std::array{event});
    printer.finish();
  };
}

}  // namespace murphy
