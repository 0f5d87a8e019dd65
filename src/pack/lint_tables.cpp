#include <algorithm>

#include "linters.hpp"
#include "murphy/base/names.hpp"
#include "murphy/chance/cards.hpp"
#include "murphy/expr/functions.hpp"
#include "murphy/pack/columns.hpp"

namespace murphy {
namespace {

std::optional<Value> fixed_value(const Expr& expr) {
  if (const auto* number = expr.as<Expr::Number>()) return Value(number->value);
  const auto text = expr.constant_text();
  return text ? std::optional(Value(*text)) : std::nullopt;
}

Words labels_of(const Table& table) {
  Words labels;
  for (const Row& row : table.rows) {
    labels.push_back(table.label_of(row));
    labels.insert(labels.end(), row.tags.begin(), row.tags.end());
  }
  return labels;
}

/// All that this field of a row that has come up can be. Empty if that is not known until it is played.
Words texts_in(const Table& table, const std::string& field) {
  if (field == "card") return table.other_cards_row && table.cards.empty() ? Words() : table.cards;
  Words texts;
  if (field != "id" && field != "name") return texts;
  for (const Row& row : table.rows) {
    const Value text = Value(table.record_of(row)).field(field);
    if (text.known()) texts.push_back(text.text());
    if (field != "name") continue;
    for (const Template& cell : row.cells) texts.push_back(cell.as_written());
  }
  return std::ranges::any_of(texts, [](const auto& text) { return contains(text, "{"); }) ? Words() : texts;
}

class TableLinter {
 public:
  TableLinter(const Body& body, const Pack& pack, Faults& faults) : body_(&body), pack_(&pack), faults_(&faults) {
    for (const Step* step : body.steps) {
      const Path* target = target_of(*step);
      if (target != nullptr && !target->saved) writers_[target->name].push_back(step);
    }
  }

  void look_at(const Step& step) {
    offset_ = step.offset;
    if (const auto* roll = step.as<verb::Table>(); roll != nullptr && named(roll->table) != nullptr)
      look_at(*roll, *named(roll->table));
    if (const auto* deal = step.as<verb::Deal>()) need_deck(deal->deck);
    const auto* move = step.as<verb::MoveCard>();
    if (move != nullptr && need_deck(move->deck) && move->card) need_card(*move->card, *named(move->deck));
  }

  void look_at(const Expr& whole, std::size_t offset) {
    offset_ = offset;
    whole.walk([&](const Expr& expr) {
      if ((calls(expr, "left") || calls(expr, "discards")) && need_deck(expr.operands[0]) && expr.operands.size() > 1)
        need_card(expr.operands[1], *named(expr.operands[0]));
      if (expr.as<Expr::Field>() != nullptr) look_at_field(expr);
      if (expr.as<Expr::Index>() != nullptr) look_at_key(expr);
      if (expr.last_op() != Op::equal && expr.last_op() != Op::unequal) return;
      look_at_choice(expr.operands[0], expr.operands[1]);
      look_at_choice(expr.operands[1], expr.operands[0]);
    });
  }

 private:
  void add(std::string message, Severity severity = Severity::error) {
    faults_->push_back({offset_, std::move(message), severity});
  }

  [[nodiscard]] const Table* named(const Expr& expr) const {
    const auto id = expr.named_table();
    return id ? &pack_->table(*id) : nullptr;
  }

  /// True only of a deck that is named outright.
  bool need_deck(const Expr& expr) {
    const Table* table = named(expr);
    if (table != nullptr && !table->is_deck)
      add(phrase(R"('{}' is a table, and has no cards. For a deck, write it under "decks")", table->name));
    return table != nullptr && table->is_deck;
  }

  void need_card(const Expr& expr, const Table& deck) {
    const auto card = expr.constant_text();
    if (card && !deck.row_for_card(card_name(*card))) add(unknown_name("card", *card, deck.cards));
  }

  /// The step that alone gives this name its value, if that is a table step.
  [[nodiscard]] const verb::Table* source_of(const Expr& expr) const {
    const auto* name = expr.as<Expr::Name>();
    const auto writers = name != nullptr ? writers_.find(name->name) : writers_.end();
    if (writers == writers_.end() || writers->second.size() != 1 || std::ranges::count(body_->given_in, name->name) > 0)
      return nullptr;
    const auto* roll = writers->second.front()->as<verb::Table>();
    return roll != nullptr && roll->result && roll->result->keys.empty() ? roll : nullptr;
  }

  /// The table of which this is always a row.
  [[nodiscard]] const Table* table_behind(const Expr& expr) const {
    if (expr.as<Expr::Index>() != nullptr) return named(expr.operands[0]);
    const verb::Table* roll = source_of(expr);
    return roll != nullptr ? named(roll->table) : nullptr;
  }

  void look_at(const verb::Table& roll, const Table& table) {
    if (const auto key = roll.row ? fixed_value(*roll.row) : std::nullopt; key && !table.find_row(*key)) {
      add(phrase("table '{}': {}", table.name, unknown_name("row", key->text(), labels_of(table))));
    }
    if (roll.modifier && table.is_deck)
      add(phrase(R"('{}' is a deck, so "mod" changes nothing)", table.name), Severity::warning);
    const auto unwanted = roll.without ? roll.without->constant_text() : std::nullopt;
    const auto is_left_out = [&](const Row& row) {
      return std::ranges::count(table.keys_that_leave_out(row), name_key(*unwanted)) > 0;
    };
    if (unwanted && std::ranges::none_of(table.rows, is_left_out)) {
      add(unknown_name("tag or outcome", *unwanted, labels_of(table)), Severity::warning);
    }
    if (!roll.column && !table.roll_columns.empty())
      add(phrase(R"(table '{}' has rolls for {}, so this step needs a "column")", table.name,
                 listed(table.headings())));
    if (!roll.row && table.is_looked_up)
      add(phrase(R"(table '{}' has no dice, so this step needs a "row")", table.name));
    if (!roll.column) return;
    if (table.headings().empty()) return add(phrase(R"(table '{}' has no "columns")", table.name));
    const auto column = calls(*roll.column, "ratio") ? Value(std::string("1:1")) : fixed_value(*roll.column);
    try {
      if (column) choose_column(table.headings(), column->text());
    } catch (const UnplacedError& error) {
      add(calls(*roll.column, "ratio") ? phrase("no column of table '{}' is headed by a ratio, such as 2:1", table.name)
                                       : error.what());
    }
  }

  void look_at_field(const Expr& expr) {
    const std::string& field = expr.as<Expr::Field>()->name;
    const Table* table = table_behind(expr.operands[0]);
    if (table == nullptr || table->rows.empty()) return;
    Words fields = {"text", table->is_deck ? "card" : "roll"};
    if (!table->columns.empty()) fields.emplace_back("column");
    for (const Row& row : table->rows) {
      for (const auto& each : table->record_of(row)) {
        if (each.first == field) return;
        if (std::ranges::count(fields, each.first) == 0) fields.push_back(each.first);
      }
    }
    if (std::ranges::count(fields, field) == 0)
      add(phrase("no row of '{}' has that: {}", table->name, unknown_name("field", field, fields)), Severity::warning);
  }

  void look_at_key(const Expr& expr) {
    const auto key = fixed_value(expr.operands[1]);
    if (!key) return;
    const Expr& whole = expr.operands[0];
    if (const Table* table = named(whole); table != nullptr && !table->find_row(*key)) {
      add(phrase("table '{}': {}", table->name, unknown_name("row", key->text(), labels_of(*table))),
          Severity::warning);
    }
    const bool of_cells = whole.as<Expr::Field>() != nullptr && whole.as<Expr::Field>()->name == "cells";
    const Table* table = table_behind(of_cells ? whole.operands[0] : whole);
    if (table == nullptr || table->columns.empty() || !key->is(Value::Kind::text)) return;
    const bool is_column =
        std::ranges::any_of(table->columns, [&](const auto& heading) { return same_name(heading, key->text()); });
    if (of_cells && !is_column)
      add(phrase("no row of '{}' has that: {}", table->name, unknown_name("column", key->text(), table->columns)),
          Severity::warning);
    if (!of_cells && is_column)
      add(phrase("a row's columns are under its cells: write .cells['{}']", key->text()), Severity::warning);
  }

  /// `cover = 'ful'`, where the choices are known.
  void look_at_choice(const Expr& subject, const Expr& other) {
    const auto word = other.constant_text();
    if (!word) return;
    Words choices;
    const auto* field = subject.as<Expr::Field>();
    if (const Table* table = table_behind(field != nullptr ? subject.operands[0] : subject)) {
      const std::string part = field != nullptr ? field->name : "name";
      if (part == "id" && std::ranges::all_of(table->rows, &std::string::empty, &Row::id))
        return add(phrase(R"(no row of '{}' has an "id")", table->name), Severity::warning);
      choices = texts_in(*table, part);
    } else if (const auto* name = subject.as<Expr::Name>(); name != nullptr && !writers_.contains(name->name)) {
      const auto argument = std::ranges::find(body_->arguments, name->name, &Argument::variable);
      const auto* fixed = argument != body_->arguments.end() && argument->choices && !argument->open
                              ? argument->choices->as<Expr::Constant>()
                              : nullptr;
      if (fixed == nullptr || !fixed->value.is(Value::Kind::list)) return;
      for (const Value& choice : fixed->value.list()) choices.push_back(choice.has_name() ? choice.text() : "");
    }
    if (choices.empty() || std::ranges::any_of(choices, [&](const auto& choice) { return same_name(choice, *word); }))
      return;
    add("this is never equal: " + unknown_name("choice", *word, choices), Severity::warning);
  }

  const Body* body_;
  const Pack* pack_;
  Faults* faults_;
  std::map<std::string, std::vector<const Step*>> writers_;
  std::size_t offset_ = 0;
};

}  // namespace

void lint_tables(const Body& body, const Pack& pack, Faults& faults) {
  TableLinter linter(body, pack, faults);
  for (const Step* step : body.steps) linter.look_at(*step);
  for (const auto& [expr, offset] : body.expressions) linter.look_at(*expr, offset);
}

}  // namespace murphy
