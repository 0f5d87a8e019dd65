#include "murphy/engine/players_view.hpp"

#include <algorithm>

#include "murphy/pack/references.hpp"

namespace murphy {
namespace {

bool has_secret(const Row& row) {
  return !row.say.secret.empty() || row.disguised;
}

/// The tables that secret text leads to.
std::vector<TableId> secret_tables(const Pack& pack) {
  std::vector<TableId> tables;
  const auto note = [&](const Template& text) { visit_tables(text, [&](TableId id) { tables.push_back(id); }); };
  for (const Table& table : pack.tables) {
    for (const Row& row : table.rows) note(row.say.secret);
  }
  for (const EffectRule& rule : pack.effects) {
    note(rule.secret);
    if (rule.hidden) note(rule.text);
  }
  visit_every_step(pack, [&](const Step& step) {
    if (const auto* say = step.as<verb::Say>()) note(say->secret);
  });
  return tables_reached(pack, std::move(tables));
}

/// Which card or total gives a row, and what it is called inside, would tell a disguised row from its double.
void conceal(Table& table) {
  std::erase_if(table.rows, [](const Row& row) {
    return row.disguised || (row.say.title.empty() && row.say.text.empty() && row.cells.empty());
  });
  for (Row& row : table.rows) {
    row.say.secret = row.say.outcome = {};
    row.ruling.clear();
    row.tags.clear();
    row.fields.clear();
  }
  table.help.clear();
}

}  // namespace

bool show_to_players(Event& event) {
  event.secret.clear();
  event.outcome.clear();
  event.values.clear();
  event.rolls.clear();
  event.cards.clear();
  return !event.hidden;
}

Pack players_copy(Pack pack) {
  for (const TableId id : secret_tables(pack)) pack.tables[id.index].rows.clear();
  for (Table& table : pack.tables) {
    if (table.is_secret) table.rows.clear();
    const bool keeps_secrets = table.rows.empty() || std::ranges::any_of(table.rows, has_secret);
    if (!keeps_secrets) continue;
    const bool leaves_rows_out =
        std::ranges::any_of(table.rows, [](const Row& row) { return row.disguised || row.say.text.empty(); });
    table.is_reference = table.is_reference || table.is_deck || leaves_rows_out;
    conceal(table);
    std::erase_if(pack.rulings, [&](const Ruling& ruling) { return ruling.about == table.heading(); });
  }
  pack.happenings.clear();
  return pack;
}

}  // namespace murphy
