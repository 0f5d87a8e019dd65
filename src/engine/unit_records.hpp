#pragma once

#include "murphy/engine/roster.hpp"

namespace murphy {

/// Units as a pack's steps see them. Steps ask for them often, so each record is kept until its unit changes.
class UnitRecords {
 public:
  List of(const Roster& roster, const UnitIds& ids) {
    catch_up(roster);
    List list;
    list.reserve(ids.size());
    for (const UnitId id : ids) {
      if (roster.is_glimpsed(id)) {
        list.push_back(roster.record_of(id));
        continue;
      }
      if (!records_[id].known()) records_[id] = roster.record_of(id);
      list.push_back(records_[id]);
    }
    return list;
  }

 private:
  void catch_up(const Roster& roster) {
    // Copies of a roster share their units until one is changed.
    if (roster.all().data() == last_.all().data()) return;
    records_.resize(roster.all().size());
    for (UnitId id = 0; id < records_.size(); ++id) {
      if (id >= last_.all().size() || last_[id] != roster[id]) records_[id] = {};
    }
    last_ = roster;
  }

  Roster last_;
  List records_;
};

}  // namespace murphy
