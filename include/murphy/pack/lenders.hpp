#pragma once

#include <map>
#include <string>

#include "murphy/base/json.hpp"

namespace murphy {

/// Finds the row that a "same_as" or a "looks_like" names, in the JSON of a pack that need not be sound.
class Lenders {
 public:
  explicit Lenders(const Json& pack) : pack_(&pack) {}

  /// `link` is ID or TABLE:ID, and stands in a row of `table`. Null if there is no such row.
  const Json* find(std::string_view link, const Json& table);

 private:
  const Json* pack_;
  std::map<const Json*, std::map<std::string, const Json*>> rows_;  // of each table that has been asked, by id
};

/// Null if there is no table or deck of that name.
const Json* table_json_in(const Json& pack, std::string_view name);

}  // namespace murphy
