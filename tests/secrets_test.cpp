#include "murphy/base/text.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

/// All that the players see of a game: each command as it is played, and then the log and the status.
std::string players_see(const Words& commands) {
  std::string script = "set -e\n";
  for (const auto& command : commands) script += phrase("murphy {}\n", command);
  script +=
      "for f in text plain markdown json csv; do for c in log 'log --last 2' status; do murphy $c --players -f $f; "
      "done; done";
  const auto [output, status] = Shell().run(script);
  INFO(script << "\n" << output);
  REQUIRE(status == 0);
  return output;
}

/// The same public story, with secrets that come from `secret_seed`.
Words patrol(std::uint64_t story_seed, std::uint64_t secret_seed) {
  Random story(story_seed);
  Random secret(secret_seed);
  Words clubs = {"AC --dice 1,2", "4C --dice 2", "9C --dice 2,1", "10C --dice 1,1", "QC --dice 1,3", "KC", "3C"};
  Words commands = {phrase("new vietnam --squads A=4,B=5 --every 1 --seed {} --players", secret_seed)};
  for (int turn = 2; turn <= 7; ++turn) {
    const bool has_event = story.one_in(2);
    std::string card = secret.one_in(2) ? secret.word({"6C", "7C"}) : phrase("{}{}", turn, secret.word({"H", "S"}));
    if (turn == 4 && secret.one_in(2)) card = "2C";
    if (has_event) {
      const auto club = clubs.begin() + story.between(0, std::ssize(clubs) - 1);
      card = *club;
      clubs.erase(club);
    }
    const std::string turn_command = phrase("turn --card {} --players", card);
    if (secret.one_in(3)) {
      commands.insert(commands.end(), {"turn --card JC >/dev/null", phrase("reroll --card {} --players", card)});
    } else {
      commands.push_back(turn_command);
    }
    if (secret.one_in(3)) commands.emplace_back("note ambush ahead --players");
    if (secret.one_in(4)) commands.insert(commands.end(), {"draw --card JC >/dev/null", "undo --players"});
  }
  return commands;
}

TEST_CASE("Patrols that differ only in secrets give the players the same bytes", "[secrets]") {
  for (std::uint64_t story = 0; story < cases_to_try(4); ++story) {
    const Words one = patrol(story, 100 + story);
    const Words other = patrol(story, 200 + story);
    REQUIRE(one != other);
    const std::string seen = players_see(one);
    CHECK(contains(seen, "Turn 6"));
    CHECK(seen == players_see(other));
  }
}

// Every kind of secret that a pack can have. Its secret actions are played only out of the players' sight.
constexpr std::string_view intrigue = R"json({"format": 1, "name": "intrigue", "saved": {"hand": ["ace"], "spies": 0},
  "tables": {"weather": [{"id": "sun", "text": "Sun."}], "@HIDDEN": {"hidden": true, "rows": [{"secret": "One."}, {"secret": "Two."}]},
    "plot": {"dice": "1d1", "overlap": "all", "rows": [
      {"roll": 1, "text": "Quiet.", "then": [{"if": "spies", "title": "Spies", "secret": "There are {spies}."}]}, {"roll": 1, "text": "Rain."}]}},
  "decks": {"chits": {"hidden": true, "rows": [{"card": ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"], "secret": "Chit {card}."}]}},
  "happenings": {"@HIDDEN-seen": "Someone looks.", "step": "Someone moves."},
  "status": [{"say": "All is calm.", "secret": "{spies} spies, and {hand} in hand."}],
  "actions": {
    "turn": {"do": [{"next_turn": "Turn {turn}."}, {"table": "@plot"}, {"table": "@@HIDDEN"}]},
    "lay": {"args": [{"name": "side"}], "do": [{"say": "A mine is laid."}, {"who": "side", "effect": {"name": "mine", "text": "A mine.", "ends_on": "step"}}]},
    "use": {"args": [{"name": "held", "of": "hand"}], "do": [{"say": "A card is played."}]},
    "peek": {"do": [{"draw": "@chits"}]},
    "bribe": {"do": [{"cases": [{"if": "spies", "refuse": "{spies} spies are watching"}, {"refuse": "nobody takes it"}]}]},
    "deal": {"args": [{"name": "held"}], "do": [{"add": "held", "to": "hand"}, {"add": "1d3", "to": "spies"}, {"secret": "Dealt {held}."}]},
    "bury": {"args": [{"name": "side"}], "do": [{"who": "side", "effect": {"name": "mine", "hidden": true, "secret": "Unseen.", "ends_on": "step"}}]},
    "plant": {"do": [{"effect": {"name": "dud", "hidden": true, "title": "A dud", "secret": "A dud.", "lasts": "1d3", "remind": true}}]}}})json";

/// A script of what the players see being typed, slips and all, among secret commands that come from `secret_seed`.
std::string intrigue_script(std::uint64_t story_seed, std::uint64_t secret_seed) {
  Random story(story_seed);
  Random secret(secret_seed);
  std::string script = phrase("murphy new i.json --seed {} --players\n", secret_seed);
  for (int command = 0; command < 14; ++command) {
    while (!secret.one_in(2)) {
      script += phrase("murphy {} >/dev/null 2>&1\n",
                       secret.word({"deal king", "deal knave", "bury A", "plant", "peek", "note 'Ambush at dawn'",
                                    "turn >/dev/null; murphy undo", "end dud", "peek >/dev/null; murphy reroll"}));
    }
    if (story.one_in(8)) {
      script +=
          phrase("murphy note {} --players; murphy reroll --players\n", secret.word({"ambush", "'a long way round'"}));
    } else if (story.one_in(6)) {
      script +=
          phrase("murphy completions -- {} --players ''\n", story.word({"end", "use", "trigger", "", "i.json use"}));
    } else {
      script += phrase("murphy {} --players -f {}; echo $?\n",
                       story.word({"turn",
                                   "turn",
                                   "lay A",
                                   "lay B",
                                   "use ace",
                                   "status",
                                   "log",
                                   "log --last 2",
                                   "note --public Contact",
                                   "end rain",
                                   "end du",
                                   "use kin",
                                   "use",
                                   "peek --card zz",
                                   "turn --dice 9",
                                   "turn --dice 1,1,1,1",
                                   "undo 99",
                                   "bribe",
                                   "trigger nothing",
                                   "trigger",
                                   "trigger --help",
                                   "use --help",
                                   "i.json --help",
                                   "show i.json",
                                   "tunr",
                                   "roll i.json:zz",
                                   "roll i.json",
                                   "turn --without zz",
                                   "i.json zz"}),
                       story.word({"text", "markdown", "csv"}));
    }
  }
  return script +
         "murphy completions -- roll --players i.json:; murphy log --players; murphy status --players -f json\n";
}

TEST_CASE("Generated games that differ only in secrets give the players the same bytes, slips included", "[secrets]") {
  const auto play = [](std::uint64_t story, std::uint64_t secrets, std::string_view hidden_name) {
    const Shell shell;
    shell.write("i.json", replaced(intrigue, "@HIDDEN", hidden_name));
    const std::string seen = shell.run(intrigue_script(story, secrets)).output;
    return std::pair(seen, shell.run("murphy log -f plain").output);
  };
  std::string all_seen;
  constexpr std::uint64_t usual_stories = 16;
  const std::uint64_t stories = cases_to_try(usual_stories);
  for (std::uint64_t story = 0; story < stories; ++story) {
    CAPTURE(story);
    const auto [seen, known] = play(story, 100 + story, "ambush");
    const auto [other_seen, other_known] = play(story, 200 + story, "mutiny");
    CHECK(seen == other_seen);
    CHECK(known != other_known);
    all_seen += seen;
  }
  if (stories < usual_stories) return;
  for (const char* part : {"Turn 2.", "A card is played.", "without --players", "unknown effect 'du'", "i.json:weather",
                           "did you mean 'turn'"}) {
    CAPTURE(part);
    CHECK(contains(all_seen, part));
  }
}

TEST_CASE("Surprise turns that have not come give the players the same bytes", "[secrets]") {
  const auto game = [](const std::string& schedule) {
    return players_see(
        {"new snafu --players " + schedule, "pregame --dice 3,3,5,2 --players", "turn --players", "turn --players"});
  };
  const std::string seen = game("--seed 1");
  CHECK(contains(seen, "Obscurement"));
  CHECK(seen == game("--seed 2 --surprise-turns 3,7"));
  CHECK(seen == game("--seed 3 --surprises 2 --turns 8 --dice 8,5"));
}

}  // namespace
}  // namespace murphy::test
