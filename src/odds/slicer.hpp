#pragma once

#include <deque>
#include <map>
#include <set>

#include "live_names.hpp"
#include "slice.hpp"
#include "table_flow.hpp"

namespace murphy {

/// Builds a Slice. It goes through each list of steps backward, with the names that are read further on, and copies
/// what matters. Every expression that it copies passes through `keep`, which notes what that reads, so the copy cannot
/// read anything that was left out.
///
/// What one routine or table needs is often found after another has been copied, so it makes pass after pass until one
/// finds nothing new. A pass can only add to what is needed, so the passes must end.
class Slicer {
 public:
  Slicer(const Pack& whole, Slice& slice, std::optional<std::string> value, Budget& budget, Slice::For use);

  void cut(const Action& action, bool with_start);

 private:
  using Verb = decltype(Step::verb);

  struct RoutineFacts {
    LiveNames given;       ///< what its callers read of the names that it gives
    LiveNames taken;       ///< what it reads of its arguments
    bool matters = false;  ///< even to a caller that reads nothing of what it gives
    bool refuses = false;
  };

  struct TableFacts {
    // What is asked of it.
    bool said = false;
    bool title_read = false;
    bool text_read = false;
    bool card_read = false;
    std::set<std::string> named_cards;
    // What it does.
    bool acts = false;  ///< however it is rolled
    bool acts_if_said = false;
    bool refuses = false;
  };

  struct LoopFacts {
    LiveNames next_time;  ///< what the next time round reads
    bool matters = false;
  };

  // slice.cpp: the passes, and the routines, tables and effects that each one reaches.
  void make_pass(const Action& action, bool with_start);
  void learn(bool& fact, bool value = true);
  void learn(std::set<std::string>& facts, const std::string& fact) {
    found_more_ = facts.insert(fact).second || found_more_;
  }
  RoutineFacts& reach_routine(std::size_t index);
  TableFacts& reach_table(TableId id);
  void cut_routine(std::size_t index);
  /// True if any step would be left of it, were nothing read of what it gives.
  bool does_more_than_give(const Routine& routine);
  void cut_table(TableId id, LiveNames& live);
  Row cut_row(const Table& table, const Row& row, TableFacts& facts, LiveNames& live);
  void cut_handlers();
  void cut_picks();
  void merge_cards();

  // slice_reads.cpp: expressions and texts.
  void note_reads(const Expr& expr, LiveNames& live, bool in_any_order = false);
  void note_call(const Expr& call, LiveNames& live);
  /// Keeps the value that is asked about, if an event has it. True if the event matters for that value.
  bool keep_value(verb::Say& say, LiveNames& live);
  void note_name(const std::string& name, const std::string& field, LiveNames& live);
  const Expr& keep(const Expr& expr, LiveNames& live);
  Rare<Expr> keep(const Rare<Expr>& expr, LiveNames& live);
  const Template& keep(const Template& text, LiveNames& live);
  /// Keeps a text if it is read or does more than give words. Otherwise its holes are left out.
  Template keep_if(bool is_read, const Template& text, LiveNames& live);
  /// True if filling it in may draw a card that matters, or refuse, or throw dice that are to be kept.
  bool acts(const Template& text);
  /// True if dice are to be kept, and this may throw some.
  [[nodiscard]] bool throws(const Expr& expr) const;
  /// The same, for the parts of a step that `visit` lists.
  bool throws(const Step& step, void (*visit)(const Step&, const PartVisitor&));
  [[nodiscard]] std::vector<TableId> tables_given_by(const Expr& expr) const;
  [[nodiscard]] bool is_read(const Path& path, const LiveNames& live, const std::string& field = "") const;
  /// Notes a write, and the reads of its keys.
  const Path& keep(const Path& path, LiveNames& live, bool overwrites);

  // slice_rules.cpp: event tables.
  /// Notes that the table is rolled and said.
  bool rolling_matters(TableId id);
  void note_target(const Target& target, LiveNames& live);
  /// True if a step reads that field of a unit, or a noun could match it.
  [[nodiscard]] bool is_read(const std::string& field) const;
  /// True if anything is left of it that matters.
  bool cut_rule(std::size_t index, LiveNames& live);
  /// Leaves out only holes in its words.
  void keep_rule(std::size_t index, LiveNames& live);
  std::optional<Verb> cut(const verb::Due& due, LiveNames& live);
  /// Makes alike what nothing that was kept can tell apart.
  void blur();

  // slice_steps.cpp: steps. Each takes the names that are read after it, and leaves those that are read from before it.
  Steps cut(const Steps& steps, LiveNames& live);
  /// Leaves the step's condition to the caller.
  std::optional<Step> cut(const Step& step, LiveNames& live);
  Verb keep_verb(const Step& step, LiveNames& live);
  std::optional<Verb> cut(const verb::Block& block, LiveNames& live);
  std::optional<Verb> cut(const verb::Cases& cases, LiveNames& live);
  std::optional<Verb> cut(const verb::Set& set, LiveNames& live);
  std::optional<Verb> cut(const verb::Add& add, LiveNames& live);
  std::optional<Verb> cut(const verb::Table& roll, LiveNames& live);
  std::optional<Verb> cut(const verb::Deal& deal, LiveNames& live);
  std::optional<Verb> cut(const verb::MoveCard& move, LiveNames& live);
  std::optional<Verb> cut(const verb::Call& call, LiveNames& live);
  std::optional<Verb> cut(const verb::Ask& ask, LiveNames& live);
  std::optional<Verb> cut(const verb::Say& say, LiveNames& live);
  std::optional<Verb> cut(const verb::Start& start, LiveNames& live);
  void cut_units(std::size_t effect, LiveNames& live);
  std::optional<Verb> cut(const verb::End& end, LiveNames& live);
  std::optional<Verb> cut(const verb::Repeat& repeat, LiveNames& live);
  std::optional<Verb> cut(const verb::Refuse& refuse, LiveNames& live);
  std::optional<Verb> cut(const verb::NextTurn& next, LiveNames& live);
  std::optional<Verb> cut(const verb::Join& join, LiveNames& live);
  std::optional<Verb> cut(const verb::Update& update, LiveNames& live);
  std::optional<Verb> cut(const verb::Lose& lose, LiveNames& live);
  std::optional<Verb> cut(const verb::Offer& offer, LiveNames& live);
  static std::optional<Verb> cut(const verb::Forget& /*forget*/, LiveNames& /*live*/) { return std::nullopt; }

  const Pack* whole_;
  Slice* slice_;
  std::optional<std::string> value_;
  bool value_from_routine_ = false;  ///< then every event matters, as a routine's values go to the next one
  bool in_routine_with_value_ = false;
  Budget* budget_;
  bool keeps_dice_;
  TableFlow table_flow_;
  std::set<std::string, std::less<>> saved_names_;

  // What has been found so far.
  std::set<std::string, std::less<>> saved_read_;
  bool turn_read_ = false;
  bool piles_read_ = false;
  bool discards_read_ = false;
  bool effects_read_ = false;
  bool units_read_ = false;
  bool aims_matter_ = false;    ///< a target that was kept falls on units
  bool timers_matter_ = false;  ///< a row that was kept waits or lasts
  std::set<std::string> nouns_read_;
  std::set<std::string> fields_read_;  // by their keys: those that a target or a change tests
  std::set<std::string> groups_read_;
  std::deque<bool> rules_matter_;  // by effect rule: those of rows, and those whose picks matter
  bool handlers_run_ = false;
  bool handlers_matter_ = false;
  /// Effects with equal words are counted as one, so their words matter to a step that picks out one effect.
  bool effects_told_apart_ = false;
  bool events_word_effects_ = false;  ///< such an effect takes the words of the last event, whichever that was
  std::vector<RoutineFacts> routines_;
  std::vector<TableFacts> tables_;
  std::vector<LiveNames> handlers_read_;  // by effect rule
  std::map<const void*, LoopFacts> loops_;
  std::map<const void*, LoopFacts> loops_with_no_gifts_;

  // Of this pass.
  bool found_more_ = false;
  std::vector<std::size_t> reached_;  // tables, and after them routines, as one range of numbers
  std::vector<bool> is_reached_;
  std::size_t refusals_ = 0;  // steps and holes that may refuse, among those kept so far
};

}  // namespace murphy
