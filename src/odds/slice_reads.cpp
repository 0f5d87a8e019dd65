// What the expressions and texts of a slice read.
#include <algorithm>

#include "murphy/expr/functions.hpp"
#include "murphy/pack/reserved.hpp"
#include "slicer.hpp"

namespace murphy {

void Slicer::note_name(const std::string& name, const std::string& field, LiveNames& live) {
  const bool saved = saved_names_.contains(name);
  if (saved) found_more_ = saved_read_.insert(name).second || found_more_;
  learn(turn_read_, name == "turn");
  if ((saved && !is_given_locally(name)) || is_ambient(name)) return;
  live.read_field(name, field);
}

void Slicer::note_reads(const Expr& expr, LiveNames& live, bool in_any_order) {
  const auto* first_name = expr.operands.empty() ? nullptr : expr.operands.front().as<Expr::Name>();
  if (const auto* name = expr.as<Expr::Name>())
    return note_name(name->name, in_any_order ? LiveNames::in_any_order : "", live);
  if (const auto* field = expr.as<Expr::Field>(); field != nullptr && first_name != nullptr)
    return note_name(first_name->name, field->name, live);
  if (expr.as<Expr::Call>() != nullptr) return note_call(expr, live);
  for (const Expr& operand : expr.operands) note_reads(operand, live, expr.as<Expr::Pattern>() != nullptr);
}

void Slicer::note_call(const Expr& call, LiveNames& live) {
  using Reads = Function::Reads;
  const Function& function = *call.as<Expr::Call>()->function;
  learn(units_read_, function.reads == Reads::units);
  if (call.operands.empty()) return;
  const Expr& first = call.operands.front();
  learn(piles_read_, function.reads == Reads::piles || function.reads == Reads::card_names);
  learn(discards_read_, function.reads == Reads::card_names);
  learn(effects_read_, function.reads == Reads::effects);
  if (function.reads == Reads::card_names || (function.reads == Reads::piles && call.operands.size() > 1)) {
    for (const TableId id : tables_given_by(first)) learn(tables_[id.index].card_read);
  }
  if (const auto* name = first.as<Expr::Name>(); name != nullptr && function.reads == Reads::working)
    live.read(working_of(name->name));
  // How many places hold something does not depend on which places they are.
  if (function.name == "size" && calls(first, "positions")) {
    note_reads(first.operands[0], live, true);
    note_reads(first.operands[1], live);
    return;
  }
  for (const Expr& operand : call.operands)
    note_reads(operand, live, &operand == &first && function.takes[0] == Shape::set);
}

bool Slicer::keep_value(verb::Say& say, LiveNames& live) {
  std::erase_if(say.values, [&](const auto& value) { return value.first != value_; });
  for (const auto& value : say.values) keep(value.second, live);
  if (in_routine_with_value_) note_name(value_.value_or(""), "", live);
  return !say.values.empty() || value_from_routine_;
}

const Expr& Slicer::keep(const Expr& expr, LiveNames& live) {
  note_reads(expr, live);
  return expr;
}

Rare<Expr> Slicer::keep(const Rare<Expr>& expr, LiveNames& live) {
  if (expr) note_reads(*expr, live);
  return expr;
}

const Template& Slicer::keep(const Template& text, LiveNames& live) {
  for (const auto& hole : text.holes) {
    const Expr& expr = hole.formula.expr;
    // A record reads as its name.
    const auto* name = expr.as<Expr::Name>();
    name != nullptr ? note_name(name->name, "name", live) : note_reads(expr, live);
    for (const TableId id : tables_given_by(expr)) {
      TableFacts& facts = reach_table(id);
      learn(facts.title_read);
      learn(facts.text_read);
      learn(piles_read_, whole_->table(id).is_deck);
      if (facts.refuses) ++refusals_;
    }
  }
  return text;
}

Template Slicer::keep_if(bool is_read, const Template& text, LiveNames& live) {
  if (is_read || events_word_effects_ || acts(text)) return keep(text, live);
  // The holes keep their places and how they were written, since a row can be named by its text as written.
  Template quiet = text;
  for (auto& hole : quiet.holes) hole.formula.expr = {Expr::Constant{Value(std::string(left_out))}};
  return quiet;
}

bool Slicer::acts(const Template& text) {
  bool any = false;
  for (const auto& hole : text.holes) {
    any = any || throws(hole.formula.expr);
    for (const TableId id : tables_given_by(hole.formula.expr)) {
      any = reach_table(id).refuses || keeps_dice_ || (whole_->table(id).is_deck && piles_read_) || any;
    }
  }
  return any;
}

bool Slicer::throws(const Expr& expr) const {
  return keeps_dice_ && throws_dice(expr);
}

bool Slicer::throws(const Step& step, void (*visit)(const Step&, const PartVisitor&)) {
  bool any = false;
  if (keeps_dice_)
    visit(step, {[&](const Expr& expr) { any = any || throws(expr); },
                 [&](const Template& text) { any = any || acts(text); }});
  return any;
}

std::vector<TableId> Slicer::tables_given_by(const Expr& expr) const {
  std::vector<TableId> tables;
  for (const std::size_t index : table_flow_.given_by(expr)) tables.push_back({index});
  budget_->spend(100 * static_cast<double>(tables.size()));
  return tables;
}

bool Slicer::is_read(const Path& path, const LiveNames& live, const std::string& field) const {
  // Every event has a `who`.
  if (path.saved || path.name == "who") return !path.saved || saved_read_.contains(path.name);
  return field.empty() || !path.keys.empty() ? live.has(path.name) : live.has_field(path.name, field);
}

const Path& Slicer::keep(const Path& path, LiveNames& live, bool overwrites) {
  const bool is_local = !path.saved && path.name != "who";
  if (is_local && overwrites && path.keys.empty()) {
    live.overwrite(path.name);
  } else if (is_local) {
    live.read(path.name);
  }
  for (const Expr& key : path.keys) note_reads(key, live);
  return path;
}

}  // namespace murphy
