#pragma once

#include <unordered_set>

#include "explorer.hpp"
#include "footprint.hpp"
#include "frontier.hpp"
#include "murphy/engine/interpreter.hpp"
#include "outcomes.hpp"

namespace murphy {

/// Drives the interpreter through every answer that chance can give, from one position to where its runs end.
class Solver {
 public:
  struct Ends {
    std::vector<World> worlds;
    Share cut_off;  ///< what could have gone on for ever
  };

  /// `value` names the one that is to be observed, if any is.
  Solver(const Pack& pack, const Play& play, const TableOptions& tables, std::optional<std::string> value,
         Budget& budget);

  /// The ends have no positions: they differ only in what they have observed.
  Ends solve();
  [[nodiscard]] const EventOutcomes& outcomes() const { return outcomes_; }

 private:
  class Stretch;

  /// What is known of the steps that are left in a list, from one place in it.
  struct Rest {
    std::optional<Footprint> footprint;  ///< missing where sharing the work is impossible, or has not paid
    /// By the key of the isolated position. It is empty the first time, as there may never be a second.
    std::unordered_map<std::string, std::optional<Ends>> ends;
  };

  /// Follows a position until its agenda is down to `floor`, after at least one task.
  Ends follow(Position start, std::size_t floor, bool keep_positions);

  // Three ways of taking a world on, each of which passes what comes of it to the stretch.
  void branch(World& world, Stretch& stretch);
  void go_round(World& world, Stretch& stretch);
  /// False if the work cannot be shared with another world's.
  bool share_work(World& world, Stretch& stretch);

  /// Does tasks up to the next that is known to ask for luck, where worlds are worth merging.
  void run_on(std::size_t floor);

  const Pack* pack_;
  const Play* play_;
  TableFlow table_flow_;
  std::optional<std::string> value_;
  Budget* budget_;
  Explorer explorer_;
  Events events_;
  Interpreter interpreter_;
  EventOutcomes outcomes_;

  std::unordered_set<const void*> asking_tasks_;
  std::vector<const void*> newly_asking_;  // kept apart until a world is done, so that each replay stops alike
  std::map<const Step*, Rest> rests_;
  std::vector<const Steps*> being_shared_;
  std::unordered_map<std::string, Ends> rounds_;  // of "while" loops, by the key of the position at their head
};

}  // namespace murphy
