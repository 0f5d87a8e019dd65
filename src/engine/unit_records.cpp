#include "unit_records.hpp"

namespace murphy {

void UnitRecords::note_first(const Roster& roster) {
  if (!first_.empty()) return;
  first_ = roster;
  first_records_.resize(roster.all().size());
}

List UnitRecords::of(const Roster& roster, const UnitIds& ids) {
  note_first(roster);
  List list;
  list.reserve(ids.size());
  for (const UnitId id : ids) {
    const bool is_as_at_first = roster.revision() == first_.revision() ||
                                (id < first_records_.size() && !roster[id].is_hidden && roster[id] == first_[id]);
    if (is_as_at_first && !first_records_[id].known()) first_records_[id] = first_.record_of(id);
    list.push_back(is_as_at_first ? first_records_[id] : roster.record_of(id));
  }
  return list;
}

const UnitRecords::InPlay& UnitRecords::in_play(const Roster& roster, const UnitRules& rules, std::string_view side,
                                                std::string_view group) {
  constexpr std::size_t most_kept = 64;
  note_first(roster);
  const bool is_first = roster.revision() == first_.revision();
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
    List records;
    records.reserve(all.ids.size());
    list.ids.reserve(all.ids.size());
    for (std::size_t i = 0; i < all.ids.size(); ++i) {
      if (!rules.has_in_group(roster[all.ids[i]], group)) continue;
      list.ids.push_back(all.ids[i]);
      records.push_back(all.records.list()[i]);
    }
    list.records = Value(std::move(records));
  }
  if (lists.size() >= most_kept) lists.clear();
  return lists.emplace_back(std::move(list));
}

}  // namespace murphy
