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
/// Uses a table as a deck.
Visit draw_row(Run& run, const RowPicker& picker);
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

// take_aim.cpp: the dice of a target.
Aim take_aim(Run& run, const Target& target);
/// In the order chosen.
std::vector<Subject> choose_by_dice(Run& run, std::vector<Subject> left, std::int64_t count);
bool passes(Run& run, const DiceTest& test, std::string_view label);
Value names_as_value(std::span<const Subject> units, const Roster& roster);

// roll_for.cpp: tables that are rolled for a side or a unit.
/// One for each unit that the target falls on, or else for each side.
std::vector<Voice> voices_for(Run& run, const Target& target);
/// A table that is rolled "in secret" or "in private" on its turns is so at any other time too.
Audience hearers_of(const Table& table, const Value& who);
void perform(Run& run, const verb::Due& due);
void work(Run& run, const task::RollFor& roll);

// row_rules.cpp: the rows of event tables.
/// `open` makes the row's event, with other words in place of its own if it is given any, and `close` ends it.
void say_ruled_row(Run& run, const Visit& visit, const std::function<Event&(const Template* instead)>& open,
                   const std::function<void(Event&)>& close);
/// Gives an effect its side, and its units or its pick. `each` is what it is to them.
void put_on_aim(const Run& run, const Aim& aim, const std::string& each, Effect& effect);
/// Its wait is over.
void start_ruled_effect(Run& run, std::int64_t id);
/// Answers a pick that a target has opened.
void land_pick(Run& run, std::int64_t id, const UnitIds& picked);

// each_turn.cpp: what such a row does at the start of each turn while it lasts.
void recur(Run& run, const Effect& effect);

// row_words.cpp: what is said of those rows.
/// "It falls on Rifles, through turn 4: each." `lead` and `each` may be empty.
std::string terms_in_words(const Run& run, const Effect& effect, const std::string& lead, const std::string& each);
/// False if the units will be picked with no word to the game.
bool will_name_picks(const Run& run, const Aim& aim);
void tell_aim(const Run& run, const Aim& aim, const Effect& effect, const std::string& each, Event& event);
void tell_void(const Aim& aim, const RowRule& rule, Event& event);
/// Names the unit that the roll is for, if there is one.
void name_subject(const Run& run, Event& event);
/// The same, where that unit is also the one that the event falls on.
void tell_subject(const Run& run, Event& event);

// changes.cpp: the fields of units and sides, and units that go or come back.
struct Changed {
  UnitIds lost;
  bool has_changed_units = false;
  std::string no_number;  ///< why a field was left as it is, if one was
  std::string in_sight;   ///< what everyone can see of a change that they do not hear of
};
/// Whether the game keeps any of the fields that these changes are to. If one is secret, the players do not hear the
/// result, and the changes are read out as words.
enum class Kept : std::uint8_t { not_at_all, without_words, with_words };
Kept how_kept(Run& run, std::span<const Change> changes, const Voice& victim);
/// What it does is added to the event's words.
Changed make_changes(Run& run, std::span<const Change> changes, std::span<const Voice> victims, Event& event);

// turns.cpp: lasting effects, and the turns and happenings that move them on.
void perform(Run& run, const verb::Start& start);
void perform(Run& run, const verb::End& end);
void perform(Run& run, const verb::NextTurn& next);
void work(Run& run, const task::Fire& fire);
/// People are given the reminders after the turn's news, which may have ended an effect or lost one of its units.
void revise_reminders(Run& run);
/// The turn so many after this one. What is rolled before the first turn counts from that turn.
std::int64_t turns_on(const State& state, std::int64_t turns, std::int64_t fewest, std::string_view key);
/// Gives its id. A second playing has only the effects that the first started, under the same ids, and 0 for any other.
std::int64_t put_in_force(Run& run, Effect effect);
/// What the first playing settled at that place, where a second may lack the effects or units to settle it alike.
std::vector<std::int64_t> as_first_chosen(Run& run, const std::string& place, std::vector<std::int64_t> ids);
/// Schedules some of an effect's steps, with the names that it has kept and these besides.
void schedule_handler(Run& run, const Effect& effect, const Steps& steps, const Record& given = {});

// happenings.cpp: which effects a happening sets off.
/// False if no effect waits on it. If any are named, it touches only those sides and units.
bool schedule_happening(Run& run, const Action& happening, Record arguments, std::span<const Voice> only_for);

// unit_verbs.cpp: named units.
void perform(Run& run, const verb::Join& join);
void perform(Run& run, const verb::Update& update);
void perform(Run& run, const verb::Lose& lose);
void work(Run& run, const task::Mourn& mourn);
/// Takes them out of play, and schedules what becomes of the effects on them.
void lose_units(Run& run, const UnitIds& units);
Value units_of(Run& run, std::string_view side, std::string_view kind);
/// Puts an effect that is starting on its units, or opens its pick.
void involve_units(Run& run, const EffectRule& rule, Effect& effect);
/// Dice choose any units that are still needed.
void answer_pick(Run& run, const OpenPick& pick, UnitIds picked);
/// A second playing answers each pick as the first did, but with only the units that are known here.
void work(Run& run, const task::PickByDice& picks);
void work(Run& run, const task::Recount& recount);

}  // namespace murphy
