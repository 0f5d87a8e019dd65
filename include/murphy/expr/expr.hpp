#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "murphy/chance/pool.hpp"
#include "murphy/expr/arithmetic.hpp"
#include "murphy/expr/value.hpp"

namespace murphy {

struct Function;

/// A parsed expression. Dice notation uses only Number, Op, Chain, Dice and Pattern; a pack's expressions use the rest
/// as well.
struct Expr {
  struct Number {
    std::int64_t value;
  };
  /// A term of dice. If any part is worked out while rolling, the operands are the count, the sides, and then one for
  /// each blank. In a mixed pool, such as `(d6,d8)kh1`, its members stand in place of the count and the sides.
  struct Dice {
    /// A number that is left to be worked out, as in `ro<=(n)`.
    struct Blank {
      enum class Part : std::uint8_t { reroll, explode, keep, tally, cancels, doubles };
      Part part;
      Op comparison;
      std::size_t place;  ///< in the pool's modifiers
    };
    std::shared_ptr<const Pool> pool;  ///< held apart, or every node would be as large as a pool
    std::vector<Blank> blanks = {};
    std::size_t members = 0;
  };
  /// A number that is read from the dice of a term, and is not their total.
  enum class Pattern : std::uint8_t {
    matching,  ///< how many its largest set of equal ones has
    stacked,   ///< the highest, and 1 more for each further die on its top face
  };
  /// Operands that are joined from left to right, as in `a+b-c` or `a and b`. A long sum is one node, so that only
  /// brackets make a tree deeper, and their limit bounds the stack. An Op alone is a comparison, or has one operand.
  struct Chain {
    struct Link {
      Op op;
      std::size_t offset;
    };
    std::vector<Link> links;  ///< one for each operand after the first
  };
  struct Constant {
    Value value;
  };
  struct Name {
    std::string name;
  };
  struct Field {
    std::string name;
  };
  struct Index {};
  struct ListOf {};
  struct RecordOf {
    Words keys;  ///< one for each operand
  };
  struct Call {
    const Function* function = nullptr;
  };

  std::variant<Number, Op, Chain, Dice, Pattern, Constant, Name, Field, Index, ListOf, RecordOf, Call> node;
  std::vector<Expr> operands;
  std::size_t offset = 0;  ///< in the text that was parsed

  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }

  /// The operation that is done last, if this is an Op or a Chain.
  [[nodiscard]] std::optional<Op> last_op() const {
    if (const auto* chain = as<Chain>()) return chain->links.back().op;
    return as<Op>() != nullptr ? std::optional(*as<Op>()) : std::nullopt;
  }
  /// Null unless it is one term of dice, with nothing in it that is still to be worked out.
  [[nodiscard]] const Pool* fixed_pool() const {
    return as<Dice>() != nullptr && operands.empty() ? as<Dice>()->pool.get() : nullptr;
  }
  /// True if it gives yes or no.
  [[nodiscard]] bool is_comparison() const { return gives_flag(last_op().value_or(Op::add)); }
  /// True of `10d6>=4`.
  [[nodiscard]] bool is_count() const;
  /// True of dice with symbols, unless one is counted. They give a list, and no number.
  [[nodiscard]] bool gives_symbols() const;
  /// Of dice notation: true unless it gives symbols, or yes or no.
  [[nodiscard]] bool gives_number() const { return !is_comparison() && !gives_symbols(); }
  /// True of a term that neither keeps nor counts. In a mixed pool, each of its dice takes part.
  [[nodiscard]] bool is_open_pool() const;
  /// The table, if this is no more than `@name`.
  [[nodiscard]] std::optional<TableId> named_table() const;

  /// The text, if this is no more than `'text'`.
  [[nodiscard]] std::optional<std::string> constant_text() const;
  /// Visits this and everything inside it.
  void walk(const std::function<void(const Expr&)>& visit) const;
};

/// The pool of a term whose operands have been worked out. Throws an UnplacedError if they are out of bounds.
Pool resolve_pool(const Expr::Dice& dice, std::span<const std::int64_t> operands);

/// The same, given only the values of its blanks, and with its count and sides as they are.
Pool fill_blanks(const Expr::Dice& dice, std::span<const std::int64_t> values);

/// The faces that satisfy a comparison with a number.
Range matching_faces(Op comparison, std::int64_t number);

/// An expression with the text that it came from.
struct Formula {
  std::string text;
  Expr expr;
};

}  // namespace murphy
