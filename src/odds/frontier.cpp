#include "frontier.hpp"

#include <algorithm>

#include "murphy/base/json_writer.hpp"
#include "murphy/base/overloaded.hpp"

namespace murphy {
namespace {

std::pair<std::size_t, std::int64_t> progress_of(const Task& task) {
  using Mark = std::pair<std::size_t, std::int64_t>;
  static constexpr std::int64_t begun = Range::open_high;
  return std::visit(Overloaded{
                        [](const task::NextStep& next) {
                          return Mark{next.next < next.steps->size() ? (*next.steps)[next.next].offset : 0,
                                      Range::open_low + static_cast<std::int64_t>(next.next)};
                        },
                        [](const task::Iterate& loop) { return Mark{loop.step->offset, -loop.left()}; },
                        [](const task::Perform& perform) { return Mark{perform.step->offset, begun}; },
                        [](const task::PlayAgain& again) { return Mark{0, -again.left}; },
                        // The rest take the place of a step that has begun.
                        [](const auto&) { return Mark{std::string::npos, begun}; },
                    },
                    task);
}

}  // namespace

void Worlds::add(World world, Budget& budget) {
  constexpr double cost_of_a_world = 1'500;
  std::string key = world.position.key();
  if (world.observed.known()) JsonWriter(key).value(world.observed);
  budget.spend(cost_of_a_world + (5 * static_cast<double>(key.size())) + world.share.cost());
  const auto [entry, is_new] = by_key_.try_emplace(std::move(key), worlds_.size());
  if (is_new) {
    worlds_.push_back(std::move(world));
  } else {
    worlds_[entry->second].share.add(std::move(world.share));
  }
}

std::vector<World> Worlds::take() {
  by_key_.clear();
  return std::exchange(worlds_, {});
}

bool Frontier::IsEarlier::operator()(const Stage& a, const Stage& b) const {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  // With one more task on top, a run is inside something that the other has finished.
  return in_a == a.end() || in_b == b.end() ? a.size() > b.size() : *in_a < *in_b;
}

void Frontier::add(World world, Budget& budget) {
  Stage stage;
  stage.reserve(world.position.agenda.size());
  for (const Task& task : world.position.agenda) stage.push_back(progress_of(task));
  by_stage_[std::move(stage)].add(std::move(world), budget);
}

std::vector<World> Frontier::take_earliest() {
  return by_stage_.extract(by_stage_.begin()).mapped().take();
}

}  // namespace murphy
