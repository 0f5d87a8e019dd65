#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "murphy/base/source.hpp"
#include "murphy/base/text.hpp"
#include "murphy/expr/expr.hpp"

namespace murphy {

/// One of the referee's named units.
struct Unit {
  struct Field {
    std::string name;
    std::string value;
    bool is_secret = false;
    /// There if it has been changed in private: what the others still take it to be.
    std::optional<std::string> last_public = std::nullopt;
    std::vector<std::pair<std::string, std::string>> for_sides = {};  ///< the same, for each side that has heard more

    bool operator==(const Field&) const = default;
  };

  std::string side;
  std::string name;
  std::string kind;  ///< as the referee wrote it
  std::vector<Field> fields;
  std::string group;  ///< the pack's word for that kind; if the pack has no groups, any that its file gave it
  bool is_lost = false;
  bool is_hidden = false;    ///< only its own side and the referee know of it
  bool is_revealed = false;  ///< until it joins a game: it stays in sight even if its side starts hidden

  bool operator==(const Unit&) const = default;
};

/// True of "Name", "Kind", "Side" and "Hidden", which none of a unit's own fields can be called.
bool is_built_in_field(std::string_view name);

/// What follows the number in a field's value, and stays when that changes: the "+" of "4+", or the "/9" of "6/9".
std::string_view mark_after_number(std::string_view value);
/// Null if there is none of that name.
const Unit::Field* find_field(const std::vector<Unit::Field>& fields, std::string_view name);
/// Nothing if it holds no number.
std::optional<std::int64_t> number_in(const Unit::Field& field);
/// Nothing if there is no such field either.
std::optional<std::int64_t> number_in(const std::vector<Unit::Field>& fields, std::string_view name);

/// The units of one or more files, before any pack has seen them.
struct UnitList {
  Source source;
  std::vector<std::pair<Unit, std::size_t>> units;  ///< each with its offset
  Words remarks;                                    ///< sentences for the referee alone, such as what was passed over
  Words given_as;                                   ///< FILE or SIDE=FILE, for each file
};

/// What a pack makes of named units.
struct UnitRules {
  /// One that the pack's steps read.
  struct Field {
    std::string name;
    bool is_number = false;
  };

  std::optional<std::size_t> sides;    ///< the setup option that lists the sides
  std::string count;                   ///< the part of that option which is a side's number of units
  std::optional<std::size_t> changed;  ///< the routine that runs when a unit has come or gone
  Words fixed_sides;                   ///< those of every game, where no option lists them
  Words hidden_sides;                  ///< those whose units start hidden
  Words groups;                        ///< in the order in which their units roll
  /// For a side whose units have no names: each group's number of them, where `who` is that side.
  std::vector<std::pair<std::string, Expr>> numbered;
  std::map<std::string, std::size_t> kinds;  ///< the group of each known kind, by its slug
  std::optional<TableId> own;                ///< the table whose rows are the only units that a game can have
  std::vector<Field> fields;

  /// Throws an UnplacedError if the pack reads that field, and could not use it as it is.
  void check_field(std::string_view owner, const Unit::Field& field) const;
  /// "vehicle" for "Medium Tanks". Where the pack's own kinds are silent, the common groups decide. A unit with no kind
  /// goes by its name. Empty if the pack has no groups, or cannot tell.
  [[nodiscard]] std::string group_of(const Unit& unit) const;
  /// Where the pack has no groups, the referee's own word for the kind serves.
  [[nodiscard]] bool has_in_group(const Unit& unit, std::string_view group) const;
  /// Gives the unit its group: the one that its field Group names, which is then no field; or the one that it has
  /// already; or that of its kind. False if the pack has groups, and cannot tell.
  [[nodiscard]] bool settle_group(Unit& unit) const;
  /// What to say then.
  [[nodiscard]] std::string why_no_group(const Unit& unit) const;
};

}  // namespace murphy
