// Tables that are rolled for a side or a unit: by their schedule, by another row, or at the referee's word.
#include <algorithm>

#include "murphy/engine/sides.hpp"
#include "verbs.hpp"

namespace murphy {

std::vector<Voice> voices_for(Run& run, const Target& target) {
  const Aim aim = take_aim(run, target);
  const State& state = run.at.state;
  const Audience& audience = run.at.voice.audience;
  const Value side = aim.sides.size() == 1 ? as_seated(aim.sides.front(), state, run.pack) : Value();
  std::vector<Voice> voices;
  voices.reserve(aim.units.size());
  for (const Subject& unit : aim.units)
    voices.push_back({unit.id ? as_seated(state.roster[*unit.id].side, state, run.pack) : side, audience, unit});
  if (aim.is_on_units) return voices;
  for (const std::string& each : aim.sides) voices.push_back({as_seated(each, state, run.pack), audience});
  if (voices.empty()) voices.push_back({Value(), audience});
  return voices;
}

Audience hearers_of(const Table& table, const Value& who) {
  if (!table.is_rolled_unheard()) return {};
  return table.when->is_secret || !who.has_name() ? Audience::referee() : Audience::of_side(who.text());
}

void perform(Run& run, const verb::Due& due) {
  const Schedule& when = *run.pack.table(due.table).when;
  const bool is_turn = due.moment == verb::Due::Moment::turn;
  if (is_turn ? !when.falls_on(run.at.state.turn) : due.moment == verb::Due::Moment::start && !run.at.in_game) return;
  const std::vector<Voice> voices = when.subjects ? voices_for(run, *when.subjects) : std::vector{run.at.voice};
  run.meter.spend(std::ssize(voices));
  if (voices.empty() && !when.subjects->is_lost && !when.subjects->test && !run.thrower.chance().is_replay()) {
    emit(run, Event::for_referee(phrase("{} is not rolled: it is for {}, and there is none in play.",
                                        run.pack.table(due.table).heading(), when.subjects->words)));
  }
  for (auto voice = voices.rbegin(); voice != voices.rend(); ++voice) {
    const DiceTest* test = when.test && (is_turn || !when.is_sure_at_start) ? &*when.test : nullptr;
    run.at.agenda.emplace_back(task::RollFor{due.table, *voice, 0, test});
  }
}

void work(Run& run, const task::RollFor& roll) {
  const Table& table = run.pack.table(roll.table);
  run.offset = table.offset;
  Voice voice = roll.voice;
  voice.audience = voice.audience.within(hearers_of(table, voice.who));
  run.take_voice(std::move(voice));
  const std::string whose = roll.voice.subject ? roll.voice.subject->name_in(run.at.state.roster)
                                               : (roll.voice.who.has_name() ? roll.voice.who.text() : "");
  if (roll.test != nullptr &&
      !passes(run, *roll.test,
              whose.empty() ? table.heading() + " check" : phrase("{} check for {}", table.heading(), whose)))
    return;
  // With a frame of its own, a table that leads back to itself is seen to, and meets the limit on nesting.
  run.push_frame(&table.when, {});
  run.at.agenda.emplace_back(task::Leave{});
  run.thrower.label = {};
  const RowPicker& picker = run.picker_for(roll.table);
  schedule_rows(run, picker, find_row(run, picker, roll.modifier));
}

}  // namespace murphy
