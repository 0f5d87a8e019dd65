#pragma once

#include "murphy/app/library.hpp"
#include "murphy/app/request.hpp"
#include "murphy/chance/typed.hpp"
#include "murphy/engine/narrator.hpp"

namespace murphy {

/// Where the luck of a batch comes from. Nothing is locked, so `asker` may wait for a person.
struct Luck {
  std::int64_t seed = 0;
  Typed typed;
  std::function<std::string(const Question&, std::span<const Event> so_far)> asker;
  Viewer reader = Viewer::referee();  ///< if units are hidden from him, the events are as he is told them
};

/// Runs of one request that save nothing, all from one generator. The library must outlive it.
class Batch {
 public:
  Batch(const RollOf& request, Library& library, Luck luck, Detail detail);
  Batch(const OneOff& request, Library& library, Luck luck, Detail detail);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// Its rolls are then made as they would be in that saved game, which they leave as it is.
  void use_game(const Pack& pack, State state);
  /// True once one of them would have started or changed something there.
  [[nodiscard]] bool has_lost_changes() const;

  /// Rolls a number of runs. Unless dice are typed it has a generator of its own, so that the runs are those that a
  /// fixed number would give.
  std::int64_t roll_count(const Formula& dice);
  /// The events of one more run. They last until the next.
  std::span<const Event> run();
  /// Rolls something that the request did not list, with the request's options.
  std::span<const Event> roll(const std::string& what);

  /// True if each run is one total of dice.
  [[nodiscard]] bool gives_totals() const;
  /// Then this makes as many runs as there are places, with the same dice as `run` and no events. If one
  /// throws, `totals` is cut down to those before it.
  void run_totals(std::span<std::int64_t>& totals);

  /// How many different throws such a run can have, if they are few and none is typed. Otherwise 0.
  [[nodiscard]] std::size_t throws() const;
  /// Which of them the next run will have. Two runs with the same throw have the same events.
  [[nodiscard]] std::size_t next_throw() const;

  /// Throws if a typed die or card was left over, or an option did nothing.
  void finish() const;

 private:
  class Runs;

  std::unique_ptr<Runs> runs_;
};

}  // namespace murphy
