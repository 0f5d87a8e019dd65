#pragma once

#include "murphy/engine/picks.hpp"
#include "run.hpp"

/// What each step (`perform`) and each task (`work`) does. This is the only meaning that the rules have: rolling, typed
/// dice and the odds all come through here. Each throws an UnplacedError, which `do_next_task` places in the pack.
namespace murphy {

// control.cpp: what runs next.
void do_next_task(Run& run);
/// Does tasks until the agenda is this short.
void work_down_to(Run& run, std::size_t depth);

// assign.cpp: giving names their values.
void store(Run& run, const Path& path, Value value);
/// Adds to a number or a list.
void add_to(Run& run, const Path& path, Value amount);
void perform(Run& run, const verb::Set& set);
void perform(Run& run, const verb::Add& add);
void perform(Run& run, const verb::Ask& ask);
void perform(Run& run, const verb::Forget& forget);

// say.cpp: making events.
void perform(Run& run, const verb::Say& say);
void perform(Run& run, const verb::Offer& offer);
/// What a step's "to" stands for. With no side to speak to, it speaks to the referee.
Audience audience_named(const Run& run, const Value& side);
/// Opens an event and fills it from `say`, with `fill_text` for its text.
Event& open_event(Run& run, const verb::Say& say, const std::function<void(Event&)>& fill_text);
/// Adds the values that routines have left for the next event.
void add_routine_values(Run& run, Event& event);
void close_event(Run& run, Event& event);
/// Adds an event that is complete.
void emit(Run& run, Event event);

// find_row.cpp: finding a row by dice or by a card, and moving cards.
/// The rows that are `taken` are rolled again.
Visit find_row(Run& run, const RowPicker& picker, std::int64_t modifier, const std::vector<bool>* taken = nullptr);
/// Uses a table as a deck, with so many copies of each row.
Visit draw_row(Run& run, const RowPicker& picker, std::span<const std::size_t> copies);
void perform(Run& run, const verb::Deal& deal);
void perform(Run& run, const verb::MoveCard& move);

// rows.cpp: what follows when a row has come up.
void perform(Run& run, const verb::Table& roll);
/// Schedules the row, and any others that apply with it.
void schedule_rows(Run& run, const RowPicker& picker, Visit visit);
void work(Run& run, const task::Enter& enter);
void work(Run& run, const task::Speak& speak);
/// Rolls a table inside a text, and appends the row's words.
void tell_table(Run& run, TableId table, std::string& out);

// turns.cpp: lasting effects, and the turns and happenings that move them on.
void perform(Run& run, const verb::Start& start);
void perform(Run& run, const verb::End& end);
void perform(Run& run, const verb::NextTurn& next);
void work(Run& run, const task::Fire& fire);
/// False if no effect waits on it.
bool schedule_happening(Run& run, const Action& happening, Record arguments);
/// Schedules some of an effect's steps, with the names that it has kept and these besides.
void schedule_handler(Run& run, const Effect& effect, const Steps& steps, const Record& given = {});

// unit_verbs.cpp: named units.
void perform(Run& run, const verb::Join& join);
void perform(Run& run, const verb::Lose& lose);
void work(Run& run, const task::Mourn& mourn);
/// Takes them out of play, and schedules what becomes of the effects on them.
void lose_units(Run& run, const UnitIds& units);
Value units_of(Run& run, std::string_view side, std::string_view kind);
/// Puts an effect that is starting on its units, or opens its pick.
void involve_units(Run& run, const EffectRule& rule, Effect& effect);
/// Dice choose any units that are still needed. It runs to its end, so the agenda must be empty.
void answer_pick(Run& run, const OpenPick& pick, UnitIds picked);
/// In a second playing, answers each pick as the first playing did, but with only the units that are known here.
void recall_picks(Run& run);

}  // namespace murphy
