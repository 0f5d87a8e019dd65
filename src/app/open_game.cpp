// Reading a saved game. play.cpp changes one.
#include "murphy/app/open_game.hpp"

#include <algorithm>

#include "cues.hpp"
#include "moves.hpp"
#include "murphy/app/actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/engine/drawn_rows.hpp"
#include "murphy/engine/interpreter.hpp"
#include "replacements.hpp"
#include "table_games.hpp"

namespace murphy {
namespace {

/// In a log, a result such as "Win" means nothing without the name of its table, which labels its first roll. Only a
/// name that the referee gave is used, since another may be that of a secret table.
void title_rows(std::vector<Event>& events, const Words& command) {
  const std::string named = phrase("-{}-", slug(join(command, " ")));
  for (Event& event : events) {
    const bool stands_alone = !event.title.empty() || !event.bare.empty() || as_sentence(event.text) == event.text;
    if (stands_alone || event.hidden || event.rolls.empty()) continue;
    const std::string& table = event.rolls.front().label;
    if (contains(named, phrase("-{}-", slug(table)))) event.title = capitalised(table);
  }
}

}  // namespace

GameFile OpenGame::lock(File::Access access) {
  return {path_, access, rules_};
}

Snapshot OpenGame::status() {
  const ReadLock file(*this);
  const State& state = file.last().state;
  Events events;
  events.add() =
      Event::for_all(state.turn == 0 ? pack().title + "." : phrase("{}, turn {}.", pack().title, state.turn));
  NoChance chance;
  Interpreter interpreter(pack(), chance, events);
  interpreter.reset(state, true);
  interpreter.report_status();
  for (const Table& table : pack().named_tables()) {
    const auto drawn = state.drawn.find(drawn_key(pack(), table));
    if (drawn != state.drawn.end() && drawn->second.size() > 0)
      events.add() = Event::for_referee(
          phrase("Drawn from {}: {}.", table.name, shortened(join(drawn->second.each_copy(), "; "), 600)));
  }
  return {{{state.turn, "", {events.all().begin(), events.all().end()}}}, file.last().number, file.unfinished_record()};
}

Snapshot OpenGame::units(const std::string& side) {
  const ReadLock file(*this);
  const State& state = file.last().state;
  if (!side.empty() && !state.roster.empty() && !state.roster.has_side(side))
    fail_openly(Blame::command, "{}", unknown_name("side", side, state.roster.sides()));
  LogEntry entry{state.turn, "", {}};
  for (const UnitId id : state.roster.in_play(pack().units, side))
    entry.events.push_back(unit_report(id, state, pack()));
  return {{std::move(entry)}, file.last().number, file.unfinished_record()};
}

std::int64_t OpenGame::turn() {
  return ReadLock(*this).last().state.turn;
}

bool OpenGame::is_same_game() const {
  return GameFile::starts_with(path_, *rules_);
}

Snapshot OpenGame::look_back(std::int64_t count, Range revisions, const std::function<bool(const LogEntry&)>& wanted) {
  const ReadLock file(*this);
  Snapshot snapshot{{}, file.last().number, file.unfinished_record()};
  Replacements replacements;
  file.visit_all([&](Entry& entry) {
    if (!revisions.holds(entry.number)) return entry.number > revisions.high;
    const bool says_anything = !entry.events.empty();
    if (entry.request.find("roll") != nullptr) title_rows(entry.events, entry.command);
    LogEntry logged = log_entry(std::move(entry));
    if (!says_anything) logged.command.clear();
    replacements.mark(logged);
    if (wanted(logged)) snapshot.entries.push_back(std::move(logged));
    return std::ssize(snapshot.entries) < count;
  });
  std::ranges::reverse(snapshot.entries);
  return snapshot;
}

Snapshot OpenGame::log(std::int64_t commands) {
  return look_back(commands, {0, everything}, [](const LogEntry& entry) { return !entry.events.empty(); });
}

Snapshot OpenGame::since(Revision revision) {
  return look_back(everything, {revision + 1, everything}, [](const LogEntry& entry) { return !entry.events.empty(); });
}

InGame OpenGame::situation(const Act& act) {
  const ReadLock file(*this);
  InGame game{{rules_, &rules_->pack},
              {&action_called(pack().actions, act.action, "action"), {}, file.last().state, true},
              act.without};
  game.play.arguments = bind_arguments(pack(), game.play.action->arguments, act.arguments, game.play.state);
  check_exclusions(act.without, std::array{&pack()});
  game.without.insert(game.without.end(), rules_->without.begin(), rules_->without.end());
  return game;
}

Odds OpenGame::odds_of_draw(const std::string& table) {
  const ReadLock file(*this);
  return odds_of_next_row(RowPicker(pack(), table_called(pack(), table), {rules_->without}), pack(), file.last().state);
}

Forms OpenGame::forms() {
  const ReadLock file(*this);
  const State& state = file.last().state;
  Forms forms = with_units(forms_of(pack(), &state, names_of(state.effects)), state, pack());
  forms.cues = waiting_triggers(state, state.effects_started, pack(), true);
  return forms;
}

}  // namespace murphy
