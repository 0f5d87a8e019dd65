#include "run.hpp"

#include <algorithm>

#include "murphy/engine/effects.hpp"
#include "murphy/engine/sides.hpp"
#include "verbs.hpp"

namespace murphy {

Run::Run(const Pack& rules, Chance& chance, Events& events, const TableOptions& tables, Detail detail)
    : pack(rules), narrator(events, detail), thrower(chance, narrator, meter, &at, &offset), tables_(tables.shared()) {}

void Run::restart() {
  meter.restart(thrower.chance().uses());
  narrator.restart();
  thrower.label = {};
  thrower.event = {};
  thrower.picks_from = nullptr;
  text_depth = repeats = 0;
  missed_units = false;
  aim = nullptr;
}

void Run::fail_here(const UnplacedError& error) const {
  const bool lacks_value = dynamic_cast<const MissingValue*>(&error) != nullptr;
  fail_at(pack.source, offset, error.what(), missed_units && lacks_value ? Remedy::name_units : Remedy::none);
}

std::string Run::text_of(const Template& text) {
  std::string out;
  fill(text, *this, out);
  return out;
}

void Run::push_frame(const void* owner, Record locals) {
  keep_within(limits::run_nesting, at.frames.size() + text_depth);
  at.frames.push_back({owner, nullptr, std::move(locals), {}});
}

void Run::schedule(const Steps& steps, Record locals) {
  push_frame(&steps, std::move(locals));
  at.agenda.emplace_back(task::Leave{});
  at.agenda.emplace_back(task::NextStep{&steps, 0, false});
}

void Run::take_voice(Voice voice) {
  at.agenda.emplace_back(task::RestoreVoice{std::exchange(at.voice, std::move(voice))});
}

Value Run::look_up(std::string_view name) {
  if (!name.starts_with('@')) return at.look_up(name);
  if (name == given_name::enemy) return Value(enemy_of(at.voice.who, at.state, pack).value_or("the enemy"));
  if (name != given_name::target) return at.look_up(name);
  return Value(whom_in_words(aim != nullptr ? *aim : usual_aim(at.voice), at.state.roster));
}

void Run::turn_to(const Step& next) {
  step = &next;
  offset = next.offset;
  thrower.label = {&next.label, {}, next.dice_for};
}

void Run::require_game_may_change() const {
  if (repeats > 0) throw UnplacedError("a \"repeat\" may only set local names, and so may whatever it calls");
  if (text_depth > 0)
    throw UnplacedError("a table that is rolled inside a text may only set local names and give words");
}

const RowPicker& Run::picker_for(TableId table) {
  if (pickers_.size() < pack.tables.size()) pickers_.resize(pack.tables.size());
  if (table.index >= pickers_.size()) throw UnplacedError("there is no such table");
  auto& picker = pickers_[table.index];
  if (!picker) picker = std::make_unique<RowPicker>(pack, table, tables_);
  return *picker;
}

const RowPicker& Run::picker_for(TableId table, Words without, std::optional<std::string> rolls) {
  constexpr std::size_t most_remembered = 1'000;
  if (narrowed_pickers_.size() == most_remembered) narrowed_pickers_.clear();
  TableOptions options = tables_;
  options.column = rolls;
  options.without.insert(options.without.end(), without.begin(), without.end());
  meter.spend(std::ssize(without) * std::ssize(pack.table(table).rows) / 64);
  return narrowed_pickers_.try_emplace({table.index, std::move(without), std::move(rolls)}, pack, table, options)
      .first->second;
}

const Value& Run::record_of(TableId table, std::size_t row) {
  Value& record = row_records_[{table.index, row}];
  if (!record.known()) record = Value(pack.table(table).record_of(pack.table(table).rows[row]));
  return record;
}

Pile& Run::pile_of(const Table& deck) {
  const auto found = std::ranges::find(at.state.piles, deck.name, &Pile::deck);
  if (found == at.state.piles.end()) throw UnplacedError(phrase("'{}' is a table, not a deck", deck.name));
  return *found;
}

void Run::tell(TableId table, std::string& out) {
  tell_table(*this, table, out);
}

List Run::rows(TableId table) {
  List records;
  for (std::size_t each = 0; each < pack.table(table).rows.size(); ++each) records.push_back(record_of(table, each));
  return records;
}

Value Run::row(TableId table, const Value& key) {
  const Table& found = pack.table(table);
  const auto index = found.find_row(key);
  meter.spend(std::ssize(found.rows) / 64);
  return index ? record_of(table, *index) : Value();
}

const Cards& Run::cards_of(TableId deck, bool discarded) {
  const Pile& pile = pile_of(pack.table(deck));
  return discarded ? pile.discards : pile.left;
}

Value Run::units(std::string_view side, std::string_view kind) {
  missed_units = at.state.roster.empty();
  return units_of(*this, side, kind);
}

bool Run::in_force(std::string_view effect) {
  return std::ranges::any_of(at.state.effects, [&](const Effect& standing) {
    return standing.has_started() && goes_by(rule_of(standing, pack), effect);
  });
}

}  // namespace murphy
