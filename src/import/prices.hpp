#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace murphy {

/// A line of an army list, cut at its points.
struct Priced {
  std::string_view name;
  std::int64_t points = 0;
  std::string_view rest;
  bool is_bare = false;   ///< "(80)", with no word to say that it is points
  bool is_limit = false;  ///< "440/1500 pts", which only a whole list has
  bool is_extra = false;  ///< "+15 pts", which only an upgrade has
};

/// Reads "Name (80 points)", "Name [4 PL, 1,080pts]: more", "Name - 80 pts", "Name (80)" and "Name (Book page 3) 80".
std::optional<Priced> priced(std::string_view line);

}  // namespace murphy
