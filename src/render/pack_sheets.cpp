#include "murphy/render/pack_sheets.hpp"

#include <algorithm>

#include "murphy/engine/arguments.hpp"
#include "paper.hpp"

namespace murphy {
namespace {

/// "2d6", "d8, inferred", "52 cards".
std::string how_rolled(const Table& table) {
  if (table.is_deck) return table.cards.empty() ? "filled in play" : counted(std::ssize(table.cards), "card");
  if (table.is_looked_up) return "looked up";
  if (!table.dice) return "no dice named";
  return table.dice->text + (table.dice_inferred ? ", inferred" : "");
}

std::string key_of(const Table& table, const Row& row) {
  if (table.is_looked_up) return join(row.aka, ", ");
  if (!table.is_deck) return table.roll_text(row, row.ranges);
  if (row.cards.empty()) return "other";
  const auto copies = std::ranges::equal_range(table.cards, row.cards.front()).size();
  return join(row.cards, ", ") + (copies > 1 ? phrase(" ×{}", copies) : "");
}

std::string remark_on(const Table& table, const Row& row) {
  Words remarks;
  if (!row.terms.empty()) remarks.push_back(row.terms);
  if (!row.tags.empty()) remarks.push_back(phrase("Tags: {}.", join(row.tags, ", ")));
  if (!table.is_reference && row.drawn == Drawn::shuffle_back) remarks.emplace_back("Shuffle this card back at once.");
  if (!row.ruling.empty()) remarks.push_back("Ruling: " + row.ruling);
  return join(remarks, " ");
}

/// A table whose rows have no words is there for its fields, so those are its columns.
bool shows_fields(const Table& table) {
  return !table.rows.front().fields.empty() && std::ranges::all_of(table.rows, [](const Row& row) {
    return row.say.text.empty() && row.cells.empty() && row.paper.empty();
  });
}

void add_table(Sheet& sheet, const Pack& pack, const Table& table) {
  if (table.rows.empty()) return;
  const std::string name = table.title.empty() ? "" : table.name;
  const std::string how = table.is_reference ? "" : how_rolled(table);
  sheet.blocks.emplace_back(Sheet::Heading{table.heading(), name + (name.empty() || how.empty() ? "" : ", ") + how});
  if (table.is_secret) sheet.blocks.emplace_back(Sheet::Paragraph{"Referee only: this whole table is secret."});
  if (table.when) sheet.blocks.emplace_back(Sheet::Paragraph{phrase("When: {}.", table.when->words)});
  if (!table.help.empty()) sheet.blocks.emplace_back(Sheet::Paragraph{table.help, true});
  sheet.blocks.emplace_back(table_grid(pack, table));
}

void add_rulings(Sheet& sheet, const Pack& pack, const Table* only) {
  Sheet::Bullets rulings;
  for (const auto& [about, text] : pack.rulings) {
    if (only != nullptr && about != only->heading()) continue;
    rulings.items.push_back(about.empty() || only != nullptr ? text : phrase("{}: {}", about, text));
  }
  if (rulings.items.empty()) return;
  sheet.blocks.emplace_back(Sheet::Heading{"Rulings", "the pack's own, where the published rules are silent"});
  sheet.blocks.emplace_back(std::move(rulings));
}

void add_actions(Sheet& sheet, const std::string& heading, const std::vector<Action>& actions,
                 const std::function<bool(const Action&)>& wanted) {
  Sheet::Grid grid;
  for (const Action& action : actions) {
    if (wanted(action)) grid.rows.push_back({{usage_of(action), action.help}});
  }
  if (grid.rows.empty()) return;
  sheet.blocks.emplace_back(Sheet::Heading{heading, ""});
  sheet.blocks.emplace_back(std::move(grid));
}

void add_happenings(Sheet& sheet, const Pack& pack) {
  add_actions(sheet, "Happenings to trigger", pack.happenings, [](const Action&) { return true; });
}

}  // namespace

Sheet::Grid table_grid(const Pack& pack, const Table& table) {
  Sheet::Grid grid;
  const bool fields = shows_fields(table);
  const bool has_key =
      table.roll_columns.empty() && (!table.is_reference || (table.is_looked_up && !table.rows.front().aka.empty()));
  if (has_key)
    grid.header.push_back(table.is_deck ? "Card" : (table.dice && !table.is_looked_up ? table.dice->text : "Roll"));
  for (const RollColumn& column : table.roll_columns) grid.header.push_back(column.heading);
  if (fields) {
    grid.header.emplace_back();
    for (const auto& field : table.rows.front().fields) grid.header.push_back(replaced(field.first, "_", " "));
  } else {
    grid.header.insert(grid.header.end(), table.columns.begin(), table.columns.end());
    if (table.columns.empty()) grid.header.emplace_back("Result");
  }

  for (const Row& row : table.rows) {
    const PaperReader paper(pack, row);
    Sheet::Row line{{}, paper.read(row.say.title), paper.read(row.say.secret), remark_on(table, row)};
    if (has_key) line.cells.push_back(key_of(table, row));
    for (const RollColumn& column : table.roll_columns)
      line.cells.push_back((row.is_natural ? "natural " : "") + column.scale.text_of(column.ranges[grid.rows.size()]));
    if (fields) {
      line.cells.push_back(line.title.empty() ? row.id() : std::exchange(line.title, {}));
      for (const auto& field : row.fields) line.cells.push_back(field_text(field.second, pack));
    } else if (row.cells.empty()) {
      const std::string text = row.paper.empty() ? paper.read(row.say.text) : row.paper;
      // A row that a file hides has its words both as its id and as its secret.
      const bool needs_id = text.empty() && line.title.empty() && !line.secret.starts_with(row.id());
      line.cells.push_back(needs_id ? row.id() : text);
    } else {
      for (const Template& cell : row.cells) line.cells.push_back(paper.read(cell));
    }
    line.cells.resize(grid.header.size());
    grid.rows.push_back(std::move(line));
  }
  return grid;
}

Sheet rules_sheet(const Pack& pack, std::optional<TableId> only) {
  Sheet sheet{pack.title, {}};
  if (!only && !pack.help.empty()) sheet.blocks.emplace_back(Sheet::Paragraph{pack.help});
  Words credits;
  if (!pack.author.empty()) credits.push_back("Author: " + pack.author);
  if (!pack.origin.empty()) credits.push_back("Source: " + pack.origin);
  if (!pack.licence.empty()) credits.push_back("Licence: " + pack.licence);
  if (!credits.empty()) sheet.blocks.emplace_back(Sheet::Paragraph{join(credits, ". ") + ".", true});
  if (only) {
    add_table(sheet, pack, pack.table(*only));
    add_rulings(sheet, pack, &pack.table(*only));
    return sheet;
  }
  if (!pack.rules.empty()) {
    sheet.blocks.emplace_back(Sheet::Heading{"How it is played", ""});
    sheet.blocks.emplace_back(Sheet::Bullets{pack.rules});
  }
  std::vector<const Table*> tables;
  for (const Table& table : pack.named_tables()) tables.push_back(&table);
  if (!pack.imported) std::ranges::sort(tables, {}, &Table::offset);
  for (const Table* table : tables) add_table(sheet, pack, *table);
  add_happenings(sheet, pack);
  add_rulings(sheet, pack, nullptr);
  return sheet;
}

Sheet rules_sheet(const PublicPack& pack, std::optional<TableId> only) {
  return rules_sheet(pack.rules(), only);
}

Sheet contents_sheet(const Pack& pack) {
  Sheet sheet{pack.title, {}};
  if (!pack.help.empty()) sheet.blocks.emplace_back(Sheet::Paragraph{pack.help});
  add_actions(sheet, "Actions", pack.actions, [](const Action& action) { return !action.needs_game; });
  add_actions(sheet, "In a saved game also", pack.actions, [](const Action& action) { return action.needs_game; });
  add_happenings(sheet, pack);
  Sheet::Grid tables;
  for (const Table& table : pack.own_tables()) {
    if (table.rows.empty()) continue;
    const std::string about =
        counted(std::ssize(table.rows), "row") + (table.is_reference ? "" : "; " + how_rolled(table));
    const std::string position = pack.imported ? phrase("{}. ", tables.rows.size() + 1) : "";
    tables.rows.push_back(
        {{position + table.name, table.title.empty() ? about : phrase("{} ({})", table.title, about)}});
  }
  if (tables.rows.empty()) return sheet;
  sheet.blocks.emplace_back(Sheet::Heading{"Tables", ""});
  sheet.blocks.emplace_back(std::move(tables));
  return sheet;
}

}  // namespace murphy
