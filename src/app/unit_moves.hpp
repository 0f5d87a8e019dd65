#pragma once

#include "moves.hpp"

namespace murphy {

/// An event of these units' side. Only that side hears it, if any of them is hidden.
Event about_units(const Roster& roster, const UnitIds& ids, std::string text);
/// The units that are named, a side at a time, as far as the board's state knows them.
std::vector<UnitIds> units_by_side(const UnitIds& ids, const Board& board);

/// Runs the pack's routine for that.
void note_change_of_units(const Board& board);

void carry_out(const AddUnit& add, const Board& board);
void carry_out(const LoseUnits& lose, const Board& board);
void carry_out(const ReturnUnits& back, const Board& board);
void carry_out(const ChangeUnit& change, const Board& board);
void carry_out(const SetUnit& set, const Board& board);
void carry_out(const HideUnits& hide, const Board& board);
void carry_out(const PickUnits& pick, const Board& board);
void carry_out(const OwnEffect& effect, const Board& board);

}  // namespace murphy
