#include "table_flow.hpp"

#include "murphy/expr/functions.hpp"
#include "murphy/pack/references.hpp"

namespace murphy {
namespace {

void join_to(TableFlow::Tables& tables, const TableFlow::Tables& more) {
  tables.insert(more.begin(), more.end());
}

}  // namespace

TableFlow::TableFlow(const Pack& pack, const Play& play) : in_rows_(pack.tables.size()) {
  for (std::size_t table = 0; table < pack.tables.size(); ++table) {
    for (const Row& row : pack.tables[table].rows) {
      for (const auto& [name, value] : row.fields) {
        if (!value.is(Value::Kind::table)) continue;
        // A row's steps and words see its fields as names.
        for (Tables* place : {&in_rows_[table], &in_field_[name], &in_name_[name].is})
          place->insert(value.table().index);
      }
    }
  }
  take_in(play.arguments);
  take_in(play.state.saved);
  for (const Effect& effect : play.state.effects) {
    take_in(effect.kept);
    add(in_name_["who"], take_in(effect.who));
  }
  do {
    grew_ = false;
    follow(pack);
  } while (grew_);
}

void TableFlow::add(Tables& to, const Tables& more) {
  for (const std::size_t table : more) grew_ = to.insert(table).second || grew_;
}

void TableFlow::add(Flow& to, const Flow& more) {
  add(to.is, more.is);
  add(to.holds, more.holds);
}

void TableFlow::take_in(const Record& names) {
  for (const auto& [name, value] : names) add(in_name_[name], take_in(value));
}

TableFlow::Flow TableFlow::take_in(const Value& value) {
  if (value.is(Value::Kind::table)) return {.is = {value.table().index}};
  Flow whole;
  const auto take_part = [&](const Value& item) {
    const Flow part = take_in(item);
    for (const Tables* tables : {&part.is, &part.holds}) join_to(whole.holds, *tables);
    return part.is;
  };
  if (value.is(Value::Kind::list)) std::ranges::for_each(value.list(), take_part);
  if (value.is(Value::Kind::record)) {
    for (const auto& [name, field] : value.record()) add(in_field_[name], take_part(field));
  }
  return whole;
}

TableFlow::Flow TableFlow::part_of(const Flow& whole) const {
  Flow part{whole.holds, whole.holds};
  for (const std::size_t table : whole.is) join_to(part.holds, in_rows_[table]);
  return part;
}

TableFlow::Flow TableFlow::flow_of(const Expr& expr) const {
  if (const auto table = expr.named_table()) return {.is = {table->index}};
  if (const auto* name = expr.as<Expr::Name>()) {
    const auto found = in_name_.find(name->name);
    return found != in_name_.end() ? found->second : Flow();
  }
  if (const auto* call = expr.as<Expr::Call>()) return flow_of(*call, expr.operands);
  if (expr.as<Expr::Index>() != nullptr) return part_of(flow_of(expr.operands[0]));
  if (const auto* field = expr.as<Expr::Field>()) {
    Flow part = part_of(flow_of(expr.operands[0]));
    const auto there = in_field_.find(field->name);
    std::erase_if(part.is, [&](std::size_t table) {
      return !in_any_field_.contains(table) && (there == in_field_.end() || !there->second.contains(table));
    });
    return part;
  }
  Flow whole;
  if (expr.as<Expr::ListOf>() == nullptr && expr.as<Expr::RecordOf>() == nullptr) return whole;
  for (const Expr& item : expr.operands) {
    const Flow part = flow_of(item);
    for (const Tables* tables : {&part.is, &part.holds}) join_to(whole.holds, *tables);
  }
  return whole;
}

TableFlow::Flow TableFlow::flow_of(const Expr::Call& call, std::span<const Expr> arguments) const {
  const Shape gives = call.function->gives;
  if (gives == Shape::flag || gives == Shape::number || gives == Shape::text) return {};
  Flow any;
  for (const Expr& argument : arguments) {
    const Flow each = flow_of(argument);
    join_to(any.is, each.is);
    join_to(any.holds, each.holds);
  }
  if (gives == Shape::an_argument) return any;
  return gives == Shape::an_item ? part_of(any) : Flow{.holds = part_of(any).holds};
}

void TableFlow::follow(const Pack& pack) {
  visit_every_part(pack, [&](const Expr& expr) { follow_records(expr); });
  visit_every_step(pack, [&](const Step& step) { follow(pack, step); });
  if (pack.units.sides) add(in_name_["who"], part_of(in_name_[pack.setup[*pack.units.sides].variable]));
}

void TableFlow::follow_records(const Expr& expr) {
  expr.walk([&](const Expr& part) {
    const auto* record = part.as<Expr::RecordOf>();
    for (std::size_t i = 0; record != nullptr && i < record->keys.size(); ++i)
      add(in_field_[record->keys[i]], given_by(part.operands[i]));
  });
}

void TableFlow::store(const Path& path, const Flow& value, bool is_appended) {
  Flow& name = in_name_[path.name];
  add(path.keys.empty() && !is_appended ? name.is : name.holds, value.is);
  add(name.holds, value.holds);
  if (!path.keys.empty()) add(in_any_field_, value.is);
}

void TableFlow::follow(const Pack& pack, const Step& step) {
  if (step.loop) add(in_name_[step.loop->name], part_of(flow_of(step.loop->over)));
  if (step.who) add(in_name_["who"], flow_of(*step.who));
  if (const auto* set = step.as<verb::Set>(); set != nullptr && std::holds_alternative<Expr>(set->source)) {
    store(set->target, flow_of(std::get<Expr>(set->source)));
  } else if (const auto* more = step.as<verb::Add>(); more != nullptr && std::holds_alternative<Expr>(more->amount)) {
    store(more->target, flow_of(std::get<Expr>(more->amount)), /*is_appended=*/true);
  } else if (const auto* roll = step.as<verb::Table>(); roll != nullptr && roll->result) {
    store(*roll->result, {.holds = part_of(flow_of(roll->table)).holds});
  } else if (const auto* call = step.as<verb::Call>()) {
    for (std::size_t i = 0; i < call->arguments.size(); ++i)
      add(in_name_[pack.routines[call->routine].takes[i]], flow_of(call->arguments[i]));
  }
}

}  // namespace murphy
