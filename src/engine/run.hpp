#pragma once

#include <map>
#include <memory>

#include "murphy/engine/aim.hpp"
#include "murphy/engine/row_picker.hpp"
#include "murphy/engine/thrower.hpp"
#include "unit_records.hpp"

namespace murphy {

/// The parts of one run, which the verbs in verbs.hpp work on, and the scope in which its expressions are worked out.
/// Only `at` lasts from one task to the next in a way that the rules can see.
class Run final : public Scope {
 public:
  Run(const Pack& rules, Chance& chance, Events& events, const TableOptions& tables, Detail detail);

  /// Clears all but the position.
  void restart();
  [[noreturn]] void fail_here(const UnplacedError& error) const;

  Value value_of(const Expr& expr) { return Evaluator(*this).value(expr); }
  std::string text_of(const Template& text);

  /// The names of the innermost action, routine, row or effect.
  [[nodiscard]] Record& locals() { return at.frames.back().locals; }
  void push_frame(const void* owner, Record locals);
  /// Puts steps on the agenda, ahead of what is there, with names of their own.
  void schedule(const Steps& steps, Record locals);
  /// Until the tasks that are put on the agenda from now on are done.
  void take_voice(Voice voice);
  /// Makes this the step that errors point at and that dice are labelled by.
  void turn_to(const Step& next);

  /// Throws inside a "repeat" or a text, where only local names may change.
  void require_game_may_change() const;
  /// How a table is rolled when a step or a text leads to it.
  const RowPicker& picker_for(TableId table);
  /// The same, with more rows left out, and by one of its columns of rolls if it has several.
  const RowPicker& picker_for(TableId table, Words without, std::optional<std::string> rolls);
  /// `Table::record_of`, which is worked out once for each row.
  const Value& record_of(TableId table, std::size_t row);
  Pile& pile_of(const Table& deck);

  std::int64_t throw_pool(const Pool& pool, Wanted wanted, Results* results) override {
    return thrower.throw_pool(pool, wanted, results);
  }
  void drop_die(std::size_t terms_ago, std::size_t die) override { thrower.drop_die(terms_ago, die); }
  std::optional<std::int64_t> called_total(const Pool& mixed) override { return thrower.called_total(mixed); }
  void end_mixed(const Pool& mixed) override { thrower.end_mixed(mixed); }
  Value look_up(std::string_view name) override;
  void tell(TableId table, std::string& out) override;
  List rows(TableId table) override;
  Value row(TableId table, const Value& key) override;
  const Cards& cards_of(TableId deck, bool discarded) override;
  bool in_force(std::string_view effect) override;
  Value units(std::string_view side, std::string_view kind) override;
  List lost_units() override { return unit_records.of(at.state.roster, at.state.roster.lost()); }
  bool picks_at_random() override { return at.state.roster.picks_at_random; }
  void picking_from(const List* items) override { thrower.picks_from = items; }
  void spend(std::int64_t steps, std::size_t bytes) override { meter.spend(steps, bytes); }

  const Pack& pack;
  Position at;
  Meter meter;
  Narrator narrator;
  Thrower thrower;

  const Step* step = nullptr;
  const Aim* aim = nullptr;    ///< that of the row whose words are being worked out
  std::size_t offset = 0;      ///< where in the pack to point if it goes wrong
  bool missed_units = false;   ///< it has asked for named units, and there are none
  std::size_t text_depth = 0;  ///< tables being rolled inside a text
  std::size_t repeats = 0;     ///< "repeat" steps under way

  UnitRecords unit_records;
  std::map<std::int64_t, std::int64_t> copies_recalled;  ///< by effect, until the reminders are revised

 private:
  TableOptions tables_;
  std::vector<std::unique_ptr<RowPicker>> pickers_;
  std::map<std::pair<std::size_t, std::size_t>, Value> row_records_;
  std::map<std::tuple<std::size_t, Words, std::optional<std::string>>, RowPicker> narrowed_pickers_;
};

}  // namespace murphy
