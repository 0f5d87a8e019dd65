#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "imported.hpp"

/// What the heading of a column says about it.
namespace murphy {

/// "Roll", "d6" or "Summer (2d6)".
bool heads_rolls(std::string_view heading);
/// The same, or such as "First die" and "Dice total".
bool mentions_rolls(std::string_view heading);
/// The same, or "Score", "Up to", "#" and the like, or no heading at all.
bool may_head_rolls(std::string_view heading);
/// "Weight", which is a weight even beside a column of numbers that could be rolls.
bool says_weight(std::string_view heading);
/// That, or "Chance", "Copies" and the like.
bool heads_weights(std::string_view heading);
/// "Night chance", but also "Chance to hit".
bool mentions_chances(std::string_view heading);
/// The same, or "Winter weight".
bool mentions_weights(std::string_view heading);
/// "Card", "Card drawn" or "Suit".
bool heads_cards(std::string_view heading);
bool heads_costs(std::string_view heading);
/// Such as "Qty", which is as often a result.
bool may_head_weights(std::string_view heading);
/// The label of a line of sums.
bool says_total(std::string_view cell);
/// "GM only" or "Ambushes (GM only)" at the top of a bare list, where any other line would be a row.
bool heads_secret_list(std::string_view line);
/// The first is its title, and the rest are its help.
void add_title_line(ImportedTable& table, std::string_view line);
/// A line under the rows is help, which the players may read, unless it has a mark.
void add_footnote(ImportedTable& table, std::string_view line);
/// "*Elite units reroll", or "Source: ...".
bool is_footnote(std::string_view line);
/// "Min" and "Max", or "From" and "To".
bool head_both_ends(std::string_view first, std::string_view second);
/// It says no more than "this column holds the results".
bool is_generic_heading(std::string_view heading);

/// The dice that a heading or a title names. Throws an UnplacedError if "dice:" is followed by what Murphy cannot roll.
std::string dice_named_in(std::string_view heading);
/// "d2;d3" for "d2 \ d3", "d2/d3" or "d2, then d3".
std::optional<std::string> two_dice_in(std::string_view heading);

}  // namespace murphy
