#pragma once

#include "murphy/base/text.hpp"

namespace murphy {

/// The record of a pool that was thrown.
struct Roll {
  /// What one die came to. A d66, or a die that compounds, takes several faces.
  struct Result {
    std::int64_t value = 0;
    std::vector<std::size_t> positions;  ///< of its faces
    bool kept = true;
  };

  std::string label;
  std::string dice;
  std::vector<std::int64_t> faces;   ///< in the order thrown, so that --dice can repeat them
  Words symbols;                     ///< if there are any, face n shows the nth
  std::vector<std::size_t> dropped;  ///< the positions of faces that were rerolled or not kept
  std::vector<Result> results;       ///< only where the rules asked for each die
  std::int64_t total = 0;
  std::int64_t kept = 0;  ///< how many dice made the total
  bool each = false;      ///< the rules read each die, not the total
  std::string note;       ///< why the total was not used as it stands
  std::string shown;      ///< how the dice are to be read out, if not in the order thrown

  bool typed = false;               ///< a player threw some or all of it
  std::vector<std::size_t> rolled;  ///< then, the positions of any faces that Murphy rolled
  bool called = false;              ///< a player gave only the total
  bool ran_out = false;             ///< it is the first for which there were no typed dice left

  [[nodiscard]] std::string face_text(std::int64_t face) const;
  /// Marks one of the results, and its faces, as not counting.
  void drop(std::size_t result);
  /// Takes in the dice of a later roll. The total is left to the caller.
  void append(const Roll& later);
};

}  // namespace murphy
