#pragma once

#include "murphy/engine/roster.hpp"

namespace murphy {

/// Units as a pack's steps see them. Steps ask for them often, and each play of a batch starts from the same roster, so
/// each unit's record is kept until it changes, and lists are kept for the first roster that was seen and for the
/// latest.
class UnitRecords {
 public:
  struct InPlay {
    std::string side;
    std::string group;
    UnitIds ids;
    Value records;
  };

  List of(const Roster& roster, const UnitIds& ids);
  /// As `Roster::in_play`, but with no records if there is no such side. It is good until the next call.
  const InPlay& in_play(const Roster& roster, const UnitRules& rules, std::string_view side, std::string_view group);

 private:
  std::vector<std::pair<std::shared_ptr<const Unit>, Value>> records_;
  std::uint64_t first_revision_ = 0;
  std::vector<InPlay> first_lists_;
  std::uint64_t latest_revision_ = 0;
  std::vector<InPlay> latest_lists_;
};

}  // namespace murphy
