#include "murphy/engine/sides.hpp"

#include <algorithm>
#include <unordered_set>

#include "murphy/base/names.hpp"
#include "murphy/engine/beliefs.hpp"

namespace murphy {

Words sides_of(const State& state, const Pack& pack) {
  Words sides = pack.units.fixed_sides;
  const Value* seated = pack.units.sides ? find_in(state.saved, pack.setup[*pack.units.sides].variable) : nullptr;
  for (const Value& side : seated != nullptr ? seated->as_list() : List()) {
    if (side.has_name()) sides.push_back(side.text());
  }
  std::unordered_set<std::string> seats;
  for (const std::string& side : sides) seats.insert(name_key(side));
  for (std::string& side : state.roster.sides()) {
    if (!seats.contains(name_key(side))) sides.push_back(std::move(side));
  }
  return sides;
}

std::optional<std::string> find_side(const Words& sides, std::string_view name) {
  name = trim(name);
  const auto found = std::ranges::find_if(sides, [&](const std::string& side) { return same_name(side, name); });
  return found != sides.end() ? std::optional(*found) : std::nullopt;
}

std::optional<std::string> enemy_of(const Value& side, const State& state, const Pack& pack) {
  const Words sides = side.has_name() ? sides_of(state, pack) : Words();
  const auto own = std::ranges::find_if(sides, [&](const std::string& each) { return same_name(each, side.text()); });
  if (own == sides.end() || sides.size() == 1) return std::nullopt;
  return std::next(own) == sides.end() ? sides.front() : *std::next(own);
}

Value as_seated(const std::string& side, const State& state, const Pack& pack) {
  const Value* seated = pack.units.sides ? find_in(state.saved, pack.setup[*pack.units.sides].variable) : nullptr;
  Value name(side);
  const Value seat = seated != nullptr && seated->is(Value::Kind::list) ? seated->at(name) : Value();
  return seat.has_name() ? seat : name;
}

std::string side_called(std::string_view name, const State& state, const Pack& pack, std::string_view option) {
  const Words sides = sides_of(state, pack);
  if (const auto side = name_typed(name, sides)) return *side;
  const auto message = [&](const Words& known) {
    return known.empty() ? phrase("unknown side '{}': this game has no sides until it has named units", shortened(name))
                         : unknown_name("side", name, known);
  };
  fail(Blame::command, {.message = message(sides),
                        .option = std::string(option),
                        .for_players = message(sides_of(as_known_to(Viewer::players(), state, pack), pack))});
}

Viewer viewer_in(const State& state, const Pack& pack, const Viewer& viewer) {
  return viewer.side().empty() ? viewer : Viewer::of_side(side_called(viewer.side(), state, pack));
}

const std::vector<Unit::Field>& fields_of_side(std::string_view side, const State& state) {
  static const std::vector<Unit::Field> none;
  const auto found =
      std::ranges::find_if(state.side_fields, [&](const SideFields& each) { return same_name(each.side, side); });
  return found != state.side_fields.end() ? found->fields : none;
}

}  // namespace murphy
