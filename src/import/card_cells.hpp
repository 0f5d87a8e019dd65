#pragma once

#include "murphy/base/text.hpp"

/// The cells of a column of cards.
namespace murphy {

/// True of "KS" and of "2C, 2D".
bool lists_playing_cards(const std::string& cell);
/// Playing cards may have commas between them, and other names have semicolons.
Words cards_in(const std::string& cell);
/// Each card of "K", "2-10", "Hearts", "Red queen", "Ace of spades", "Face cards" or "Joker", or of a list of such.
/// None if the cell has anything else in it.
Words playing_cards_in(std::string_view cell);

}  // namespace murphy
