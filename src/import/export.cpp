#include "murphy/import/export.hpp"

#include <algorithm>

#include "cells.hpp"
#include "export_row.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/reach.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

/// A table on its way out.
struct Outgoing {
  const Table* table = nullptr;
  const Json* json = nullptr;
  std::vector<Words> cards;  ///< of each row
  std::vector<RowCells> rows;
  std::string obstacle;  ///< why all of it needs JSON, if it does
  bool is_as_found = false;

  [[nodiscard]] bool is_left_out() const {
    return !is_as_found && (!obstacle.empty() || std::ranges::none_of(rows, &std::string::empty, &RowCells::obstacle));
  }
  [[nodiscard]] bool uses(std::string_view key) const {
    return std::ranges::any_of(rows,
                               [&](const RowCells& row) { return row.obstacle.empty() && row.by_key.contains(key); });
  }
};

/// Sorted, with each copy.
std::vector<Words> cards_by_row(const Table& table) {
  std::vector<Words> cards(table.rows.size());
  for (const std::string& card : table.cards) {
    if (const auto row = table.row_for_card(card)) cards[*row].push_back(card);
  }
  return cards;
}

Words each_once(Words sorted) {
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  return sorted;
}

std::string obstacle_to(const Table& table, bool plays_alone) {
  if (table.is_looked_up) return "it is only looked up";
  if (!table.roll_columns.empty()) return "it has several columns of rolls";
  if (std::ranges::any_of(table.segments, [](const Segment& each) { return each.rows > 1; })) return "its rows overlap";
  if (!plays_alone) return table.columns.size() > 1 ? "a house rule cannot have a chart's columns" : "";
  if (table.gap == Gap::down || table.gap == Gap::up) return "a gap in it takes the nearest row";
  const bool names_dice =
      !table.dice || table.scale.pair_base != 0 || dice_length(table.dice->text) == table.dice->text.size();
  return names_dice ? "" : "no heading can name its dice";
}

Outgoing outgoing(const Table& table, const Draft& draft, Lenders& lenders, bool plays_alone) {
  Outgoing out{&table, table_json_in(draft.json, table.name), cards_by_row(table), {}, obstacle_to(table, plays_alone)};
  const bool is_unread = !table.faults.empty() || (!table.dice && !table.is_deck && table.reading.has_rolls);
  if (is_unread) out.obstacle = table.faults.empty() ? "it names no dice" : table.faults.front().message;
  out.is_as_found = !table.reading.cells.empty() && !out.obstacle.empty() && (plays_alone || is_unread);
  if (out.is_as_found) return out;
  if (!table.faults.empty()) throw Error(Blame::file, locate(draft.source, table.faults));
  for (const Json& json : rows_in(*out.json)) {
    const Words& cards = out.cards[out.rows.size()];
    RowCells& row = out.rows.emplace_back(cells_of_row(json, *out.json, lenders));
    const auto has_odd_copies = [&](const auto& card) {
      return std::ranges::equal_range(cards, card).size() != std::ranges::equal_range(cards, cards[0]).size();
    };
    if (std::ranges::any_of(cards, has_odd_copies) || (out.json->find("cards") != nullptr && each_once(cards) != cards))
      row.obstacle = "cards that the deck lists twice";
  }
  return out;
}

/// A row that rolls a table which is left out must go too, and that may be the last row of another.
void drop_dead_ends(std::vector<Outgoing>& all, const Pack& pack) {
  const auto is_dead_end = [&](const RowRule::Roll& roll) {
    return !roll.is_own_table && all.at(roll.table.index).is_left_out();
  };
  for (bool has_dropped = true; std::exchange(has_dropped, false);) {
    for (Outgoing& out : all) {
      for (std::size_t i = 0; i < out.rows.size(); ++i) {
        const auto& index = out.table->rows[i].rule;
        if (!index || !out.rows[i].obstacle.empty()) continue;
        const RowRule& rule = *pack.effects[*index].row;
        if (std::ranges::none_of(rule.rolls(),
                                 [&](const auto* rolls) { return std::ranges::any_of(*rolls, is_dead_end); }))
          continue;
        out.rows[i].obstacle = "a roll on a table that is left out";
        has_dropped = true;
      }
    }
  }
}

std::string omission_of(const Outgoing& out) {
  if (out.is_as_found) return phrase("{} is printed as it was found: {}", out.table->name, out.obstacle);
  if (!out.obstacle.empty()) return phrase("{} needs JSON, and is left out: {}", out.table->name, out.obstacle);
  Words rows;
  for (std::size_t i = 0; i < out.rows.size(); ++i) {
    const Row& row = out.table->rows[i];
    const std::string name = row.say.title.empty() ? out.table->label_of(row) : row.say.title.as_written();
    if (!out.rows[i].obstacle.empty())
      rows.push_back(
          phrase("{} ({})", name.empty() ? phrase("row {}", i + 1) : shortened(name, 40), out.rows[i].obstacle));
  }
  if (rows.empty()) return "";
  return phrase("{}: {} JSON, and {} left out: {}", out.table->name,
                counted(std::ssize(rows), "row needs", "rows need"), rows.size() == 1 ? "is" : "are", listed(rows));
}

/// With what stood above the table, so that it is read no worse than it was.
void write_as_found(const Outgoing& out, std::vector<Words>& lines) {
  const Table& table = *out.table;
  for (const char* key : {"when", "replaces"}) {
    if (const Json* words = out.json->find(key)) lines.push_back({phrase("{}: {}", capitalised(key), words->text)});
  }
  if (table.dice && !table.dice_inferred && !table.is_list && table.reading.has_rolls &&
      std::ranges::all_of(table.roll_columns,
                          [&](const RollColumn& each) { return each.dice && each.dice->text == table.dice->text; }))
    lines.push_back({"Dice: " + table.dice->text});
  if (table.is_secret) lines.push_back({"GM only:"});
  lines.insert(lines.end(), table.reading.cells.begin(), table.reading.cells.end());
}

/// With dots for whatever its steps would fill in.
RowCells words_alone(const Row& row) {
  const auto words_of = [](const Template& text) {
    std::string words;
    text.expand(words, [&](const Template::Hole&) { words += "…"; });
    return words;
  };
  return {{{"title", words_of(row.say.title)}, {"text", row.paper.empty() ? words_of(row.say.text) : row.paper}}};
}

class TableWriter {
 public:
  TableWriter(const Outgoing& out, bool plays_alone)
      : out_(&out), table_(out.table), plays_alone_(plays_alone), spare_(spare_rolls()) {}

  void write(std::vector<Words>& lines) {
    const bool has_events =
        !plays_alone_ || table_->is_deck || table_->when || !table_->repeats || !spare_.empty() ||
        std::ranges::any_of(table_->rows, [](const Row& row) { return row.rule || !row.say.title.empty(); });
    const bool is_chart = table_->columns.size() > 1;
    if (!plays_alone_) lines.push_back({"Replaces: " + full_name(*table_)});
    write_titles(lines);
    if (has_events && !is_chart) write_schedule(lines);
    lines.push_back(choose_columns(has_events && !is_chart));
    for (std::size_t i = 0; i < out_->rows.size(); ++i) {
      if (out_->rows[i].obstacle.empty() && !table_->rows[i].ranges.empty())
        lines.push_back(line_of(keys_of(i), out_->rows[i]));
    }
    if (!spare_.empty()) lines.push_back(line_of({rolls_text(spare_)}, {{{"title", "Roll again"}, {"then", "again"}}}));
  }

  RuleSheet sheet() {
    RuleSheet sheet{choose_columns(true, /*has_all=*/true)};
    for (std::size_t i = 0; i < out_->rows.size(); ++i) {
      const Row& row = table_->rows[i];
      const bool needs_json = !out_->rows[i].obstacle.empty();
      if (!row.ranges.empty())
        sheet.lines.push_back({line_of(keys_of(i), needs_json ? words_alone(row) : out_->rows[i]), needs_json});
    }
    return sheet;
  }

 private:
  /// Those that would have no row, in a file that is to play alone.
  [[nodiscard]] Ranges spare_rolls() const {
    if (!plays_alone_ || table_->is_deck) return {};
    Ranges spare;
    if (table_->gap == Gap::reroll && table_->dice)
      spare = table_->scale.numbers_for(reach(table_->dice->expr).value_or(Ranges()), 0, {});
    Ranges written;
    for (std::size_t i = 0; i < out_->rows.size(); ++i)
      std::ranges::copy(table_->rows[i].ranges, std::back_inserter(out_->rows[i].obstacle.empty() ? written : spare));
    return difference(merged(std::move(spare)), merged(std::move(written)));
  }

  /// A file's table is named after its first line, and other rows may roll it by its name.
  void write_titles(std::vector<Words>& lines) const {
    const auto write_title = [&](const std::string& title) {
      const bool seems_secret = !table_->is_secret && is_marked(title, Label::title);
      lines.push_back({seems_secret ? title + " (public)" : title});
    };
    const bool needs_name = trim(without_dice(table_->title)).empty() ||
                            (plays_alone_ && slug(without_dice(table_->title)) != slug(table_->name));
    if (needs_name) write_title(capitalised(replaced(table_->name, "-", " ")));
    // Dice alone would be taken for the upper line of the header.
    if (!trim(without_dice(table_->title)).empty()) write_title(table_->title);
  }

  void write_schedule(std::vector<Words>& lines) const {
    std::string when = table_->when ? out_->json->text_at("when") : (plays_alone_ ? "on demand" : "");
    if (plays_alone_ && !table_->repeats && !table_->is_drawn()) when += ", as a deck";
    if (when.empty()) return;
    // It runs over several cells, so that it needs no quotes.
    const std::string line = replaced("When: " + when, ", ", "\n ");
    const auto cells = split(line, '\n');
    lines.emplace_back(cells.begin(), cells.end());
  }

  /// Gives their headings.
  Words choose_columns(bool has_events, bool has_all = false) {
    Words header = {table_->is_deck ? "Card" : (table_->dice ? table_->dice->text : "Roll")};
    if (table_->is_secret || table_->has_secret_rolls) header[0] += table_->is_secret ? " (GM only)" : " (secret)";
    has_copies_ = each_once(table_->cards) != table_->cards;
    if (has_copies_) header.emplace_back("Copies");
    const auto add = [&](std::string_view key, std::string_view heading) {
      keys_.emplace_back(key);
      header.emplace_back(heading);
    };
    if (has_events) {
      add("title", "Event");
      add("text", out_->uses("each") ? "Description" : "Effect");
      if (out_->uses("each")) add("each", "Effect");
    } else if (table_->columns.size() > 1) {
      header.insert(header.end(), table_->columns.begin(), table_->columns.end());
    } else {
      add("text", table_->columns.empty() ? "Result" : table_->columns[0]);
    }
    for (const auto& [key, heading] : rule_columns) {
      if (has_all || out_->uses(key) || (key == "then" && !spare_.empty())) add(key, heading);
    }
    if (has_all || out_->uses("secret")) add("secret", "Notes (secret)");
    if (out_->uses("hidden")) add("hidden", "Hidden?");
    return header;
  }

  /// A spreadsheet would turn "1-2" into a date.
  [[nodiscard]] std::string rolls_text(const Ranges& ranges) const {
    std::string text = table_->scale.text_of(ranges);
    const std::size_t dash = text.find('-', 1);
    const bool is_one_span =
        ranges.size() == 1 && dash < text.size() - 1 && is_digit(text[dash - 1]) && !contains(text, ";");
    return is_one_span ? text.replace(dash, 1, " to ") : replaced(text, ",", ", ");
  }

  [[nodiscard]] Words keys_of(std::size_t row) const {
    if (!table_->is_deck)
      return {(table_->rows[row].is_natural ? "natural " : "") + rolls_text(table_->rows[row].ranges)};
    const Words& copies = out_->cards[row];
    const Words cards = each_once(copies);
    const bool says_other = !plays_alone_ && table_->other_cards_row == row;
    Words keys = {join(says_other ? table_->rows[row].cards : cards, "; ")};
    if (says_other) extend(keys.front(), "; ", "other");
    if (has_copies_) keys.push_back(std::to_string(copies.size() / cards.size()));
    return keys;
  }

  [[nodiscard]] Words line_of(Words line, const RowCells& row) const {
    line.insert(line.end(), row.cells.begin(), row.cells.end());
    if (table_->columns.size() > 1 && row.cells.empty()) line.resize(line.size() + table_->columns.size());
    for (const std::string& key : keys_) line.push_back(row.by_key.contains(key) ? row.by_key.at(key) : "");
    return line;
  }

  const Outgoing* out_;
  const Table* table_;
  bool plays_alone_;
  Ranges spare_;
  Words keys_;
  bool has_copies_ = false;
};

}  // namespace

Exported export_tables(const Pack& pack, const Draft& draft, std::optional<TableId> only) {
  Lenders lenders(draft.json);
  std::vector<Outgoing> all;
  for (const Table& table : only ? std::span(&pack.table(*only), 1) : pack.named_tables())
    all.push_back(outgoing(table, draft, lenders, !only));
  if (!only) drop_dead_ends(all, pack);
  Exported exported;
  for (const Outgoing& out : all) {
    if (std::string omission = omission_of(out); !omission.empty()) exported.omissions.push_back(std::move(omission));
    // Tables that stand side by side were found as one.
    const bool is_repeat = out.is_as_found && &out != all.data() && (&out - 1)->is_as_found &&
                           (&out - 1)->table->reading.cells == out.table->reading.cells;
    if (out.is_left_out() || is_repeat) continue;
    if (!exported.lines.empty()) exported.lines.emplace_back();
    out.is_as_found ? write_as_found(out, exported.lines) : TableWriter(out, !only).write(exported.lines);
  }
  return exported;
}

RuleSheet sheet_of_table(const Table& table, const Draft& draft) {
  Lenders lenders(draft.json);
  const Outgoing out = outgoing(table, draft, lenders, false);
  if (!out.obstacle.empty()) fail(Blame::command, "{} cannot be changed row by row: {}", table.heading(), out.obstacle);
  return TableWriter(out, false).sheet();
}

}  // namespace murphy
