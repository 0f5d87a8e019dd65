#pragma once

#include <array>
#include "murphy/base/rare.hpp"
#include "murphy/expr/template.hpp"
#include "murphy/pack/phrases.hpp"

namespace murphy {

/// What a row of an event table does, besides saying its words. The rest of it is in its EffectRule.
struct RowRule {
  struct Roll {
    TableId table;
    std::optional<Formula> times;
    std::int64_t modifier = 0;
    bool is_own_table = false;
    std::optional<DiceTest> test;
  };
  /// What the players get in its place: another row of its table, or else these words.
  struct Bluff {
    std::optional<std::size_t> row;
    Template words;
  };

  Rare<Target> target;
  Rare<Duration> lasts;
  Rare<Delay> starts;
  std::vector<Change> changes;  ///< those that recur come last
  std::vector<Roll> then;
  std::vector<Roll> reshuffles;  ///< only their tables count
  Words ends;                    ///< the names or groups of effects
  std::vector<Roll> rolls_each_turn;
  std::vector<Roll> rolls_if_none;
  Template words_each_turn;
  std::optional<Bluff> bluff;
  Template if_none;           ///< said in place of its words, if it falls on nobody
  bool names_target = false;  ///< its own words say whom it falls on
  bool hides_words = false;   ///< only the referee hears of the row
  bool hides_rule = false;    ///< the players hear its words, and nothing of the rest

  /// True if there is something to do once it has started, and its units are known.
  [[nodiscard]] bool has_sequel() const {
    return !changes.empty() || !then.empty() || !reshuffles.empty() || !ends.empty();
  }
  [[nodiscard]] std::span<const Change> changes_each_turn() const {
    return {std::ranges::find(changes, true, &Change::recurs), changes.end()};
  }
  [[nodiscard]] std::span<const Change> changes_at_start() const {
    return std::span(changes).first(changes.size() - changes_each_turn().size());
  }
  [[nodiscard]] bool recurs() const {
    return !words_each_turn.empty() || !rolls_each_turn.empty() || !changes_each_turn().empty();
  }
  [[nodiscard]] std::array<const std::vector<Roll>*, 3> rolls() const {
    return {&then, &rolls_each_turn, &rolls_if_none};
  }
  /// The one that "again" and "reshuffle" mean.
  void set_own_table(TableId own) {
    for (auto* each : {&then, &reshuffles, &rolls_each_turn, &rolls_if_none}) {
      for (Roll& roll : *each) roll.table = roll.is_own_table ? own : roll.table;
    }
  }
};

/// Each key of a JSON row that holds a part of its rule, and the heading of that column in a table file.
struct RuleColumn {
  std::string_view key;
  std::string_view heading;
};
inline constexpr auto rule_columns = std::to_array<RuleColumn>({{"target", "Target"},
                                                                {"lasts", "Lasts"},
                                                                {"starts", "Starts"},
                                                                {"change", "Change"},
                                                                {"then", "Then"},
                                                                {"each_turn", "Each turn"},
                                                                {"group", "Group"},
                                                                {"bluff", "Bluff"},
                                                                {"if_none", "If none"},
                                                                {"over", "When over"}});

/// The one thing that is filled in, in what a row says when it is over.
inline constexpr std::string_view target_in_ending = "{target}";

/// What the game itself gives for `{target}`, `{enemy}` and `turns`, under names that no pack can spell.
namespace given_name {
inline constexpr std::string_view target = "@target";
inline constexpr std::string_view enemy = "@enemy";
inline constexpr std::string_view turns = "@turns";
}  // namespace given_name

}  // namespace murphy
