#pragma once

#include "chart.hpp"
#include "murphy/pack/row_rule.hpp"

/// The columns of a chart that hold its rows' rules, such as Target and Lasts.
namespace murphy {

/// What is known of a chart from the rest of its file.
struct EventContext {
  bool has_settings = false;
  const Words* tables = nullptr;  ///< the names of the file's tables, once they are known
};

struct EventColumns {
  Words headings;
  Words secret_headings;
  std::vector<std::vector<RuleCell>> cells;  ///< for each line of the chart's body, if there are any such columns
  bool is_deck = false;
  std::string card_heading;
  Words cards;  ///< for each line of a deck
  bool has_secret_cards = false;
  bool awaits_names = false;  ///< a column may yet turn out to name tables
  Faults faults;              ///< with a note on each column that has such a heading, but is left as a result
};

/// The key of a JSON row for this heading, or for one that means the same. Empty for any other.
std::string_view rule_key_of(std::string_view heading);
/// True of the keys whose cells are said to the players, and are no phrases.
bool holds_words(std::string_view key);

/// Takes them out of the chart, so that nothing in them is taken for rolls, weights or results.
EventColumns take_event_columns(Chart& chart, const EventContext& context);

}  // namespace murphy
