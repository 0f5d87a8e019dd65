#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "murphy/base/limits.hpp"
#include "murphy/pack/row_rule.hpp"
#include "murphy/pack/table.hpp"
#include "murphy/pack/unit.hpp"

namespace murphy {

inline constexpr std::int64_t pack_format = 1;

/// Something that is typed after an action: by position, or as an option.
struct Argument {
  enum class Type : std::uint8_t { text, number, flag, dice };

  std::string name;      ///< as it is typed, with hyphens
  std::string variable;  ///< as expressions know it, with underscores
  std::string help;
  std::string placeholder;
  Type type = Type::text;
  bool positional = false;
  bool required = false;
  std::optional<std::string> usual;  ///< the default, as it would be typed

  Range bounds{-limits::argument, limits::argument};
  Record words;  ///< names that stand for numbers
  Rare<Expr> choices;
  bool hidden = false;  ///< the players are not told even fixed choices
  bool edits = false;   ///< it stands for an entry of its choices, and not for a copy
  bool open = false;    ///< a name outside `choices` is taken too, unless it looks like a slip

  bool list = false;    ///< several, between commas
  bool repeat = false;  ///< several, by giving the option again
  bool distinct = false;
  Range items{1, limits::list_items.most};

  /// A form such as NAME[:COVER[:USED]] has a separator before each part but the first.
  std::vector<Argument> parts;
  std::string separators;
  std::size_t offset = 0;
};

/// Also a happening, which has no steps of its own.
struct Action {
  std::string name;
  std::string help;
  std::string example;
  std::vector<Argument> arguments;
  bool needs_game = false;
  Steps steps;
};

struct Routine {
  struct Gift {
    std::string name;
    Template paper;  ///< how it reads on a printed sheet
  };

  std::string name;
  Words takes;
  Words values;
  std::vector<Gift> gives;
  std::string label;  ///< of dice in its arguments
  Steps steps;
  std::size_t offset = 0;
};

/// How a lasting effect behaves.
struct EffectRule {
  /// How it concerns named units. In a game that has none, this is all passed over.
  struct Units {
    Rare<Expr> on;  ///< worked out after the pick, if there is one
    Template each;  ///< what it is to each of them
    Rare<Expr> pick;
    std::string kind;  ///< of the units to be picked
    Picker picker = Picker::opponent;
    Steps picked;
    std::optional<Steps> lost;
    Words keeps;
  };

  std::string id;  ///< names it in a saved game, and stays the same when the rest of its pack is edited
  std::string name;
  Words groups;
  Words replaces;
  Template title;
  Template text;
  Template secret;
  bool from_row = false;  ///< what it leaves unsaid is taken from the row that has just been said
  bool hidden = false;
  Rare<Expr> remind;
  std::string brief;  ///< if given, it is recalled by just these words, in one line with others
  std::string over;   ///< what is said when it ends with no steps
  Rare<Expr> after;
  Rare<Expr> lasts;
  Words ends_on;
  Steps at_turn_start;
  Steps at_turn_end;
  std::optional<Steps> then;
  Words keeps;  ///< the names that its steps need from where it was started
  Units units;
  Rare<RowRule> row;  ///< if it is that of a row of an event table
  /// If no table has that row any more, and it is kept for effects that are running: its id in the game's last rules.
  std::string former_id;
  std::size_t offset = 0;

  /// Each of its lists of steps that is not empty.
  [[nodiscard]] std::vector<const Steps*> handlers() const;
  /// Lists its own texts and expressions.
  void visit_parts(const PartVisitor& visit) const;
};

struct Ruling {
  std::string about;
  std::string text;
};

/// What Enter does at the prompt, and the large button on the page.
struct UsualStep {
  std::string action = "turn";
  Words ask;  ///< its arguments that are asked for, even though they may be left out
};

/// The checked rules of one game, or the tables of one file. Nothing changes it once it is loaded.
struct Pack {
  Source source;
  bool imported = false;  ///< from a table file

  std::string name;
  std::string title;
  std::string help;
  std::string author;
  std::string origin;
  std::string licence;
  Words rules;
  std::vector<Ruling> rulings;

  std::vector<Table> tables;  ///< the named ones first
  std::map<std::string, TableId, std::less<>> table_keys;
  std::vector<Routine> routines;
  std::deque<EffectRule> effects;
  std::vector<Action> actions;
  std::vector<Action> happenings;
  std::vector<Argument> setup;
  Record saved;
  UsualStep next;
  UnitRules units;
  Steps start;
  Steps status;

  Words parts;  ///< the names of the packs and files that it is made of. The first is its own
  /// The tables that a table file rolls and does not have, each with the fault if no other file of its game has it.
  std::vector<std::pair<std::string, Fault>> loose_ends;
  /// What no outcome can tell apart. Only the odds set these, in a copy of their own, so that more runs come out equal.
  struct Blurred {
    bool units = false;    ///< those of one side, kind and fields, and under the same effects
    bool effects = false;  ///< their ids
  } blurred;
  Faults remarks;  ///< warnings and notes, for `check`

  /// True of a fault that says only that it lacks a table which another file may have.
  [[nodiscard]] bool is_loose_end(const Fault& fault) const;
  /// Null if there is none of that name.
  [[nodiscard]] const Action* action(std::string_view wanted) const;
  [[nodiscard]] const Table& table(TableId id) const;
  [[nodiscard]] std::span<const Table> named_tables() const { return std::span(tables).first(table_keys.size()); }
  /// Without those that are there only because a link leads to them.
  [[nodiscard]] std::span<const Table> own_tables() const;
  [[nodiscard]] std::optional<TableId> find_table(std::string_view wanted) const;
  /// True if the row starts an effect that takes its words from it.
  [[nodiscard]] bool lends_words(const Row& row) const;
  /// By its position, or as one of `own_effect`.
  [[nodiscard]] const EffectRule& effect(std::size_t index) const;
};

/// The rule of an effect that the referee has typed. Every pack has these two, past the last of its own.
constexpr std::size_t own_effect(bool hidden) {
  return std::numeric_limits<std::size_t>::max() - (hidden ? 1 : 0);
}

/// "Roll on the Wind" leaves it open whether the table is "wind" or "the-wind".
inline std::string with_article(std::string_view table) {
  return phrase("the-{}", table);
}

const Action* find_action(const std::vector<Action>& actions, std::string_view name);

template <class Items>
Words names_of(const Items& items) {
  Words names;
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace murphy
