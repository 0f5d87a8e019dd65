#pragma once

#include "murphy/pack/unit.hpp"

namespace murphy {

/// After a field's name, it heads the true values of a field that the players take to be otherwise.
inline constexpr std::string_view truth_mark = " (secret truth)";

/// A unit as an army builder gives it. Its words may still have marks of secrecy in them.
struct BuiltUnit {
  std::string name;
  std::string kind;
  std::vector<Unit::Field> fields;
  std::string group;  ///< a common group, where the builder names one beside the kind
  bool is_hidden = false;
  std::size_t offset = 0;
};

/// One file of units, while it is being read.
struct UnitFile {
  Source source;
  std::string given_side;  ///< the referee's word for whose they all are, if he gave one
  std::string own_side;    ///< what its column headed Side says instead
  std::vector<std::pair<Unit, std::size_t>> units;
  Words passed_over;
  std::int64_t wargear_lines = 0;  ///< these are passed over too, but are too many to name

  void add(Unit unit, std::size_t offset);
  /// One side's units. Unless a side was given, it is the first of `titles` that will do. A mark in any hides them all.
  void add_army(std::vector<BuiltUnit> army, const Words& titles);
  void pass_over(std::string_view words);

  [[nodiscard]] bool has_secret_name() const;
  [[noreturn]] void fail_for_no_side(std::size_t offset) const;
  /// A sentence on what was passed over, or else nothing.
  [[nodiscard]] std::string remark() const;
};

/// A name or a value as its writer meant it. Stars go only where they are a pair, so "8*" keeps its own.
std::string unit_text(std::string_view cell, bool is_markdown);

}  // namespace murphy
