#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/pack/references.hpp"

namespace murphy {
namespace {

/// By position: the hidden tables, those that secret text leads to, and those so misread that a secret could be
/// anywhere.
std::vector<bool> withheld_tables(const Pack& pack) {
  std::vector<TableId> tables;
  const auto note = [&](const Template& text) { visit_tables(text, [&](TableId id) { tables.push_back(id); }); };
  for (const Table& table : pack.tables) {
    if (table.is_secret || (table.when && table.when->is_secret))
      tables.push_back({static_cast<std::size_t>(&table - pack.tables.data())});
    for (const Row& row : table.rows) {
      note(row.say.secret);
      const RowRule* rule = row.rule ? &*pack.effects[*row.rule].row : nullptr;
      if (rule == nullptr || !(rule->bluff || rule->hides_words)) continue;
      note(row.say.title);
      note(row.say.text);
      for (const Template& cell : row.cells) note(cell);
    }
  }
  for (const EffectRule& rule : pack.effects) {
    note(rule.secret);
    if (rule.row && (rule.row->bluff || rule.row->hides_words || rule.row->hides_rule)) {
      for (const auto* rolls : rule.row->rolls()) {
        for (const RowRule::Roll& roll : *rolls) {
          if (!roll.is_own_table) tables.push_back(roll.table);
        }
      }
    }
    if (!rule.hidden) continue;
    note(rule.title);
    note(rule.text);
  }
  visit_every_step(pack, [&](const Step& step) {
    if (const auto* say = step.as<verb::Say>()) note(say->secret);
  });
  std::vector<bool> withheld;
  withheld.reserve(pack.tables.size());
  for (const Table& table : pack.tables) withheld.push_back(table.is_hidden || !table.faults.empty());
  for (const TableId id : tables_reached(pack, std::move(tables))) withheld[id.index] = true;
  return withheld;
}

bool keeps_secrets(const Table& table) {
  return std::ranges::any_of(table.rows, [](const Row& row) { return !row.say.secret.empty() || row.disguised; });
}

/// A sheet reads a row's first steps to say what the names in its words stand for.
Steps steps_behind_words(const Row& row) {
  Steps steps;
  std::ranges::copy_if(row.before, std::back_inserter(steps), [](const Step& step) {
    return step.as<verb::Set>() != nullptr || step.as<verb::Call>() != nullptr;
  });
  return steps;
}

Row words_of(const Row& row) {
  Row seen;
  seen.say.title = row.say.title;
  seen.say.text = row.say.text;
  seen.cells = row.cells;
  seen.paper = row.paper;
  seen.before = steps_behind_words(row);
  return seen;
}

/// False if its terms could name a secret: a withheld table, or an effect that may be hidden.
bool has_public_terms(const RowRule& rule, const std::vector<bool>& withheld) {
  const auto is_open = [&](const RowRule::Roll& roll) { return !withheld[roll.table.index]; };
  return !rule.hides_rule && rule.ends.empty() && std::ranges::all_of(rule.reshuffles, is_open) &&
         std::ranges::all_of(rule.rolls(), [&](const auto* rolls) { return std::ranges::all_of(*rolls, is_open); });
}

/// In a table with secrets, what a row is called, its tags and its fields would tell a disguised row from its double.
/// So would the card or the total that gives it, wherever rows are left out.
Table public_table(const Table& table, const Pack& pack, const std::vector<bool>& withheld) {
  const bool open = !keeps_secrets(table);
  const bool leaves_rows_out = std::ranges::any_of(
      table.rows, [](const Row& row) { return row.disguised || (row.say.text.empty() && row.cells.empty()); });
  Table seen;
  seen.name = table.name;
  seen.title = table.title;
  seen.columns = table.columns;
  seen.offset = table.offset;
  seen.is_deck = table.is_deck;
  seen.is_looked_up = table.is_looked_up;
  seen.reading.linked = table.reading.linked;
  seen.is_reference = table.is_reference || table.has_secret_rolls ||
                      (!open && (table.is_deck || leaves_rows_out || !table.roll_columns.empty()));
  if (open) seen.help = table.help;
  if (!seen.is_reference) {
    seen.dice = table.dice;
    seen.dice_inferred = table.dice_inferred;
    seen.scale = table.scale;
    if (open) seen.roll_columns = table.roll_columns;
    seen.cards = table.cards;
  }
  for (const Row& row : table.rows) {
    if (!open && (row.disguised || row.is_wordless())) continue;
    Row& copy = seen.rows.emplace_back(words_of(row));
    if (!seen.is_reference) {
      copy.ranges = row.ranges;
      copy.is_natural = row.is_natural;
      copy.cards = row.cards;
      copy.drawn = row.drawn;
    }
    if (row.rule && has_public_terms(*pack.effects[*row.rule].row, withheld)) copy.terms = row.terms;
    if (!open) continue;
    copy.say.outcome = row.say.outcome;
    copy.aka = row.aka;
    copy.ruling = row.ruling;
    copy.tags = row.tags;
    copy.fields = row.fields;
  }
  return seen;
}

/// Choices that are worked out while playing may be a secret, such as a hand of cards.
std::vector<Argument> public_arguments(std::vector<Argument> arguments) {
  for (Argument& argument : arguments) {
    if (argument.choices && (argument.hidden || argument.choices->as<Expr::Constant>() == nullptr))
      argument.choices.reset();
    if (argument.hidden) argument.usual.reset();
    argument.parts = public_arguments(std::move(argument.parts));
  }
  return arguments;
}

}  // namespace

PublicPack::PublicPack(const Pack& whole) {
  pack_.imported = whole.imported;
  pack_.name = whole.name;
  pack_.title = whole.title;
  pack_.help = whole.help;
  pack_.author = whole.author;
  pack_.origin = whole.origin;
  pack_.licence = whole.licence;
  pack_.rules = whole.rules;
  pack_.setup = public_arguments(whole.setup);
  for (const Action& action : whole.actions) {
    pack_.actions.push_back(
        {action.name, action.help, action.example, public_arguments(action.arguments), action.needs_game});
  }
  for (const Routine& routine : whole.routines)
    pack_.routines.push_back({routine.name, routine.takes, {}, routine.gives});

  const std::vector<bool> withheld = withheld_tables(whole);
  std::set<std::string_view> private_headings;
  for (std::size_t index = 0; index < whole.tables.size(); ++index) {
    const Table& table = whole.tables[index];
    if (withheld[index] || keeps_secrets(table)) private_headings.insert(table.heading());
    if (table.is_inline) continue;
    pack_.tables.push_back(withheld[index] ? Table{.title = "a table of the referee's"}
                                           : public_table(table, whole, withheld));
    // No name has a space in this form, so nothing finds a withheld table.
    pack_.table_keys.emplace(withheld[index] ? phrase(" {}", index) : name_key(table.name), TableId{index});
  }
  std::ranges::copy_if(whole.rulings, std::back_inserter(pack_.rulings),
                       [&](const Ruling& ruling) { return !private_headings.contains(ruling.about); });
}

}  // namespace murphy
