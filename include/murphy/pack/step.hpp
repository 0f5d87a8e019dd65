#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "murphy/base/rare.hpp"
#include "murphy/expr/template.hpp"

/// The steps of a pack. docs/packs.md says what each one does.
namespace murphy {

struct Step;
using Steps = std::vector<Step>;

/// Where a value goes: `total`, `vp[side]`, `force[side].vehicles`.
struct Path {
  std::string name;
  std::vector<Expr> keys;
  bool saved = false;
};

namespace verb {

struct Block {
  Steps steps;
};

struct Cases {
  Steps steps;
};

struct Set {
  struct Term {
    Expr amount;
    Template reason;
  };
  using Sum = std::vector<Term>;

  Path target;
  std::variant<Expr, Template, Sum> source;
};

struct Add {
  Path target;
  std::variant<Expr, Template> amount;
};

struct Table {
  Expr table;
  Rare<Expr> row;  ///< look this row up instead of rolling
  Rare<Expr> modifier;
  Rare<Expr> column;
  Rare<Expr> shift;
  Rare<Expr> without;
  Rare<Path> result;
  bool quiet = false;  ///< the row is kept and not said
};

/// Draws a card into a list, where it is out of the deck until a step puts it back.
struct Deal {
  Expr deck;
  Path hand;
};

struct MoveCard {
  enum class How : std::uint8_t { insert, put_back, remove, discard, reshuffle };

  How how = How::insert;
  Expr deck;
  Rare<Expr> card;
  Rare<Expr> drawn;   ///< for `remove`: whether to look among the discards first
  Rare<Path> holder;  ///< for `remove`: the same as `deck`, for when that turns out to be a list or a record
};

struct Call {
  std::size_t routine = 0;
  std::vector<Expr> arguments;
};

struct Ask {
  Template question;
  Path answer;
  Expr usual;
};

struct Say {
  Template title;
  Template text;
  Template secret;
  Template outcome;
  std::vector<std::pair<std::string, Expr>> values;
};

struct Start {
  std::size_t effect = 0;
};

struct End {
  Expr name;
  Rare<Expr> after;
};

struct Repeat {
  Steps body;
  Expr until;
  Template again;
};

struct Refuse {
  Template message;
};

struct NextTurn {
  Template announcement;
  bool follows = false;  ///< it does nothing if another pack of the game has just started the turn
};

/// Rolls a table if its schedule says so. No author writes it: the loader adds it to the turn, or to the start.
struct Due {
  /// The action "pregame" rolls the tables for the start, with or without a game.
  enum class Moment : std::uint8_t { turn, start, pregame };

  TableId table;
  Moment moment = Moment::turn;
};

/// Adds a unit to the side that `who` names.
struct Join {
  Expr name;
  Rare<Expr> kind;
  Rare<Path> list;  ///< where its name is added, which may have gained a number
};

/// Sets fields of units, lost or not, and says nothing.
struct Update {
  Expr units;
  std::vector<std::pair<std::string, Expr>> fields;
};

struct Lose {
  Expr units;
};

/// Suggests to the referee what he may want to do next.
struct Offer {
  std::string action;
  std::vector<std::pair<std::string, Expr>> arguments;
  Template why;
};

/// Drops every local name but these. No author can write it: the odds put it in, so that runs which differ only in
/// what will never be read again come out equal.
struct Forget {
  struct Kept {
    std::string name;
    std::optional<Words> fields;  ///< if given, a record keeps only these
  };
  std::vector<Kept> all_but;
};

}  // namespace verb

struct Loop {
  enum class Kind : std::uint8_t { each, times, as_long_as };
  Kind kind = Kind::each;
  std::string name;  ///< only for "each"
  Expr over;         ///< a list, a number or a condition
  Rare<Expr> where;
};

struct Step {
  std::variant<verb::Block, verb::Cases, verb::Set, verb::Add, verb::Table, verb::Deal, verb::MoveCard, verb::Call,
               verb::Ask, verb::Say, verb::Start, verb::End, verb::Repeat, verb::Refuse, verb::NextTurn, verb::Due,
               verb::Join, verb::Update, verb::Lose, verb::Offer, verb::Forget>
      verb;
  Rare<Expr> condition;
  Rare<Loop> loop;
  Rare<Expr> who;
  Rare<Expr> to;  ///< the one side that is to hear of what it does
  Template label;
  std::string dice_for;  ///< the name that holds whom its dice are for, to be told to whoever throws them
  std::size_t offset = 0;

  template <class Verb>
  [[nodiscard]] const Verb* as() const {
    return std::get_if<Verb>(&verb);
  }

  /// The steps written inside this one, if any.
  [[nodiscard]] const Steps* inner() const;
};

/// Where the expressions of a step go when they are listed.
struct PartVisitor {
  std::function<void(const Expr&)> expression;
  std::function<void(const Template&)> text;
};

/// Lists what decides whether, how often and for whom a step runs.
void visit_controls(const Step& step, const PartVisitor& visit);
/// Lists what its verb works out, but not the steps inside it.
void visit_operands(const Step& step, const PartVisitor& visit);
void visit_parts(const verb::Say& say, const PartVisitor& visit);

}  // namespace murphy
