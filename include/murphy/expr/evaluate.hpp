#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "murphy/base/error.hpp"
#include "murphy/chance/cards.hpp"
#include "murphy/chance/chance.hpp"
#include "murphy/expr/template.hpp"

namespace murphy {

using Results = std::vector<std::int64_t>;

/// All that dice notation needs.
class DiceSource {
 public:
  DiceSource() = default;
  DiceSource(const DiceSource&) = delete;
  DiceSource& operator=(const DiceSource&) = delete;
  virtual ~DiceSource() = default;

  /// The total. If more than that is wanted, each die that was kept is added to `results`.
  virtual std::int64_t throw_pool(const Pool& pool, Wanted wanted, Results* results) = 0;
  /// Notes for the record that a mixed pool has not kept this die, of a term that was thrown so many terms ago.
  virtual void drop_die(std::size_t terms_ago, std::size_t die) = 0;
  /// The total of a pool that has `members`, if a player calls one in place of its dice.
  virtual std::optional<std::int64_t> called_total(const Pool& mixed) = 0;
  /// Notes for the record that the last terms to be thrown were the members of this pool.
  virtual void end_mixed(const Pool& mixed) = 0;
};

/// All that a pack's expression can ask of the game around it.
class Scope : public DiceSource {
 public:
  /// Unknown if the name has not been set.
  virtual Value look_up(std::string_view name) = 0;
  /// Rolls on a table and appends the row's words.
  virtual void tell(TableId table, std::string& out) = 0;
  virtual List rows(TableId table) = 0;
  /// The row with that name or number, or else unknown.
  virtual Value row(TableId table, const Value& key) = 0;
  /// Those that are left, or else the discards.
  virtual const Cards& cards_of(TableId deck, bool discarded) = 0;
  virtual bool in_force(std::string_view effect) = 0;
  /// Those in play, where an empty side or kind is any. Unknown if the side has no named units.
  virtual Value units(std::string_view side, std::string_view kind) = 0;
  virtual List lost_units() = 0;
  virtual bool picks_at_random() = 0;
  /// Says that the next die picks one of these; or, with null, that it has been thrown.
  virtual void picking_from(const List* items) = 0;
  /// Counts work toward the limits of a run: steps, and bytes of text or of lists.
  virtual void spend(std::int64_t steps, std::size_t bytes) = 0;
};

/// Works out one expression, left to right. Throws an UnplacedError with the offset of the trouble.
class Evaluator {
 public:
  explicit Evaluator(Scope& scope) : dice_(&scope), scope_(&scope) {}
  /// Only for what `parse_dice` gives, which has no names, tables or functions.
  explicit Evaluator(DiceSource& dice) : dice_(&dice) {}

  [[nodiscard]] Scope& scope() const { return *scope_; }

  Value value(const Expr& expr);
  std::int64_t number(const Expr& expr);
  /// As a list: a table gives its rows, a record its values, and unknown nothing.
  Value items(const Expr& expr);
  /// Throws a term of dice, and gives each die that is kept.
  Value faces(const Expr& dice, Wanted wanted);
  /// Throws a term of dice, and gives its total.
  std::int64_t roll(const Expr& dice, Wanted wanted = Wanted::total, Results* results = nullptr);
  std::int64_t throw_pool(const Pool& pool, Wanted wanted = Wanted::total, Results* results = nullptr) {
    keep_within(limits::dice, thrown_ += pool.count);
    ++terms_;
    return dice_->throw_pool(pool, wanted, results);
  }

 private:
  std::vector<std::int64_t> numbers(std::span<const Expr> operands);
  std::int64_t roll_mixed(const Expr& dice, Wanted wanted, Results* results);
  std::int64_t largest_set(const Expr& operand);
  std::int64_t stacked(const Expr& dice);
  bool holds(const Expr& expr, Op op);
  bool holds(const Expr& expr, const Expr::Chain& chain);
  Value work_out(const Expr& expr);

  DiceSource* dice_;
  Scope* scope_ = nullptr;
  std::int64_t thrown_ = 0;
  std::size_t terms_ = 0;
};

/// Appends a template with its holes filled. A hole that gives a table rolls on it.
void fill(const Template& text, Scope& scope, std::string& out);

}  // namespace murphy
