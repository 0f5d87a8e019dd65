// What every built-in pack must pass. A new file in data/ is picked up without a change here.
#include <set>

#include "murphy/base/json_writer.hpp"
#include "murphy/engine/arguments.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/game/game_file.hpp"
#include "murphy/import/builtin.hpp"
#include "murphy/odds/check_tables.hpp"
#include "murphy/pack/lint.hpp"
#include "murphy/pack/load.hpp"
#include "murphy/render/events.hpp"
#include "murphy/render/pack_sheets.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

void for_each_pack(const std::function<void(const Pack&)>& check) {
  REQUIRE(!builtin_names().empty());
  for (const auto& name : builtin_names()) {
    CAPTURE(name);
    check(load_pack(builtin_source(name).value_or(Source())));
  }
}

/// Types at a pack as a hurried user might: mostly what it takes, and sometimes not.
class Monkey {
 public:
  Monkey(const Pack& pack, std::uint64_t seed) : pack_(&pack), random_(seed), chance_(Generator(seed)) {}

  /// False if the command was refused, which must be for the user's fault and never the pack's.
  bool command(State& state, Events& events, bool first) try {
    Interpreter interpreter(*pack_, chance_, events);
    State& now = interpreter.position().state;
    if (first) {
      interpreter.reset(set_up(*pack_, {given_for(pack_->setup, blank_state(*pack_))}), true);
      interpreter.run(pack_->start);
    } else {
      const bool happens = !pack_->happenings.empty() && random_.one_in(3);
      const Action& action = random_.among(happens ? pack_->happenings : pack_->actions);
      interpreter.reset(state, true);
      Record arguments = bind_arguments(*pack_, action.arguments, given_for(action.arguments, state), now);
      happens ? interpreter.trigger(action, std::move(arguments))
              : interpreter.play({&action, std::move(arguments), now, true});
      played.insert(action.name);
    }
    state = now;
    interpreter.run(pack_->status);
    return true;
  } catch (const Error& error) {
    if (error.blame() != Blame::command) FAIL(error.what());
    return false;
  }

  std::set<std::string> played;

 private:
  std::string word_for(const Argument& argument, const State& state, const Record& bound) {
    std::string word;
    for (std::size_t i = 0; i < argument.parts.size() && (argument.parts[i].required || random_.one_in(2)); ++i) {
      word += (i > 0 ? argument.separators.substr(i - 1, 1) : "") + word_for(argument.parts[i], state, bound);
    }
    if (!argument.parts.empty() || argument.type == Argument::Type::flag) return word;
    if (argument.type == Argument::Type::dice) return random_.word({"1", "3", "1d6"});
    if (argument.type == Argument::Type::number) {
      return std::to_string(std::clamp(random_.between(0, 3), argument.bounds.low, argument.bounds.high));
    }
    Events none;
    Interpreter reader(*pack_, chance_, none);
    reader.reset(state, false);
    const Value choices = argument.choices ? reader.list_of(*argument.choices, bound) : Value();
    return choices.truthy() ? random_.among(choices.list()).text()
                            : random_.word({"Ann", "Bo", "Cy", "UK", "a*b", "Émile"});
  }

  Given given_for(std::span<const Argument> arguments, State state) {
    Given given;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Argument& argument = arguments[i];
      if (!argument.required && !random_.one_in(argument.type == Argument::Type::flag ? 6 : 2)) continue;
      const Record bound = bind_arguments(*pack_, arguments.first(i), given, state);
      given[argument.name] = {word_for(argument, state, bound)};
      if (argument.list) given[argument.name][0] += "," + word_for(argument, state, bound);
    }
    return given;
  }

  const Pack* pack_;
  Random random_;
  SeededChance chance_;
};

std::string shown(std::span<const Event> events, Format format) {
  std::string out;
  const auto writer = make_event_writer(format, {}, out);
  for (const Event& event : events) writer->write(event, {});
  return out;
}

/// The sentences of a secret that are long enough to be its own.
Words telling_sentences(const std::string& secret) {
  constexpr std::size_t shortest = 25;
  Words sentences;
  for (const auto sentence : split(secret, '.')) {
    if (sentence.size() >= shortest) sentences.emplace_back(trim(sentence));
  }
  return sentences;
}

/// A pack leaks if what it tells the referee in secret is also in words that the players hear, such as an effect's.
void check_events(std::span<const Event> events) {
  std::string heard;
  for (const PublicEvent& event : heard_by(Viewer::players(), events)) heard += event.title + event.text;
  for (const Event& event : events) {
    const std::string words = event.who + event.title + event.text + event.secret;
    if (words.empty() || words.find_first_of("{}") != std::string::npos) FAIL("badly filled: " << words);
    // A bluff may have come up twice, and been found out once.
    const auto is_public_twin = [&](const Event& other) {
      return !other.hidden && !other.title.empty() && other.title == event.title;
    };
    const bool is_bluff = contains(event.secret, "A bluff.") ||
                          (event.hidden && (event.role == Role::aside || std::ranges::any_of(events, is_public_twin)));
    for (const auto& sentence : telling_sentences(is_bluff ? "" : event.secret)) {
      if (contains(heard, sentence)) FAIL("leaked: " << sentence << "\n" << shown(events, Format::plain));
    }
  }
}

TEST_CASE("Every pack checks clean, and credits its author", "[battery]") {
  for_each_pack([](const Pack& pack) {
    for (const Fault& fault : check_tables(pack)) FAIL(fault.message);
    for (const Fault& fault : lint(pack)) FAIL(fault.message);
    CHECK(!pack.author.empty());
    CHECK(!pack.licence.empty());
  });
}

TEST_CASE("Every row of every table can be reached and said", "[battery]") {
  for_each_pack([](const Pack& pack) {
    SeededChance chance{Generator(5)};
    Events events;
    Interpreter interpreter(pack, chance, events);
    interpreter.reset(set_up(pack, {}), false);
    interpreter.run(pack.start);
    const State start = interpreter.position().state;
    for (std::size_t index = 0; index < pack.named_tables().size(); ++index) {
      const RowPicker picker(pack, {index}, {});
      const std::size_t rows = picker.table().rows.size();
      std::set<std::size_t> reached;
      for (int i = 0; i < 2'000 && reached.size() < rows; ++i) {
        interpreter.reset(start, false);
        interpreter.find_rows(picker, 1, [&](const Visit& visit) { reached.insert(visit.row); });
      }
      CAPTURE(picker.table().name);
      CHECK(reached.size() == rows);
      events.clear();
      interpreter.reset(start, false);
      interpreter.roll_table(picker, std::ssize(picker.table().rows));
      CHECK(events.all().size() >= rows);
      check_events(events.all());
    }
  });
}

TEST_CASE("Random games never fail, leak or leave a brace, and reopen as they were saved", "[battery]") {
  for_each_pack([](const Pack& pack) {
    const Shell shell;
    const std::string path = shell.path("game.jsonl");
    Monkey monkey(pack, 6);
    constexpr std::uint64_t usual_games = 25;
    const std::uint64_t games = cases_to_try(usual_games);
    std::uint64_t accepted = 0;
    for (std::uint64_t game = 0; game < games; ++game) {
      State state;
      Events events;
      while (!monkey.command(state, events, true)) events.clear();
      REQUIRE(GameFile::create(path, {game_format, 1, {}, pack}, {.command = {"new"}}, state, true));
      for (int i = 0; i < 40; ++i) {
        events.clear();
        if (!monkey.command(state, events, false)) continue;
        ++accepted;
        check_events(events.all());
        state = state_from_json(read_json_draft({"", json_text(state)}).json, pack);
      }
      GameFile(path, File::Access::write)
          .append({2, 2, 1, 0, {"last"}, {}, "", {events.all().begin(), events.all().end()}}, state);
      const GameFile reopened(path, File::Access::read);
      CHECK(json_text(reopened.state()) == json_text(state));
      reopened.visit_all([&](Entry& entry) {
        for (const Format format : {Format::text, Format::json, Format::markdown})
          CHECK(shown(entry.events, format) == shown(events.all(), format));
        return false;
      });
    }
    if (games < usual_games) return;
    CHECK(accepted > 24 * games);
    CHECK(monkey.played.size() == pack.actions.size() + pack.happenings.size());
  });
}

TEST_CASE("A pack's sheet has every ruling and no brace, and the players' has no secret", "[battery]") {
  for_each_pack([](const Pack& pack) {
    const std::string referees = sheet_text(rules_sheet(pack, {}), Format::plain, {});
    const std::string players = sheet_text(rules_sheet(PublicPack(pack), {}), Format::plain, {});
    CHECK(referees.find_first_of("{}") == std::string::npos);
    for (const Ruling& ruling : pack.rulings) CHECK(contains(referees, ruling.text));
    for (const Table& table : pack.named_tables()) {
      for (const Row& row : table.rows) {
        CHECK(contains(referees, row.ruling));
        if (row.say.secret.words.empty()) continue;
        const std::string start = row.say.secret.words.substr(0, 25);
        CHECK(contains(referees, start));
        CHECK(!contains(players, start));
        for (const auto& card : row.cards) CHECK(!contains(players, card));
      }
    }
  });
}

}  // namespace
}  // namespace murphy::test
