#pragma once

#include <algorithm>
#include <memory>
#include <ranges>
#include <span>

#include "murphy/engine/viewer.hpp"
#include "murphy/expr/value.hpp"
#include "murphy/pack/unit.hpp"

namespace murphy {

/// A unit, by its position in the roster.
using UnitId = std::size_t;
using UnitIds = std::vector<UnitId>;

/// The named units of a game. One that is lost keeps its place, so an id never changes. Whatever refuses a name or a
/// unit throws an UnplacedError.
///
/// It is the referee's, unless `show_to` has made it someone else's. Then, but for `all` and `[]`, it behaves as if the
/// units that are hidden from that viewer were not there.
class Roster {
  struct UnitBehind {
    const Unit& operator()(const std::shared_ptr<Unit>& unit) const { return *unit; }
  };

 public:
  [[nodiscard]] bool empty() const { return !units_; }
  [[nodiscard]] auto all() const {
    return std::views::transform(units_ ? *units_ : std::span<const std::shared_ptr<Unit>>(), UnitBehind());
  }
  [[nodiscard]] const Unit& operator[](UnitId id) const { return *(*units_)[id]; }
  /// A unit stays as it is while anyone holds it so: the roster changes a copy.
  [[nodiscard]] std::shared_ptr<const Unit> held(UnitId id) const { return (*units_)[id]; }
  /// Two rosters with the same number have the same units and the same viewer.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// `glimpsed` are hidden units that a move has fallen on. They are there, but with nothing known of them.
  void show_to(Viewer viewer, UnitIds glimpsed = {});
  [[nodiscard]] bool knows(UnitId id) const {
    return !at(id).is_hidden || viewer_.shares_secrets_of(at(id).side) || is_glimpsed(id);
  }
  [[nodiscard]] bool is_glimpsed(UnitId id) const { return std::ranges::count(glimpsed_, id) > 0; }
  [[nodiscard]] bool knows_all() const { return is_all_known_to(viewer_); }
  [[nodiscard]] bool is_all_known_to(const Viewer& viewer) const;
  [[nodiscard]] bool has_hidden() const;
  /// Who may hear of that unit.
  [[nodiscard]] Audience audience_of(UnitId id) const;

  /// In order of appearance, with those that have lost every unit.
  [[nodiscard]] Words sides() const;
  /// True even if all its units are hidden.
  [[nodiscard]] bool has_side(std::string_view side) const;
  /// In the order in which they roll: by the pack's groups, and then as they were listed. An empty side or group is
  /// any.
  [[nodiscard]] UnitIds in_play(const UnitRules& rules, std::string_view side = "", std::string_view group = "") const;

  /// Those of any side that are out of play.
  [[nodiscard]] UnitIds lost() const;

  /// The unit in play that is called NAME or SIDE:NAME. A name that two sides share is that of `usual_side`, if given.
  [[nodiscard]] UnitId find(std::string_view name, std::string_view usual_side = "") const;
  /// All that go by that name, lost or not.
  [[nodiscard]] UnitIds called(std::string_view name) const;
  /// As `find`, or nothing if that unit has been lost.
  [[nodiscard]] std::optional<UnitId> find_unless_lost(std::string_view name, std::string_view usual_side) const;
  /// The same for several. A name with a space in it may come as several words, and commas may stand between names.
  [[nodiscard]] UnitIds find_each(const Words& words, const UnitIds& even_if_lost = {}) const;
  /// As `find` takes them.
  [[nodiscard]] Words handles_of(const UnitIds& ids) const;
  [[nodiscard]] Words names_of(const UnitIds& ids) const;
  /// As a pack's steps see it.
  [[nodiscard]] Value record_of(UnitId id) const;
  /// The name itself if the side has no such unit that this viewer knows, and otherwise "Loki 2" or the like.
  [[nodiscard]] std::string free_name(std::string_view side, const std::string& name,
                                      const Viewer& viewer = Viewer::referee()) const;

  /// It is hidden if the rules say that of its side, unless it has been revealed.
  UnitId add(Unit unit, const UnitRules& rules);
  void replace(UnitId id, Unit unit, const UnitRules& rules);
  void lose(UnitId id) { edit(id).is_lost = true; }
  /// If its name has been taken meanwhile, it gets a number.
  void bring_back(UnitId id);
  /// For a change that needs none of the checks of `replace`.
  Unit& edit(UnitId id);

  void set_hidden(UnitId id, bool is_hidden);

  static Roster from_json(const Json& json);

  bool picks_at_random = false;

 private:
  using Units = std::vector<std::shared_ptr<Unit>>;

  [[nodiscard]] const Unit& at(UnitId id) const { return (*this)[id]; }
  [[nodiscard]] Unit checked(Unit unit, const UnitRules& rules, UnitId place) const;

  [[nodiscard]] const Unit* first_of(std::string_view side) const;
  void check_hiders() const;

  /// To be changed: copies of a roster share their units until then.
  Units& own();

  std::shared_ptr<Units> units_;
  Viewer viewer_ = Viewer::referee();
  UnitIds glimpsed_;
  std::uint64_t revision_ = 0;
};

/// True if what is typed is some whole words of a unit's name, as "Hussars" is of "7th Hussars".
bool is_part_of_name(std::string_view typed, std::string_view name);

void write_json(JsonWriter& out, const Roster& roster);
/// The members that hold a unit's or a side's fields in a saved game.
void write_fields(JsonWriter& out, const std::vector<Unit::Field>& fields);
std::vector<Unit::Field> fields_from_json(const Json& json);

}  // namespace murphy
