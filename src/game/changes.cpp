#include "murphy/game/changes.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace murphy {
namespace {

bool are_same(const Json& a, const Json& b) {
  const auto same_member = [](const Json& x, const Json& y) { return x.key == y.key && are_same(x, y); };
  return a.kind == b.kind && a.number == b.number && a.text == b.text &&
         std::ranges::equal(a.items, b.items, same_member);
}

/// By which an item is known again: its key, its id, its own value, or else its place.
std::string identity_of(const Json& holder, std::size_t place) {
  const Json& item = holder.items[place];
  if (holder.is(Json::Kind::object)) return item.key;
  const Json* id = item.is(Json::Kind::object) ? item.find("id") : nullptr;
  if (id != nullptr || item.items.empty())
    return id != nullptr ? phrase("id {} {}", id->number, id->text) : phrase("is {} {}", item.number, item.text);
  return std::to_string(place);
}

class StepWriter {
 public:
  void pass(std::int64_t items) {
    const bool goes_on = !steps_.items.empty() && steps_.items.back().is(Json::Kind::number) &&
                         (steps_.items.back().number > 0) == (items > 0);
    if (items != 0) (goes_on ? steps_.items.back() : steps_.items.emplace_back(Json::of_number(0))).number += items;
  }

  void add(const Json& item) { step().put("+", Json::of(Json::Kind::object)).put(item.key, item); }
  void change(Json inside) { step().put("in", std::move(inside)); }

  Json finish() {
    if (!steps_.items.empty() && steps_.items.back().number > 0) steps_.items.pop_back();
    return std::move(steps_);
  }

 private:
  Json& step() { return steps_.items.emplace_back(Json::of(Json::Kind::object)); }

  Json steps_ = Json::of(Json::Kind::array);
};

}  // namespace

Json changes_between(const Json& before, const Json& after) {
  std::unordered_map<std::string, std::deque<std::size_t>> places;
  StepWriter steps;
  std::size_t passed = 0;
  for (std::size_t place = 0; place < after.items.size(); ++place) {
    const Json& item = after.items[place];
    if (passed < before.items.size() && before.items[passed].key == item.key && are_same(before.items[passed], item)) {
      steps.pass(1), ++passed;
      continue;
    }
    for (std::size_t old = places.empty() ? passed : before.items.size(); old < before.items.size(); ++old)
      places[identity_of(before, old)].push_back(old);
    std::deque<std::size_t>& candidates = places[identity_of(after, place)];
    while (!candidates.empty() && candidates.front() < passed) candidates.pop_front();
    if (candidates.empty()) {
      steps.add(item);
      continue;
    }
    steps.pass(static_cast<std::int64_t>(passed) - static_cast<std::int64_t>(candidates.front()));
    const Json& old = before.items[candidates.front()];
    passed = candidates.front() + 1;
    if (are_same(old, item)) {
      steps.pass(1);
    } else if (old.kind == item.kind && !old.items.empty() && !item.items.empty()) {
      steps.change(changes_between(old, item));
    } else {
      steps.pass(-1);
      steps.add(item);
    }
  }
  steps.pass(static_cast<std::int64_t>(passed) - std::ssize(before.items));
  return steps.finish();
}

void apply_changes(const Json& changes, Json& json) {
  const auto require = [](bool fits) {
    return fits ? void() : throw UnplacedError("its changes do not fit the record before it");
  };
  require(changes.is(Json::Kind::array) && (json.is(Json::Kind::array) || json.is(Json::Kind::object)));
  std::vector<Json>& items = json.items;
  std::int64_t at = 0;
  for (const Json& step : changes.items) {
    const std::int64_t left = std::ssize(items) - at;
    if (step.is(Json::Kind::number)) {
      require(-left <= step.number && step.number <= left);
      step.number > 0 ? static_cast<void>(at += step.number)
                      : static_cast<void>(items.erase(items.begin() + at, items.begin() + at - step.number));
    } else if (const Json* item = step.find("+")) {
      require(item->items.size() == 1);
      items.insert(items.begin() + at++, item->items.front());
    } else {
      require(left > 0);
      apply_changes(step.at("in", Json::Kind::array), items[static_cast<std::size_t>(at++)]);
    }
  }
}

}  // namespace murphy
