#pragma once

#include <unordered_map>

#include "murphy/app/library.hpp"
#include "murphy/app/request.hpp"
#include "murphy/engine/dice_roller.hpp"
#include "murphy/engine/interpreter.hpp"

namespace murphy {

struct TableRoll {
  const Pack* pack;
  RowPicker picker;
  TableOptions for_others;  ///< for the tables that it leads to
  bool has_rules = false;   ///< it is an event table, or leads to one
  /// There if its `column` is the name of a field, so that each unit has a picker of its own.
  std::optional<TableOptions> by_field = std::nullopt;
};

/// Dice, or a table that is fit to roll along with every table that it leads to.
using Rollable = std::variant<Formula, TableRoll>;

/// Reads one of the things that a request rolls, with that request's options.
Rollable read_rollable(const std::string& word, const RollOf& request, Library& library);
/// Reads them all, and checks its options against them.
std::vector<Rollable> read_rollables(const RollOf& request, Library& library);
/// Throws if an option would do nothing with the tables of these packs, or with none.
void check_options(const RollOf& request, std::span<const Pack* const> packs);

}  // namespace murphy
