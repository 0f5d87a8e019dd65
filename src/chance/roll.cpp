#include "murphy/chance/roll.hpp"

#include <algorithm>

namespace murphy {

std::string Roll::face_text(std::int64_t face) const {
  return symbols.empty() ? std::to_string(face) : symbols.at(static_cast<std::size_t>(face - 1));
}

void Roll::drop(std::size_t result) {
  results[result].kept = false;
  for (const std::size_t face : results[result].positions)
    dropped.insert(std::ranges::upper_bound(dropped, face), face);
  --kept;
}

void Roll::append(const Roll& later) {
  const std::size_t start = faces.size();
  for (std::size_t face = 0; later.typed && !typed && face < start; ++face) rolled.push_back(face);
  typed = typed || later.typed;
  for (std::size_t face = 0; typed && face < later.faces.size(); ++face) {
    if (!later.typed || std::ranges::binary_search(later.rolled, face)) rolled.push_back(start + face);
  }
  for (const std::size_t face : later.dropped) dropped.push_back(start + face);
  for (Result result : later.results) {
    for (std::size_t& face : result.positions) face += start;
    results.push_back(std::move(result));
  }
  faces.insert(faces.end(), later.faces.begin(), later.faces.end());
  kept += later.kept;
  ran_out = ran_out || later.ran_out;
}

}  // namespace murphy
