#include "solver.hpp"

#include <algorithm>

#include "murphy/base/overloaded.hpp"

namespace murphy {
namespace {

/// The same for two tasks that are the same piece of the rules.
const void* identity_of(const Task& task, const Pack& pack) {
  return std::visit(
      Overloaded{
          [](const task::NextStep& next) -> const void* {
            return next.next < next.steps->size() ? &(*next.steps)[next.next] : nullptr;
          },
          [](const task::Iterate& loop) -> const void* { return &loop.step->loop; },
          [](const task::Perform& perform) -> const void* { return &perform.step->who; },
          [&](const task::Enter& enter) -> const void* { return &pack.table(enter.visit.table).rows[enter.visit.row]; },
          [&](const task::Speak& speak) -> const void* {
            return &pack.table(speak.visit.table).rows[speak.visit.row].say;
          },
          [&](const task::RollFor& roll) -> const void* { return &pack.table(roll.table).when; },
          [&](const task::Fire& /*fire*/) -> const void* { return &pack.effects; },
          [&](const task::PickByDice& /*picks*/) -> const void* { return &pack.units; },
          [](const auto&) -> const void* { return nullptr; },
      },
      task);
}

/// The loop, if the run is about to test the condition of a "while".
const Step* while_at_head(const Position& position) {
  const auto* loop = std::get_if<task::Iterate>(&position.agenda.back());
  return loop != nullptr && loop->step->loop->kind == Loop::Kind::as_long_as ? loop->step : nullptr;
}

bool recurses(const Position& position) {
  return !position.frames.empty() &&
         std::ranges::count(position.frames, position.frames.back().owner, &Frame::owner) > 1;
}

/// True inside a loop or a routine.
bool may_come_again(const Position& position) {
  return position.frames.back().routine != nullptr || std::ranges::any_of(position.agenda, [](const Task& task) {
           return std::holds_alternative<task::Iterate>(task);
         });
}

bool is_as_deep_as_can_be(const Position& position) {
  return limits::run_nesting.exceeded_by(position.frames.size() + 1);
}

World continued(const World& world, Position position, const World& end) {
  return {std::move(position), end.observed.known() ? end.observed : world.observed, world.share.then(end.share)};
}

}  // namespace

/// The worlds of one call of `follow`.
class Solver::Stretch {
 public:
  Stretch(std::size_t lowest, bool keep_positions, Budget& budget)
      : floor(lowest), keep_positions_(keep_positions), budget_(&budget) {}

  void add(World world) {
    if (world.position.agenda.size() > floor) return frontier.add(std::move(world), *budget_);
    if (!keep_positions_) world.position = {};
    ended_.add(std::move(world), *budget_);
  }

  void cut_off(Share share) {
    if (!share.chance().is_zero()) cut_.add(std::move(share));
  }

  [[nodiscard]] bool is_negligible(const Fraction& chance) const { return (so_far_.chance() * chance).is_negligible(); }

  /// When all runs have come to one position, what follows is independent of what they saw on the way. That is set
  /// aside, so that each round of a long action starts with nothing to carry.
  void start_stage(Share& share) {
    bank();
    so_far_ = so_far_.then(std::exchange(share, Share::all()));
    so_far_.reduce();
    budget_->spend(20 * so_far_.cost());
  }

  Ends ends() {
    bank();
    return {banked_.take(), std::move(banked_cut_)};
  }

  std::size_t floor;
  Frontier frontier;
  std::map<const Step*, std::int64_t> waves;  ///< how often worlds have come to the head of each "while"

 private:
  void bank() {
    for (World& world : ended_.take()) {
      world.share = so_far_.then(world.share);
      banked_.add(std::move(world), *budget_);
    }
    if (!cut_.chance().is_zero()) banked_cut_.add(so_far_.then(std::exchange(cut_, {})));
  }

  bool keep_positions_;
  Budget* budget_;
  Share so_far_ = Share::all();  // up to the start of this stage
  Worlds ended_;
  Share cut_;
  Worlds banked_;
  Share banked_cut_;
};

Solver::Solver(const Pack& pack, const Play& play, const TableOptions& tables, std::optional<std::string> value,
               Budget& budget)
    : pack_(&pack),
      play_(&play),
      table_flow_(pack, play),
      value_(std::move(value)),
      budget_(&budget),
      explorer_(budget),
      interpreter_(pack, explorer_, events_, tables, Detail::outcomes) {}

Solver::Ends Solver::solve() {
  interpreter_.begin(*play_);
  return follow(std::move(interpreter_.position()), 0, false);
}

Solver::Ends Solver::follow(Position start, std::size_t floor, bool keep_positions) {
  // A loop is not cut short before this many rounds, so that one which must end is exact to its rarest run.
  constexpr std::int64_t waves_before_cutting = 128;
  Stretch stretch(floor, keep_positions, *budget_);
  World first{std::move(start), {}, Share::all()};
  branch(first, stretch);
  while (!stretch.frontier.empty()) {
    std::vector<World> worlds = stretch.frontier.take_earliest();
    if (worlds.size() == 1 && stretch.frontier.empty() && worlds.front().share.has_seen_any())
      stretch.start_stage(worlds.front().share);
    budget_->expect(static_cast<double>(worlds.size()) * 10'000);
    const Step* loop = while_at_head(worlds.front().position);
    bool all_cut = false;
    if (loop != nullptr && ++stretch.waves[loop] > waves_before_cutting) {
      Fraction chance;
      for (const World& world : worlds) chance += world.share.chance();
      all_cut = stretch.is_negligible(chance);
    }
    for (World& world : worlds) {
      const Position& at = world.position;
      if (all_cut || (recurses(at) && (is_as_deep_as_can_be(at) || stretch.is_negligible(world.share.chance())))) {
        stretch.cut_off(std::move(world.share));
      } else if (while_at_head(at) != nullptr) {
        go_round(world, stretch);
      } else if (!share_work(world, stretch)) {
        branch(world, stretch);
      }
    }
  }
  return stretch.ends();
}

void Solver::run_on(std::size_t floor) {
  constexpr double cost_of_a_task = 300;
  const Position& at = interpreter_.position();
  const void* task = identity_of(at.agenda.back(), *pack_);
  for (int asking = 0; asking < 2;) {
    budget_->spend(cost_of_a_task);
    const std::int64_t questions = explorer_.open_questions();
    interpreter_.advance();
    if (explorer_.open_questions() > questions) {
      ++asking;
      if (task != nullptr && !asking_tasks_.contains(task) && std::ranges::count(newly_asking_, task) == 0)
        newly_asking_.push_back(task);
    }
    if (at.agenda.size() <= floor || while_at_head(at) != nullptr || is_as_deep_as_can_be(at)) return;
    task = identity_of(at.agenda.back(), *pack_);
    if (asking_tasks_.contains(task) || std::holds_alternative<task::PlayAgain>(at.agenda.back())) return;
  }
}

void Solver::branch(World& world, Stretch& stretch) {
  Fraction followed;
  const auto work = [&] {
    events_.clear();
    interpreter_.resume(world.position);
    run_on(stretch.floor);
  };
  explorer_.explore(work, [&](const Fraction& chance) {
    followed += chance;
    World next{std::move(interpreter_.position()), world.observed, world.share.times(chance)};
    for (const Event& event : events_.all()) {
      if (!value_ && !event.outcome.empty()) next.share.see(outcomes_.number_of(event));
      if (const Value* value = value_ ? find_in(event.values, *value_) : nullptr) next.observed = *value;
    }
    stretch.add(std::move(next));
  });
  if (!followed.is_one()) stretch.cut_off(world.share.times(followed.complement()));
  asking_tasks_.insert(newly_asking_.begin(), newly_asking_.end());
  newly_asking_.clear();
}

void Solver::go_round(World& world, Stretch& stretch) {
  const std::string key = world.position.key();
  auto known = rounds_.find(key);
  if (known == rounds_.end()) {
    Ends ends = follow(world.position, world.position.agenda.size(), true);
    // A round that changes nothing is simply played again, so it is taken out and the other ends share its chance.
    // What it observed does not count as a change, if every end observes something later.
    const bool all_observe = std::ranges::all_of(ends.worlds, [](const World& end) { return end.observed.known(); });
    Share again;
    std::erase_if(ends.worlds, [&](const World& end) {
      const bool is_again = (all_observe || !end.observed.known()) && end.position.key() == key;
      if (is_again) again.add(end.share);
      return is_again;
    });
    if (!again.chance().is_zero()) {
      if (again.chance().is_one())
        fail_at(pack_->source, while_at_head(world.position)->offset,
                "this loop can come to a point from which it never ends");
      const Share rounds = again.repeated();
      for (World& end : ends.worlds) (end.share = rounds.then(end.share)).reduce();
      ends.cut_off = rounds.then(ends.cut_off);
    }
    known = rounds_.emplace(key, std::move(ends)).first;
  }
  for (const World& end : known->second.worlds) stretch.add(continued(world, end.position, end));
  stretch.cut_off(world.share.then(known->second.cut_off));
}

bool Solver::share_work(World& world, Stretch& stretch) {
  // Many ends would be followed apart for each world, where going step by step would merge them.
  constexpr std::size_t most_ends = 32;
  const auto* next = std::get_if<task::NextStep>(&world.position.agenda.back());
  if (next == nullptr || next->next == next->steps->size() || std::ranges::count(being_shared_, next->steps) > 0)
    return false;
  if (!may_come_again(world.position)) return false;
  const auto steps = std::span(*next->steps).subspan(next->next);
  const auto [entry, is_new] = rests_.try_emplace(steps.data());
  Rest& rest = entry->second;
  if (is_new) rest.footprint = Footprint::of(steps, *pack_, table_flow_);
  if (!rest.footprint) return false;

  Position isolated = rest.footprint->isolate(world.position);
  const auto [known, is_first] = rest.ends.try_emplace(isolated.key());
  budget_->spend(1'000 + (5 * static_cast<double>(known->first.size())));
  if (is_first) return false;
  std::optional<Ends>& ends = known->second;
  if (!ends) {
    being_shared_.push_back(next->steps);
    ends = follow(std::move(isolated), 0, true);
    being_shared_.pop_back();
    for (World& end : ends->worlds) end.share.reduce();
  }
  for (const World& end : ends->worlds)
    stretch.add(continued(world, rest.footprint->rejoin(world.position, end.position), end));
  stretch.cut_off(world.share.then(ends->cut_off));
  if (ends->worlds.size() > most_ends) rest = {};
  return true;
}

}  // namespace murphy
