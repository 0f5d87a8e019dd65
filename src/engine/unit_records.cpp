#include "unit_records.hpp"

namespace murphy {

List UnitRecords::of(const Roster& roster, const UnitIds& ids) {
  if (records_.size() < roster.all().size()) records_.resize(roster.all().size());
  List list;
  list.reserve(ids.size());
  for (const UnitId id : ids) {
    auto& [unit, record] = records_[id];
    // What is known of a hidden unit depends on the viewer too.
    if (unit.get() != &roster[id] || unit->is_hidden) {
      record = roster.record_of(id);
      unit = roster.held(id);
    }
    list.push_back(record);
  }
  return list;
}

const UnitRecords::InPlay& UnitRecords::in_play(const Roster& roster, const UnitRules& rules, std::string_view side,
                                                std::string_view group) {
  constexpr std::size_t most_kept = 64;
  if (first_revision_ == 0) first_revision_ = roster.revision();
  const bool is_first = roster.revision() == first_revision_;
  if (!is_first && std::exchange(latest_revision_, roster.revision()) != roster.revision()) latest_lists_.clear();
  std::vector<InPlay>& lists = is_first ? first_lists_ : latest_lists_;
  for (const InPlay& list : lists) {
    if (same_bytes(list.side, side) && same_bytes(list.group, group)) return list;
  }
  InPlay list{std::string(side), std::string(group), {}, {}};
  if (group.empty()) {
    list.ids = roster.in_play(rules, side);
    if (!list.ids.empty() || side.empty() || roster.has_side(side)) list.records = Value(of(roster, list.ids));
  } else if (const InPlay& all = in_play(roster, rules, side, ""); all.records.known()) {
    list.ids = all.ids;
    std::erase_if(list.ids, [&](UnitId id) { return !rules.has_in_group(roster[id], group); });
    list.records = list.ids.size() == all.ids.size() ? all.records : Value(of(roster, list.ids));
  }
  if (lists.size() >= most_kept) lists.clear();
  return lists.emplace_back(std::move(list));
}

}  // namespace murphy
