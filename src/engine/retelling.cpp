#include "murphy/engine/retelling.hpp"

#include <algorithm>

#include "murphy/base/json_writer.hpp"
#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/effects.hpp"
#include "sightings.hpp"

namespace murphy {
namespace {

UnitIds named_in(const Words& arguments, const Roster& known) {
  UnitIds named;
  for (UnitId id = 0; id < known.all().size(); ++id) {
    const Unit& unit = known[id];
    const auto names_it = [&](const std::string& word) {
      return std::ranges::any_of(split(word, ','),
                                 [&](std::string_view item) { return same_name(trim(item), unit.name); });
    };
    if (!known.knows(id) && !unit.is_lost && std::ranges::any_of(arguments, names_it)) named.push_back(id);
  }
  return named;
}

/// True if a row that was rolled for a unit that the viewer does not know has taken aim at others.
bool has_unseen_cause(const Script& script, const Roster& known) {
  return std::ranges::any_of(script.lines, [&](const Script::Line& line) {
    return line.occasion.place == Script::place_of_cause && !known.knows(static_cast<UnitId>(line.facts.front()));
  });
}

/// False if the viewer has been told something untrue of a unit that he knows: that it is lost or in play, or
/// whether an effect is on it. What an unseen cause has done is only missing, and is told afterwards.
bool agrees(const State& told, const TrueMove& move) {
  const State& truth = *move.after;
  const auto is_there = [&](UnitId id) { return id < move.before.roster.all().size() && told.roster.knows(id); };
  const bool may_miss = has_unseen_cause(move.script, told.roster);
  for (UnitId id = 0; id < move.before.roster.all().size(); ++id) {
    const bool is_lost = told.roster[id].is_lost;
    if (is_there(id) && is_lost != truth.roster[id].is_lost && (!may_miss || is_lost != move.before.roster[id].is_lost))
      return false;
  }
  const auto is_known = [&](const Effect::Mark& mark) {
    return mark.unit < told.roster.all().size() && told.roster.knows(mark.unit) && !told.roster.is_glimpsed(mark.unit);
  };
  const auto was_missed = [&](const Effect& real) {
    return real.id > move.before.effects_started && std::ranges::count(told.effects, real.id, &Effect::id) == 0 &&
           std::ranges::any_of(real.on, is_known);
  };
  return (may_miss || std::ranges::none_of(truth.effects, was_missed)) &&
         std::ranges::all_of(told.effects, [&](const Effect& effect) {
           const auto real = std::ranges::find(truth.effects, effect.id, &Effect::id);
           return real == truth.effects.end() || std::ranges::all_of(effect.on, [&](const Effect::Mark& mark) {
                    return !is_there(mark.unit) || std::ranges::count(real->on, mark.unit, &Effect::Mark::unit) > 0;
                  });
         });
}

/// A saved value that was the same for the viewer as in truth stays so. The others stay as he had them.
void keep_up(State& told, const TrueMove& move) {
  const Words unknown = unknown_names(told.roster);
  for (auto& [name, value] : told.saved) {
    const Value* was = find_in(move.before.saved, name);
    if (was != nullptr && json_text(*was) == json_text(value))
      value = without_names(*find_in(move.after->saved, name), unknown);
  }
}

/// One try. A unit that it `fell_on` must be glimpsed in the next.
struct Attempt {
  Retold retold;
  std::optional<UnitId> fell_on;
};

Attempt attempt(const TrueMove& move, const State& start) {
  Replay replay(move.script, start.roster, move.pack.units);
  Events events;
  State state = start;
  std::optional<UnitId> fell_on;
  try {
    move.play(replay, events, state);
    if (move.after == nullptr || agrees(state, move))
      return {{{events.all().begin(), events.all().end()}, std::move(state)}};
    events.clear();
  } catch (const OffScript& off) {
    fell_on = off.fell_on;
  } catch (const Error&) {
    fell_on.reset();  // the true move had no fault, so this one comes of a unit that is missing
  }
  return {{{events.finished().begin(), events.finished().end()}, start, false},
          fell_on ? fell_on : replay.unknown_choice()};
}

void hide_names(std::vector<Event>& events, const Words& names) {
  for (Event& event : events) {
    for (std::string* words : {&event.who, &event.title, &event.text}) *words = without_names(std::move(*words), names);
  }
}

}  // namespace

std::optional<Retold> retell(const TrueMove& move, const Viewer& viewer) {
  if (move.before.roster.is_all_known_to(viewer) &&
      (move.after == nullptr || move.after->roster.is_all_known_to(viewer)))
    return std::nullopt;
  State start = as_known_to(viewer, move.before, move.pack);
  UnitIds glimpsed = named_in(move.arguments, start.roster);
  Attempt last;
  do {
    if (last.fell_on) glimpsed.push_back(*last.fell_on);
    start.roster.show_to(viewer, glimpsed);
    State counted = start;
    if (!glimpsed.empty()) muster(counted, move.pack);
    last = attempt(move, counted);
  } while (last.fell_on);

  Retold& retold = last.retold;
  if (move.after != nullptr && retold.is_whole) add_sightings(retold, move, viewer);
  Words names = start.roster.names_of(glimpsed);
  // A name may have been typed in another case, and "Tiger 2" must go before "Tiger" is looked for in it.
  for (const std::string& word : move.arguments) {
    if (std::ranges::any_of(glimpsed, [&](UnitId id) { return same_name(word, start.roster[id].name); }))
      names.push_back(word);
  }
  std::ranges::sort(names, std::greater(), &std::string::size);
  hide_names(retold.events, names);
  if (move.after == nullptr) return std::move(retold);
  if (!retold.is_whole) {
    retold.events.push_back(Event::for_all("The referee will tell you what comes of this."));
    keep_up(retold.state, move);
  }
  reconcile(retold.state, viewer, move.before, *move.after, move.pack);
  return std::move(retold);
}

}  // namespace murphy
