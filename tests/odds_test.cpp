#include "murphy/odds/odds.hpp"

#include <cmath>
#include <map>
#include <set>

#include "murphy/base/file.hpp"
#include "murphy/base/system.hpp"
#include "murphy/engine/arguments.hpp"
#include "murphy/engine/dice_roller.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/expr/reach.hpp"
#include "murphy/import/builtin.hpp"
#include "murphy/pack/load.hpp"
#include "murphy/pack/references.hpp"
#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/event_maker.hpp"
#include "support/pack_maker.hpp"
#include "support/random.hpp"

namespace murphy::test {
namespace {

/// Equal where the oracle lost nothing, and otherwise within what it lost.
void check_against(const Odds& odds, Chances oracle, const Rational& lost) {
  Chances exact;
  for (const auto& line : odds.lines) exact[line.who + line.outcome] = Rational(line.chance);
  const Rational unresolved = exact["unresolved"];
  CHECK(unresolved < Rational(1, 1'000'000'000'000));
  exact.erase("unresolved");
  for (const auto& entry : oracle) exact[entry.first];
  for (const auto& entry : exact) {
    const Rational& least = oracle[entry.first];
    INFO(entry.first << ": " << entry.second << " against " << least);
    CHECK((least <= entry.second + unresolved && entry.second <= least + lost));
  }
}

/// Plays the whole pack once, as a user would.
std::set<std::string> outcomes_of(const Pack& pack, const Play& play, const ActionQuery& query, Chance& chance) {
  Events events;
  Interpreter(pack, chance, events, query.tables, Detail::words).play(play);
  std::set<std::string> seen;
  std::string last(Odds::no_value);
  for (const Event& event : events.all()) {
    if (!event.outcome.empty()) seen.insert(event.who + event.outcome);
    if (const Value* value = query.value ? find_in(event.values, *query.value) : nullptr) last = value->text();
  }
  return query.value ? std::set{last} : seen;
}

Chances play_every_way(const Pack& pack, const Play& play, const ActionQuery& query, BruteForce& chance) {
  return chance.enumerate([&] { return outcomes_of(pack, play, query, chance); });
}

/// Trials skip what decides nothing, and must still count just what whole plays give with the same seed.
void check_trials(const Pack& pack, const Play& play, const ActionQuery& query, std::int64_t trials) {
  SeededChance chance{Generator(7)};
  std::map<std::string, std::int64_t> played;
  for (std::int64_t trial = 0; trial < trials; ++trial) {
    for (const std::string& outcome : outcomes_of(pack, play, query, chance)) ++played[outcome];
  }
  std::map<std::string, std::int64_t> estimated;
  for (const Odds::Line& line : estimated_odds(pack, play, query, {trials, 7, {}}).lines)
    estimated[line.who + line.outcome] = std::llround(line.share * static_cast<double>(trials));
  CHECK(estimated == played);
}

void check_action(const Pack& pack, const std::string& name, const Given& given, std::size_t longest,
                  const Words& without = {}) {
  CAPTURE(pack.name, name);
  Play play{find_action(pack.actions, name), {}, set_up(pack, {given})};
  play.arguments = bind_arguments(pack, play.action->arguments, given, play.state);
  BruteForce chance(longest);
  const Chances oracle = play_every_way(pack, play, {{without}}, chance);
  CHECK(!oracle.empty());
  CHECK(chance.lost < Rational(1, 20));
  check_against(exact_odds(pack, play, {{without}}), oracle, chance.lost);
  check_trials(pack, play, {{without}}, 50);
}

Pack builtin(std::string_view name) {
  return load_pack(builtin_source(name).value_or(Source()));
}

TEST_CASE("Exact odds match the reference figures", "[odds]") {
  Faults ignored;
  const Json cases = parse_json(read_file(MURPHY_SOURCE_FOLDER "/tests/cases/odds.json"), ignored);
  REQUIRE(!cases.items.empty());
  for (const Json& expected : cases.items) {
    Words wanted;
    Words got;
    for (const Json& chance : expected.items) wanted.push_back(chance.key + " " + chance.text);
    for (const auto& line : exact_odds(parse_dice(expected.key)).lines) got.push_back(line.outcome + " " + line.chance);
    CAPTURE(expected.key);
    CHECK(got == wanted);
  }
}

TEST_CASE("Exact odds of random dice match brute force", "[odds]") {
  Random random(4);
  int exactly = 0;
  int within_bounds = 0;
  int refused = 0;
  for (int i = 0; i < 260; ++i) {
    const std::string text = random.dice(i % 2);
    CAPTURE(text);
    Formula dice;
    try {
      dice = parse_dice(text);
    } catch (const UnplacedError&) {
      continue;
    }
    BruteForce chance(6);
    Chances oracle;
    try {
      oracle = chance.enumerate([&] {
        Events events;
        DiceRoller(chance, events, Detail::words).roll(dice);
        return std::set{events.last().bare};
      });
    } catch (const std::runtime_error&) {
      CHECK_THROWS(exact_odds(dice));  // what some throw of the dice refuses has no odds
      continue;
    }
    Odds odds;
    try {
      odds = exact_odds(dice);
    } catch (const Error& error) {
      // Brute force may have stopped short of the throw that is refused.
      CHECK((error.diagnostics().front().remedy == Remedy::estimate || chance.lost > 0));
      CHECK(++refused < 12);
      continue;
    }
    check_against(odds, oracle, chance.lost);
    ++(chance.lost == 0 ? exactly : within_bounds);

    Rational sum = 0;
    Ranges totals;
    for (const auto& line : odds.lines) {
      sum += Rational(line.chance);
      CHECK(numerator(Rational(line.chance)).str() == line.chance.substr(0, line.chance.find('/')));
      if (const auto total = parse_number(line.outcome)) totals.push_back({*total, *total});
    }
    CHECK(sum == 1);
    if (const auto reached = reach(dice.expr); reached && !contains(text, "!"))
      CHECK(to_text(*reached) == to_text(merged(totals)));
  }
  CHECK(exactly > 90);
  CHECK(within_bounds > 15);
}

TEST_CASE("Exploding dice that are kept or dropped match brute force closely", "[odds]") {
  for (const char* text : {"2d3!kh2", "2d3!dl", "2d3!1kl2", "2d3!kh3>=3"}) {
    CAPTURE(text);
    const Formula dice = parse_dice(text);
    BruteForce chance(14);
    const Chances oracle = chance.enumerate([&] {
      Events events;
      DiceRoller(chance, events, Detail::words).roll(dice);
      return std::set{events.last().bare};
    });
    CHECK(chance.lost < Rational(1, 100'000));
    check_against(exact_odds(dice), oracle, chance.lost);
  }
}

TEST_CASE("Exact odds of the built-in actions match brute force", "[odds]") {
  check_action(builtin("pg"), "fire", {{"roll", {"3,3"}}, {"commissar", {"Kom:woods:1"}}}, 9);
  check_action(builtin("pg"), "duel", {{"leader", {"Lt:hill"}}}, 5);
  check_action(builtin("vietnam"), "draw", {{"cards", {"2"}}}, 9);
  check_action(builtin("vietnam"), "draw", {{"squads", {"A=2,B=3"}}}, 9);
  check_action(builtin("glen"), "shoot", {{"soldier", {"Max"}}, {"range", {"2"}}, {"weapon", {"grenade"}}}, 9);
  check_action(builtin("glen"), "crit", {{"target", {"equipment"}}}, 4, {"stressed"});
  check_action(builtin("kit"), "order", {{"draws", {"3"}}, {"sides", {"A=1,B=4"}}}, 9);
}

TEST_CASE("Exact odds follow effects, piles and texts that decide an outcome", "[odds]") {
  const Pack pack = load_pack(Source{"t", R"json({"format": 1, "name": "t", "saved": {"heat": 0},
    "tables": {"mood": ["calm", "calm", "{@temper}"], "temper": ["cross", "wild"],
               "event": [{"id": "lull", "text": "x"}, {"id": "fuse", "text": "x",
                 "effect": {"lasts": "1d2", "turn_start": [{"add": "1d2", "to": "heat"}], "then": [{"outcome": "bang", "say": "x"}]}}]},
    "decks": {"chits": {"rows": [{"card": ["a", "b"], "id": "pair", "text": "x"}, {"card": "c", "copies": 2, "id": "twin", "text": "x"}]}},
    "actions": {
      "fuse": {"do": [{"times": 2, "do": [{"table": "@event"}, {"next_turn": true}]}, {"if": "heat > 1", "outcome": "hot", "say": "x"}]},
      "talk": {"do": [{"set": "m", "text": "{@mood}"}, {"cases": [{"if": "m = 'calm'", "say": "x"}, {"outcome": "{m}", "say": "x"}]}]},
      "pile": {"do": [{"draw": "@chits"}, {"return": "'a'", "to": "@chits"}, {"outcome": "left-{left(@chits)}", "say": "x"}, {"draw": "@chits"}]}}})json"});
  for (const Action& action : pack.actions) check_action(pack, action.name, {}, 12);
}

TEST_CASE("Odds follow a table however it reaches the text that rolls it", "[odds]") {
  const Pack pack = load_pack(Source{"t", R"json({"format": 1, "name": "t", "saved": {"kept": {}},
    "setup": [{"name": "home", "of": "@doors", "default": "front"}],
    "tables": {"words": [{"do": [{"set": "n", "to": "1d2"}], "text": "w{n}"}, "x"],
               "doors": {"fields": {"next": "table"}, "rows": [{"id": "front", "next": "@words"}]}},
    "routines": {"wrap": {"takes": "it", "gives": "box", "do": [{"set": "box.inner", "to": "it"}]}},
    "actions": {
      "setup": {"do": [{"outcome": "{home.next}", "say": "x"}]},
      "option": {"options": [{"name": "door", "of": "@doors", "default": "front"}], "do": [{"outcome": "{door['next']}", "say": "x"}]},
      "row": {"do": [{"table": "@doors", "into": "kept.door"}, {"outcome": "{kept.door.next}", "say": "x"}]},
      "rows": {"do": [{"each": "door in reversed(@doors)", "who": "door", "outcome": "{who.next}", "say": "x"}]},
      "listed": {"do": [{"add": "@doors", "to": "all"}, {"outcome": "{one_of(all)['front'].next}", "say": "x"}]},
      "record": {"do": [{"set": "r", "record": {"a": {"b": "@words"}}}, {"each": "t in r.a", "outcome": "{t}{r.a.b}", "say": "x"}]},
      "gift": {"do": [{"call": "wrap([@words][1])"}, {"outcome": "{either(box.inner, 0)}", "say": "x"}]}}})json"});
  for (const Action& action : pack.actions) check_action(pack, action.name, {}, 12);
}

TEST_CASE("Exact odds of generated packs match brute force, and refuse where play would", "[odds]") {
  constexpr std::uint64_t usual_packs = 400;
  const std::uint64_t packs = cases_to_try(usual_packs);
  std::set<std::size_t> verbs_used;
  std::uint64_t exactly = 0;
  std::uint64_t refused = 0;
  for (std::uint64_t seed = 0; seed < packs; ++seed) {
    const std::string json = PackMaker(seed).pack();
    CAPTURE(seed, json);
    const Pack pack = load_pack(Source{"made", json});
    Play play{&pack.actions.front(), {}, set_up(pack, {{}, UnitList{{}, {{{"A", "U"}, 0}, {{"A", "V"}, 0}}}})};
    play.state.roster.picks_at_random = seed % 3 == 0;
    play.times = seed % 15 == 5 ? 2 : 1;  // seldom, since brute force can follow few such plays to their end
    const bool of_a_value = seed % 2 == 1 && contains(json, "seen");
    const ActionQuery query{{}, of_a_value ? std::optional("seen") : std::nullopt};
    BruteForce chance(7);
    Chances oracle;
    try {
      oracle = play_every_way(pack, play, query, chance);
    } catch (const Error& error) {
      if (std::string_view(error.what()) != "no") continue;
      CHECK_THROWS_AS(exact_odds(pack, play, query), Error);
      ++refused;
      continue;
    }
    // A play that the oracle did not follow to its end may be refused there.
    try {
      if (chance.lost < Rational(1, 4)) check_against(exact_odds(pack, play, query), oracle, chance.lost);
    } catch (const Error&) {
      if (chance.lost == 0) throw;
    }
    if (chance.lost != 0) continue;
    check_trials(pack, play, query, 20);
    ++exactly;
    visit_every_step(pack, [&](const Step& step) { verbs_used.insert(step.verb.index()); });
  }
  CHECK(exactly > packs / (packs < usual_packs ? 4 : 3));
  if (packs < usual_packs) return;
  CHECK(refused > 0);
  CHECK(verbs_used.size() == std::variant_size_v<decltype(Step::verb)> - 2);  // no author can write a Forget or a Due
}

TEST_CASE("Exact odds of generated event tables, over several turns, match brute force", "[odds]") {
  const UnitList units{{},
                       {{{"Blue", "Alpha", "heavy tank"}, 0},
                        {{"Blue", "Bravo", "infantry", {{"Quality", "Rookie"}, {"Men", "12"}}}, 0},
                        {{"Red", "Ivan", "rifles", {{"Men", "9"}}}, 0},
                        {{"Red", "Boris", "infantry", {{"Men", "3"}}}, 0}}};
  const std::uint64_t tables = cases_to_try(80);
  std::uint64_t exactly = 0;
  for (std::uint64_t seed = 0; seed < tables; ++seed) {
    Random random(seed);
    const std::string json = made_events(random);
    CAPTURE(seed, json);
    const Pack pack = load_pack(Source{"made", json});
    Play play{
        pack.action("turn"), {}, set_up(pack, {{}, random.one_in(8) ? std::nullopt : std::optional(units)}), true};
    play.times = random.between(2, 3);
    play.state.roster.picks_at_random = !play.state.roster.empty() && !random.one_in(3);
    const ActionQuery query{{}, random.one_in(6) ? std::optional("affected") : std::nullopt};
    BruteForce chance(9);
    const Chances oracle = play_every_way(pack, play, query, chance);
    check_against(exact_odds(pack, play, query), oracle, chance.lost);
    check_trials(pack, play, query, 20);
    if (chance.lost == 0) ++exactly;
  }
  CHECK(exactly > tables / 3);
}

TEST_CASE("Trials of Snafu on named units count what whole plays give", "[odds]") {
  const Pack pack = builtin("snafu");
  UnitList units;
  for (const char* name : {"A", "B", "C", "D", "E", "F"})
    units.units.emplace_back(Unit{*name < 'D' ? "Germany" : "UK", name, *name % 2 == 0 ? "tank" : "infantry"}, 0);
  for (const char* action : {"pregame", "surprise"}) {
    Play play{pack.action(action), {}, set_up(pack, {{}, units}), true};
    play.state.roster.picks_at_random = true;
    play.arguments = bind_arguments(pack, play.action->arguments, {{"rounds", {"3"}}}, play.state);
    check_trials(pack, play, {}, 60);
  }
}

TEST_CASE("An estimate's intervals hold the exact chances about as often as they should", "[odds]") {
  const Formula dice = parse_dice("2d6");
  const Odds exact = exact_odds(dice);
  int inside = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Odds estimate = estimated_odds(dice, {1'000, seed, {}});
    REQUIRE(estimate.lines.size() == 11);
    for (std::size_t i = 0; i < 11; ++i) {
      if (estimate.lines[i].low <= exact.lines[i].share && exact.lines[i].share <= estimate.lines[i].high) ++inside;
    }
  }
  CHECK(inside >= 198);  // 209 of the 220 are expected
  CHECK(inside < 220);
}

}  // namespace
}  // namespace murphy::test
