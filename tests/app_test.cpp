// The application layer, used as a front end that runs on would use it.
#include "murphy/app/batch.hpp"
#include "murphy/app/calls.hpp"
#include "murphy/app/players_view.hpp"
#include "murphy/app/roll_options.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

constexpr std::string_view errand = R"({"format": 1, "name": "errand", "saved": {"places": ["mill", "ford"]},
  "actions": {"go": {"args": [{"name": "place", "of": "places"}], "do": [
    {"say": "Off to the {place}."}, {"set": "far", "to": "1d6", "label": "miles"},
    {"ask": "Run?", "into": "runs", "default": true}, {"say": "{far} miles, running: {runs}."}]}}})";

struct Errand {
  Errand() {
    shell.write("errand.json", errand);
    REQUIRE(std::holds_alternative<Saved>(start_game({makeup_of({"errand.json"}), {}, {}, 7}, path, {}, library)));
  }

  Shell shell;
  std::string path = shell.path("game.jsonl");
  Library library{{shell.path("")}};
};

const Move go = Act{"go", {{"place", {"mill"}}}};

TEST_CASE("One open game can be played again and again, beside another", "[app]") {
  Errand table;
  OpenGame one(table.path);
  OpenGame other(table.path);
  for (Revision revision = 2; revision < 12; ++revision) {
    CHECK(std::get<Saved>((revision % 3 == 0 ? other : one).play(go, {}, table.library)).revision == revision);
  }
  CHECK(std::get<Saved>(one.play(Undo{2}, {}, table.library)).revision == 12);
  CHECK(std::get<Saved>(one.play(Reroll{}, {}, table.library)).entry.command == "go mill");
  CHECK(other.since(11).entries.size() == 2);
  CHECK(other.log().revision == 13);
  CHECK(table.shell.run("murphy check game.jsonl").output == "game.jsonl: ok (a saved game of errand, 13 records)\n");
}

TEST_CASE("A request for a revision that has passed saves nothing", "[app]") {
  Errand table;
  OpenGame game(table.path);
  CHECK(std::holds_alternative<Saved>(game.play(go, {}, table.library, 1)));
  CHECK(std::holds_alternative<Stale>(game.play(go, {}, table.library, 1)));
  CHECK(game.log().revision == 2);
}

TEST_CASE("A question is answered by making the request again", "[app]") {
  Errand table;
  OpenGame game(table.path);
  const std::string before = read_file(table.path);
  Answers answers{{.ask_dice = true, .ask_decisions = true, .retry = true}, {}};
  const auto question = [&] { return std::get<NeedsAnswer>(game.play(go, answers, table.library)); };
  CHECK(question().question.label == "miles");
  CHECK(question().so_far.at(0).text == "Off to the mill.");
  answers.replies.emplace_back("9");
  CHECK(question().question.complaint.has_value());
  answers.replies.emplace_back("4");
  CHECK(question().question.text == "Run?");
  CHECK(read_file(table.path) == before);
  answers.replies.emplace_back("no");
  CHECK(std::get<Saved>(game.play(go, answers, table.library, 1)).entry.events.at(1).text == "4 miles, running: no.");
}

TEST_CASE("Forms give the referee the choices of the moment, and the players none that could be secret", "[app]") {
  Errand table;
  OpenGame game(table.path);
  CHECK(game.forms().actions.at(0).fields.at(0).choices == Words{"mill", "ford"});
  PlayersView players(game, Viewer::players());
  CHECK(players.forms().actions.at(0).fields.at(0).choices.empty());
}

TEST_CASE("An open game follows its file when that is replaced", "[app]") {
  Errand table;
  OpenGame game(table.path);
  start_game({makeup_of({"kit"}), {}, {}, 1, true}, table.path, {}, table.library);
  CHECK(std::holds_alternative<Saved>(game.play(Move(Act{"turn"}), {}, table.library)));
  CHECK(game.pack().name == "kit");
}

TEST_CASE("Each library reads its files afresh, from its own folder", "[app]") {
  const Shell shell;
  for (const char* word : {"old", "new"}) {
    shell.write("w.txt", word);
    Library library({shell.path("")});
    CHECK(Batch(RollOf{{"w.txt"}}, library, {}, Detail::words).run().front().text == word);
  }
}

TEST_CASE("A saved request comes back as it was", "[app]") {
  const Given options = {{"without", {"a,b"}}, {"mod", {"-2"}},      {"using", {"2d8"}},  {"column", {"x, y"}},
                         {"unique", {"2"}},    {"overlap", {"all"}}, {"gap", {"reroll"}}, {"from", {"csv"}}};
  CHECK(options_of(std::get<RollOf>(move_from_saved(saved_form(roll_of({"t"}, options))))) == options);
  const Trigger trigger =
      std::get<Trigger>(move_from_saved(saved_form(Trigger{"bang", {{"without", {"--x", ""}}}, {"y"}})));
  CHECK(trigger.arguments == Given{{"without", {"--x", ""}}});
  CHECK(trigger.without == Words{"y"});
}

}  // namespace
}  // namespace murphy::test
