// Reading a saved game. play.cpp changes one.
#include "murphy/app/open_game.hpp"

#include <algorithm>

#include "moves.hpp"
#include "murphy/app/actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/engine/drawn_rows.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/engine/sides.hpp"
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

std::vector<Forces::Changed> changed_since(const std::vector<Unit>& start, const std::vector<Unit>& now) {
  std::map<std::pair<std::string_view, std::string_view>, const Unit*> by_name;
  for (const Unit& unit : start) by_name[{unit.side, unit.name}] = &unit;
  std::vector<Forces::Changed> all;
  for (const Unit& unit : now) {
    const Unit* before = by_name[{unit.side, unit.name}];
    if (before == nullptr || unit.is_lost) continue;
    Forces::Changed changed{unit, before->fields};
    std::erase_if(changed.now.fields, [&](const Unit::Field& field) {
      const Unit::Field* old = find_field(before->fields, field.name);
      return field.is_secret || (old != nullptr && old->value == field.value);
    });
    std::erase_if(changed.was, [](const Unit::Field& field) { return field.is_secret; });
    if (!changed.now.fields.empty()) all.push_back(std::move(changed));
  }
  return all;
}

}  // namespace

GameFile OpenGame::lock(File::Access access) {
  return {path_, access, known_};
}

RefereeView OpenGame::view() {
  const ReadLock file(*this);
  const State& state = file.state();
  return {standing_of(Viewer::referee(), state, pack()), pack_status(state, pack()), file.unfinished_record()};
}

Standing OpenGame::standing() {
  const ReadLock file(*this);
  return standing_of(Viewer::referee(), file.state(), pack());
}

Forces OpenGame::forces(const Viewer& viewer) {
  const ReadLock file(*this);
  State start;
  const Json& first = rules().record.at("state", Json::Kind::object);
  if (const Json* units = first.find("units")) start.roster = Roster::from_json(*units);
  State now = file.state();
  // Those that were lost in an earlier game are no part of this one's losses.
  for (UnitId id = 0; id < std::min(start.roster.all().size(), now.roster.all().size()); ++id) {
    if (start.roster[id].is_lost) now.roster.edit(id).is_lost = false;
  }
  Forces forces{units_known_to(viewer, start), units_known_to(viewer, now)};
  forces.changed = changed_since(forces.at_start, forces.lost);
  std::erase_if(forces.at_start, [](const Unit& unit) { return unit.is_lost; });
  std::erase_if(forces.lost, [](const Unit& unit) { return !unit.is_lost; });
  return forces;
}

Viewer OpenGame::viewer_called(const Viewer& viewer) {
  if (viewer.side().empty()) return viewer;
  const ReadLock file(*this);
  return viewer_in(file.state(), pack(), viewer);
}

std::int64_t OpenGame::turn() {
  return ReadLock(*this).state().turn;
}

State OpenGame::state() {
  return ReadLock(*this).state();
}

bool OpenGame::is_same_game() const {
  return GameFile::starts_with(path_, *known_.rules);
}

Words OpenGame::edited_files() const {
  Words files;
  if (!known_.tip) return files;
  for (const auto& [part, home] : known_.tip->state.homes) {
    const std::string file = path_from(std::string(folder_of(path_)), home);
    if (std::ranges::count(pack().parts, part) > 0 && stamp_of(file).modified > stamp_of(path_).modified)
      files.push_back(home);
  }
  return files;
}

Snapshot OpenGame::look_back(std::int64_t count, Range revisions, const Viewer& viewer) {
  const ReadLock file(*this);
  Snapshot snapshot{{}, file.last().number, file.unfinished_record()};
  Replacements replacements;
  file.visit_all([&](Entry& entry) {
    if (!revisions.holds(entry.number)) return entry.number > revisions.high;
    const bool says_anything = !entry.events.empty();
    if (entry.command.front() == "roll") title_rows(entry.events, entry.command);
    LogEntry logged = log_entry(std::move(entry));
    if (!says_anything) logged.command.clear();
    if (!viewer.is_referee()) logged = {logged.turn, "", logged.told_to(viewer)};
    replacements.mark(logged);
    if (!logged.events.empty()) snapshot.entries.push_back(std::move(logged));
    return std::ssize(snapshot.entries) < count;
  });
  std::ranges::reverse(snapshot.entries);
  return snapshot;
}

Snapshot OpenGame::log(std::int64_t commands) {
  return look_back(commands, {0, everything}, Viewer::referee());
}

Snapshot OpenGame::since(Revision revision) {
  return look_back(everything, {revision + 1, everything}, Viewer::referee());
}

InGame OpenGame::situation(const Act& act) {
  const ReadLock file(*this);
  static const Action plain_turn{.name = "turn", .steps = {{verb::NextTurn{}}}};
  const bool is_plain_turn = same_name(act.action, "turn") && pack().action("turn") == nullptr;
  InGame game{{known_.rules, &known_.rules->pack},
              {is_plain_turn ? &plain_turn : &action_called(pack().actions, act.action, "action"),
               {},
               file.state(),
               true,
               false},
              act.without};
  choose_how_to_pick(act.picks_at_random, game.play.state);
  game.play.arguments = bind_arguments(pack(), game.play.action->arguments, act.arguments, game.play.state);
  check_exclusions(act.without, std::array{&pack()});
  game.without.insert(game.without.end(), known_.rules->without.begin(), known_.rules->without.end());
  return game;
}

Odds OpenGame::odds_of_draw(const std::string& table) {
  const ReadLock file(*this);
  return odds_of_next_row(RowPicker(pack(), table_called(pack(), table), {known_.rules->without}), pack(),
                          file.state());
}

Forms OpenGame::forms() {
  const ReadLock file(*this);
  const State& state = file.state();
  return with_names(forms_of(pack(), &state), standing_of(Viewer::referee(), state, pack()));
}

}  // namespace murphy
