#pragma once

#include <map>
#include <set>

#include "murphy/engine/position.hpp"
#include "table_flow.hpp"

namespace murphy {

/// The names that some steps use, with those of the routines that they call. What such steps do depends on nothing
/// else, so it can be worked out once and used for every run that agrees on these names. A round of a battle depends
/// on how many dice each side throws, and only takes losses off the armies, whatever their sizes.
class Footprint {
 public:
  /// Nothing if the steps roll tables, touch cards or effects, or call themselves.
  static std::optional<Footprint> of(std::span<const Step> steps, const Pack& pack, const TableFlow& flow);

  /// The position with only its next task, and with a zero for each value that the steps at most add a number to.
  [[nodiscard]] Position isolate(const Position& whole) const;
  /// Where the whole run is, given where the isolated one ended.
  [[nodiscard]] Position rejoin(const Position& whole, const Position& isolated) const;

 private:
  class Finder;

  [[nodiscard]] bool sets_aside(const std::string& name, const Value& value) const;
  void put_back(const Record& whole, Record& isolated) const;

  std::set<std::string, std::less<>> used_;
  std::set<std::string, std::less<>> added_to_;
};

}  // namespace murphy
