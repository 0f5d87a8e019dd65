#pragma once

#include "budget.hpp"
#include "murphy/engine/interpreter.hpp"

namespace murphy {

/// What the words of a slice say where a hole has been left out.
inline constexpr std::string_view left_out = "\x1F";

/// A copy of a pack, cut down to what can decide the outcomes of one play, or else one of its events' values. The
/// ordinary interpreter runs it, and it gives each outcome with the same chance as the whole pack does, but through far
/// fewer different positions:
///
/// - Steps, holes in texts and arguments are gone unless an outcome or a refusal may depend on them.
/// - Local names are forgotten once they will not be read again.
/// - Dice whose order is never read are sorted.
/// - Cards of one row have one name, unless something reads or names them.
/// - Units that answer to the same nouns are alike, unless a step reads them.
///
/// A slice for trials does only the first of these, and also keeps whatever throws dice or draws cards. So a seed gives
/// the same outcomes in it as in the whole pack.
struct Slice {
  enum class For : std::uint8_t { exact_odds, trials };

  Slice(const Pack& whole, const Play& whole_play, const std::optional<std::string>& value, Budget& budget, For use);
  Slice(const Slice&) = delete;
  Slice& operator=(const Slice&) = delete;

  Pack pack;
  Action action;
  Play play;
};

/// A slice has none of the words that decide no outcome, so it cannot meet a mistake in them. This plays the whole
/// pack, with a fixed seed, to meet what a referee soon would.
void rehearse(const Pack& pack, const Play& play, const TableOptions& tables);

}  // namespace murphy
