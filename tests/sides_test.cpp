// Hidden units, and what only one side knows. Two games that differ only in those must give the others the same bytes.
#include <set>

#include "murphy/app/players_view.hpp"
#include "murphy/base/json.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/pack/load.hpp"
#include "murphy/page/routes.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

// It names and counts units in every way that a pack can, and knows nothing of hidden ones.
constexpr std::string_view raid = R"json({"format": 1, "name": "raid", "saved": {"strength": {}, "hurt": []},
  "setup": [{"name": "sides", "list": true, "required": true}], "units": {"changed": "count"},
  "routines": {"count": {"do": [{"each": "side in sides", "set": "strength[side]", "to": "size(units(side))"}]}},
  "start": [{"call": "count"}, {"say": "{size(units())} units take the field: {units()}."}],
  "status": [{"each": "side in sides", "who": "side", "say": "{strength[side]} strong."}, {"say": "Hurt: {hurt}."}],
  "options": {"side": {"of": "sides"}}, "happenings": {"rally": "They rally."},
  "tables": {"omen": ["Crows.", "Thunder."],
    "drill": {"when": "each turn, for each infantry", "rows": [{"title": "Drill", "text": "They train.", "change": "XP +1"}]},
    "wound": [{"title": "Wound", "text": "It is {1d6} deep.", "change": "Men -d3", "lasts": "d2 turns"}],
    "events": [
      {"title": "Mud", "text": "{target} slither.", "target": "all tanks", "lasts": "until rally", "group": "ground"},
      {"title": "Fever", "text": "All at -1.", "target": "each unit on 1", "starts": "next turn", "lasts": 1, "then": "wound on 1"},
      {"title": "Sniper", "text": "A shot.", "target": "d2 units", "then": "wound", "each_turn": "wound", "lasts": 2},
      {"title": "Guns", "text": "They jam.", "target": "all artillery", "lasts": "until 1 on d6"},
      {"title": "Pinned", "text": "Heads down.", "target": "all units", "lasts": "until each rolls 1"},
      {"title": "Rumour", "text": "It spreads.", "target": "9 units, owner picks, each on 1", "lasts": "game", "change": "Fear +1"},
      {"title": "Mine", "text": "It goes off.", "target": "all enemy units", "starts": "on rally", "bluff": "Nothing stirs.", "change": "Men -1"},
      {"title": "Prize", "text": "A find.", "change": "VP +d3"}]},
  "actions": {
    "turn": {"do": [{"next_turn": "Turn {turn}, with {size(units())} in play."}]},
    "shell": {"args": ["side"], "do": [{"who": "side", "each": "unit in units(side)", "do": [
      {"set": "damage", "to": "1d6"}, {"say": "{unit} takes {damage}."}, {"if": "not has(hurt, unit)", "add": "unit.name", "to": "hurt"}]}]},
    "pin": {"args": ["side"], "do": [{"who": "side", "do": [
      {"set": "hit", "to": "positions(faces((strength[side])d6), [1])"}, {"set": "struck", "to": []},
      {"each": "place in hit", "add": "units(side)[place]", "to": "struck"}, {"say": "{size(struck)} pinned: {struck}."},
      {"if": "struck", "effect": {"name": "pinned", "title": "Pinned", "text": "{size(struck)} lie flat.", "on": "struck", "remind": true, "lasts": 2, "ends_on": "rally"}}]}]},
    "snipe": {"args": ["side"], "do": [{"set": "victim", "to": "one_of(units(side))"}, {"say": "A shot at {victim}, one of {strength[side]}."}]},
    "bog": {"args": ["side"], "do": [{"who": "side", "effect": {"name": "bog", "title": "Bogged", "text": "Up to {strength[side]} sink.", "pick": 9, "each": "Stuck"}}]},
    "reinforce": {"args": ["side"], "do": [{"who": "side", "join": "'Scout'", "onto": "new"}, {"say": "{new} arrives."}]},
    "whisper": {"args": ["side"], "do": [{"to": "side", "do": [{"table": "@omen"},
      {"effect": {"name": "plan", "text": "A plan.", "remind": true, "lasts": 2, "then": [{"say": "The plan is ripe."}]}}]}]}}})json";

constexpr std::string_view raiders =
    "Side,Name,Kind\nBlue,Alpha,tank\nBlue,Bravo,foot\nRed,Ivan,tank\nRed,Boris,foot\nRed,Mole,foot\nGreen,Oak,foot\n";

/// What only Blue and the referee learn of; or, without `with_blue`, only the referee.
std::string secret_command(Random& secret, bool with_blue) {
  if (!with_blue || secret.one_in(4))
    return secret.word({"note Ambush", "effect Mines --secret --turns 2", "roll 2d6 omen --log --secret",
                        "unit set Alpha Orders Hold --secret", "end mines", "turn >/dev/null; murphy undo"});
  const std::string name = secret.word({"Tiger", "PaK", "Scout"}) + secret.word({"", "ling"});
  if (secret.one_in(2)) return phrase("unit add Blue {} {} --secret", name, secret.word({"tank", "gun"}));
  // A "Scout" may be the reinforcement that everyone knows of.
  const std::string own = name == "Scout" ? "Tiger" : name;
  return replaced(
      secret.word({"note Advance --to Blue", "effect Smoke --to Blue --turns 2", "roll omen --log --to Blue",
                   "whisper Blue", "roll wound --log --for @", "trigger rally --for @",
                   "roll events --row prize --log --for Blue --to Blue >/dev/null; murphy undo",
                   "effect Jammed --on Alpha --to Blue", "effect Dug-in --on @", "unit set @ Men 3", "unit lose @"}),
      "@", own);
}

/// Every die of the story shows 1, so chance picks a side's first unit, which is never a hidden one.
std::string raid_script(std::uint64_t story_seed, std::uint64_t secret_seed, const std::string& viewer) {
  Random story(story_seed);
  Random secret(secret_seed);
  std::string script = phrase("murphy new raid.json --units units.csv --seed {} {}; murphy unit hide Mole {}\n",
                              secret_seed, viewer, viewer);
  for (int command = 0; command < 24; ++command) {
    while (!secret.one_in(2))
      script += phrase("murphy {} >/dev/null 2>&1\n", secret_command(secret, viewer != "--as Blue"));
    const std::string side = story.word({"Blue", "Blue", "Red"});
    const std::string format = story.word({"text", "json", "csv"});
    if (story.one_in(3)) {
      const std::string row = story.word({"mud", "fever", "sniper", "guns", "pinned", "rumour", "mine", "prize"});
      script +=
          phrase("murphy roll events --row {} --for {} --log --dice ask {} -f {} <ones\n", row, side, viewer, format);
    } else if (story.one_in(4)) {
      const std::string typed = story.word({"turn", "turn", "trigger rally", "trigger rally --for Alpha",
                                            "roll wound d6 --log --for 'all units'",
                                            "effect Wet --on 'all Blue units' --turns d3", "pick --picks random"});
      script += phrase("murphy {} --dice ask {} -f {} <ones\n", typed, viewer, format);
    } else if (story.one_in(2)) {
      const std::string action = story.word({"shell", "pin", "snipe", "reinforce"});
      script += phrase("murphy {} {} --dice ask {} -f {} <ones\n", action, side, viewer, format);
    } else if (story.one_in(6)) {
      script += phrase("murphy bog {0} {1}; murphy status {1}; murphy pick --picks random --dice ask {1} <ones\n", side,
                       viewer);
    } else if (story.one_in(5)) {
      script += phrase("murphy completions -- {} {} ''\n",
                       story.word({"unit lose", "unit hide", "pick", "reveal", "end", "units"}), viewer);
    } else {
      const std::string typed = story.word({"status", "units", "units Blue", "log --last 2", "unit lose Bravo",
                                            "unit lose Tige", "unit lose Blue:Nobody", "unit add Blue Charlie foot",
                                            "unit set Pa Men 1", "effect Fire --on Alpha", "effect Fire --on Tigger",
                                            "pick Alpha", "reveal Tigress", "reveal Mole", "unit hide Boris",
                                            "note Hello --to Red", "note Hello --to Grey", "end smok", "units Blau"});
      script += phrase("murphy {} {} -f {}; echo $?\n", typed, viewer, format);
    }
  }
  return script + phrase("for c in log status units; do murphy $c {} -f json; done\n", viewer);
}

/// What that viewer's page is sent. It has just started, so its revision is the first.
std::string state_for(const Shell& shell, const std::string& viewer) {
  PageRoutes page(shell.path("murphy-game.jsonl"), {});
  const auto answer =
      page.answer("state", "", Viewer::of_side(viewer == "--players" ? "" : viewer.substr(viewer.find(' ') + 1)));
  CHECK(answer.status == 200);
  return *answer.body;
}

/// Both texts round the place where they part. Empty if they are the same.
std::string difference_between(const std::string& one, const std::string& other) {
  constexpr std::size_t context = 200;
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  const std::size_t from = at - std::min(at, context);
  return one == other ? ""
                      : phrase("{}\n--- one:\n{}\n--- other:\n{}", one.substr(from, at - from), one.substr(at, context),
                               other.substr(at, context));
}

TEST_CASE("Generated games that differ only in what others know give each viewer the same bytes", "[sides]") {
  const auto play = [](std::uint64_t story, std::uint64_t secrets, const std::string& viewer) {
    const Shell shell;
    shell.write("raid.json", raid);
    shell.write("units.csv", raiders);
    shell.write("ones", replaced(std::string(200, '1'), "1", "1\n"));
    const std::string seen = shell.run(raid_script(story, secrets, viewer)).output;
    return std::pair(seen + state_for(shell, viewer), shell.run("murphy log -f plain").output);
  };
  const Words viewers = {"--players", "--as Red", "--as Green", "--as Blue"};
  std::string all_seen;
  std::string all_known;
  constexpr std::uint64_t usual_stories = 12;
  const std::uint64_t stories = cases_to_try(usual_stories);
  for (std::uint64_t story = 0; story < stories; ++story) {
    const std::string& viewer = viewers[story % viewers.size()];
    CAPTURE(story, viewer);
    const auto [seen, known] = play(story, 1'000 + story, viewer);
    const auto [other_seen, other_known] = play(story, 2'000 + story, viewer);
    const std::string difference = difference_between(seen, other_seen);
    INFO(difference);
    CHECK(difference.empty());
    CHECK(known != other_known);
    all_seen += seen;
    all_known += known;
  }
  CHECK_FALSE(contains(all_seen, "The referee will tell you"));
  if (stories < usual_stories) return;
  for (const char* part : {"Alpha takes 1.", "pinned: Alpha", "A shot at Alpha", "The choice falls on", "Scout arrives",
                           "unknown unit", "Alpha slither", "For Bravo: They train", "It is 1 deep"}) {
    CAPTURE(part);
    CHECK(contains(all_seen, part));
  }
  CHECK(contains(all_known, "Tiger takes 1."));
}

const Words in_sight = {"Loki", "Grenadiers", "Hetzer", "T-34", "Rifles"};

std::set<std::string> named_in(std::span<const Event> events) {
  std::set<std::string> names;
  for (const Event& event : events) {
    for (const std::string& name : in_sight) {
      if (event.audience().is_everyone() && contains(event.text, name)) names.insert(name);
    }
  }
  return names;
}

/// What the players hear of a game of Snafu with real dice, in which the hidden units have this mark in their names.
std::string snafu_for_players(std::int64_t seed, const std::string& mark) {
  const Shell shell;
  shell.write(
      "units.csv",
      replaced(
          "Side,Name,Kind,Hidden\nGermany,Tiger@,tank,yes\nGermany,Loki,walker,\nGermany,PaK@,gun,yes\nGermany,Hetzer,"
          "tank,\n"
          "Germany,Grenadiers,infantry,\nSoviet,T-34,tank,\nSoviet,Sniper@,infantry,yes\nSoviet,Rifles,infantry,\n",
          "@", mark));
  Library library({shell.path("")});
  NewGame request{.makeup = makeup_of({"snafu"}),
                  .setup = {{}, library.units({"units.csv"})},
                  .seed = seed,
                  .picks_at_random = true};

  start_game(request, shell.path("game.jsonl"), {}, library);
  OpenGame game(shell.path("game.jsonl"));
  std::string heard;
  for (const char* action : {"pregame", "turn", "surprise", "surprise", "turn", "surprise"}) {
    const LogEntry entry = std::get<Saved>(game.play(Move(Act{action}), {}, library)).entry;
    const std::vector<Event> told = entry.told_to(Viewer::players());
    CHECK(named_in(told) == named_in(entry.events));
    for (const Event& event : told) heard += phrase("{}: {}: {}\n", event.who, event.title, event.text);
  }
  return heard + *PageRoutes(shell.path("game.jsonl"), {}).answer("state", "", Viewer::players()).body;
}

TEST_CASE("With real dice, the players hear of just the units that they know", "[sides]") {
  for (std::uint64_t seed = 0; seed < cases_to_try(6); ++seed) {
    CAPTURE(seed);
    const std::string heard = snafu_for_players(static_cast<std::int64_t>(seed), "-zz");
    CHECK(heard == snafu_for_players(static_cast<std::int64_t>(seed), "-qqq"));
    CHECK(contains(heard, "Turn 2."));
    CHECK_FALSE(contains(heard, "The referee will tell you"));
  }
}

TEST_CASE("The routes answer each viewer with no server, and a side's revision counts only what it hears", "[sides]") {
  const Shell shell;
  REQUIRE(shell.run("murphy new kit --sides Blue=2,Red=2").status == 0);
  Words told;
  PageRoutes page(shell.path("murphy-game.jsonl"), {}, {.changed = [&](const Viewer& viewer, std::int64_t) {
                    told.push_back(viewer.is_referee() ? "referee" : viewer.side());
                  }});
  const auto revision_of = [&](const Viewer& viewer) {
    return read_json_draft({"", *page.answer("state", "", viewer).body}).json.count_at("revision");
  };
  const std::int64_t blue = revision_of(Viewer::of_side("Blue"));
  const std::int64_t red = revision_of(Viewer::of_side("red"));
  told.clear();
  constexpr std::string_view note = R"({"action": "note", "args": {"text": "Advance", "to": "blue"}})";
  CHECK(page.answer("play", note, Viewer::of_side("Blue")).status == 403);
  CHECK(page.answer("play", note, Viewer::referee()).status == 200);
  CHECK(told == Words{"referee", "Blue"});
  CHECK(revision_of(Viewer::of_side("Blue")) == blue + 1);
  CHECK(revision_of(Viewer::of_side("Red")) == red);
  CHECK(page.answer("state", "", Viewer::of_side("Green")).status == 404);
  for (const char* route : {"page/report", "page/players-report", "page/players-state"})
    CHECK(page.answer(route, "", Viewer::of_side("Red")).status == 404);
}

}  // namespace
}  // namespace murphy::test
