#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "murphy/base/json.hpp"
#include "murphy/pack/pack.hpp"

namespace murphy {

/// A pack that has been read but not checked. Its offsets are into `source`, which need not be JSON.
struct Draft {
  Source source;
  Json json;
  Faults faults;
  /// Set for a table file, with one for each table. There a fault stops its own table and no other.
  std::optional<std::vector<Reading>> readings;
  bool is_of_game = false;  ///< as `load_rules` takes it
};

/// Unless one of them has a better way out, the last of a table file's faults points to the cells as they were found.
void end_with_export(Faults& faults, const Source& file);

/// Throws an Error for bad JSON.
Draft read_json_draft(Source source);

/// Checks all that can be known without rolling, and throws one Error with every fault. Gaps and overlaps are left to
/// whoever rolls or reviews a table.
Pack load_pack(const Draft& draft);

Pack load_pack(Source json);

/// The same for the rules of a game, whose files have each been checked. A house rule may have taken the place of the
/// only row with some effect or field, so steps may name those that there are not.
Pack load_rules(Source json);

}  // namespace murphy
