#pragma once

#include <span>

#include "murphy/expr/value.hpp"
#include "murphy/pack/unit.hpp"

namespace murphy {

/// A unit, by its position in the roster.
using UnitId = std::size_t;
using UnitIds = std::vector<UnitId>;

/// The named units of a game. One that is lost keeps its place, so an id never changes. All but a secret field is
/// public. Whatever refuses a name or a unit throws an UnplacedError.
class Roster {
 public:
  [[nodiscard]] bool empty() const { return units_.empty(); }
  [[nodiscard]] std::span<const Unit> all() const { return units_; }
  [[nodiscard]] const Unit& operator[](UnitId id) const { return units_[id]; }

  /// In order of appearance, with those that have lost every unit.
  [[nodiscard]] Words sides() const;
  [[nodiscard]] bool has_side(std::string_view side) const;
  /// In the order in which they roll: by the pack's groups, and then as they were listed. An empty side or group is
  /// any.
  [[nodiscard]] UnitIds in_play(const UnitRules& rules, std::string_view side = "", std::string_view group = "") const;

  /// The unit in play that is called NAME or SIDE:NAME. A name that two sides share is that of `usual_side`, if given.
  [[nodiscard]] UnitId find(std::string_view name, std::string_view usual_side = "") const;
  /// The same, or nothing if that unit has been lost.
  [[nodiscard]] std::optional<UnitId> find_unless_lost(std::string_view name, std::string_view usual_side) const;
  /// The same for several. A name with a space in it may come as several words, and commas may stand between names.
  [[nodiscard]] UnitIds find_each(const Words& words) const;
  /// As `find` takes it.
  [[nodiscard]] std::string handle_of(UnitId id) const;
  [[nodiscard]] Words names_of(const UnitIds& ids) const;
  /// As a pack's steps see it.
  [[nodiscard]] Value record_of(UnitId id) const;
  /// The name itself if the side has no such unit, and otherwise "Loki 2" or the like.
  [[nodiscard]] std::string free_name(std::string_view side, const std::string& name) const;

  UnitId add(Unit unit, const UnitRules& rules);
  void replace(UnitId id, Unit unit, const UnitRules& rules);
  void lose(UnitId id) { units_[id].is_lost = true; }

  static Roster from_json(const Json& json);

  bool picks_at_random = false;

 private:
  [[nodiscard]] UnitIds called(std::string_view name) const;
  [[nodiscard]] Unit checked(Unit unit, const UnitRules& rules, UnitId place) const;

  std::vector<Unit> units_;
};

void write_json(JsonWriter& out, const Roster& roster);

}  // namespace murphy
