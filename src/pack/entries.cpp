// A name that is marked "edit" holds the key of an entry: its name, or its position if it has none of its own. Here
// each use of such a name is rewritten to read the entry itself, unless it is the key that is wanted.
#include <algorithm>

#include "murphy/expr/functions.hpp"
#include "reader.hpp"

namespace murphy {
namespace {

using Arguments = std::span<const Expr>;

/// Takes the entry and its key. A position means nothing to a reader, unless it is all that a record can be called by.
Value name_or_value(Evaluator& in, Arguments args) {
  Value entry = in.value(args[0]);
  Value key = in.value(args[1]);
  return key.is(Value::Kind::number) && !entry.is(Value::Kind::record) ? entry : key;
}

/// The same, except that a record keeps its fields, and is called by its key if it has no name.
Value copy_of_entry(Evaluator& in, Arguments args) {
  Value entry = in.value(args[0]);
  if (!entry.is(Value::Kind::record)) return name_or_value(in, args);
  if (entry.has_name()) return entry;
  Record named = entry.record();
  named.emplace_back("name", in.value(args[1]));
  return Value(std::move(named));
}

/// Takes the entry, its key, and what it is compared with.
Value name_or_value_is(Evaluator& in, Arguments args) {
  const Value other = in.value(args[2]);
  const Value key = in.value(args[1]);
  return Value(in.value(args[0]).equals(other) || (key.is(Value::Kind::text) && key.equals(other)));
}

/// Takes all the keys, and one of them. The positions of the others would shift.
Value key_to_remove(Evaluator& in, Arguments args) {
  if (!std::ranges::all_of(in.items(args[0]).list(), &Value::has_name))
    throw UnplacedError(
        R"(with "edit", an entry can be removed only where each has a name of its own. Leave "edit" out)");
  return in.value(args[1]);
}

constexpr Function reads_entry{"entry", "", 2, 2, name_or_value, {}, Shape::an_argument};
constexpr Function copies_entry{"entry_copy", "", 2, 2, copy_of_entry, {}, Shape::an_argument};
constexpr Function compares_entry{"entry_is", "", 3, 3, name_or_value_is, {}, Shape::flag};
constexpr Function removes_entry{"entry_to_remove", "", 2, 2, key_to_remove, {}, Shape::text};

/// True where a name or a key would be of no use.
bool needs_value(const Expr& whole, std::size_t operand) {
  if (const auto* call = whole.as<Expr::Call>()) {
    const auto& takes = call->function->takes;
    return (operand < takes.size() && takes.at(operand) != Shape::anything) || (operand == 0 && calls(whole, "when"));
  }
  return whole.last_op() || whole.as<Expr::Dice>() != nullptr || whole.as<Expr::Field>() != nullptr ||
         whole.as<Expr::Index>() != nullptr || whole.as<Expr::Pattern>() != nullptr;
}

}  // namespace

void Reader::stand_for_entry(const std::string& name, Expr& holder, const Json& at) {
  if (!path_to(holder))
    return fault(at, R"("edit" needs the name of a list or a record, and not an expression that makes a new one)");
  entries.emplace_back(name, holder);
  holder = call_of("names", std::move(holder));
}

const Expr* Reader::holder_of(const Expr& expr) const {
  const auto* name = expr.as<Expr::Name>();
  if (name == nullptr) return nullptr;
  const auto entry =
      std::ranges::find(entries.rbegin(), entries.rend(), name->name, &std::pair<std::string, Expr>::first);
  return entry != entries.rend() ? &entry->second : nullptr;
}

void Reader::spell_out_entries(Expr& expr, Use use) const {
  const auto entry_at = [&](const Expr& key) { return Expr{Expr::Index{}, {*holder_of(key), key}, key.offset}; };
  if (const Expr* holder = holder_of(expr)) {
    if (use == Use::value) expr = entry_at(expr);
    if (use == Use::any) expr = {Expr::Call{&reads_entry}, {entry_at(expr), expr}, expr.offset};
    if (use == Use::copy) expr = {Expr::Call{&copies_entry}, {entry_at(expr), expr}, expr.offset};
    if (use == Use::removal) expr = {Expr::Call{&removes_entry}, {call_of("names", *holder), expr}, expr.offset};
    return;
  }
  const auto op = expr.last_op();
  if (op != Op::equal && op != Op::unequal) {
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      const bool is_key = i == 1 && expr.as<Expr::Index>() != nullptr;
      if (!is_key || holder_of(expr.operands[i]) == nullptr)
        spell_out_entries(expr.operands[i], !is_key && needs_value(expr, i) ? Use::value : Use::any);
    }
    return;
  }
  // Two such names are equal if they have the same key.
  auto& sides = expr.operands;
  if (holder_of(sides[1]) != nullptr) std::swap(sides[0], sides[1]);
  if (holder_of(sides[1]) != nullptr) return;
  spell_out_entries(sides[1], Use::any);
  if (holder_of(sides[0]) == nullptr) return spell_out_entries(sides[0], Use::any);
  Expr equal{Expr::Call{&compares_entry}, {entry_at(sides[0]), sides[0], sides[1]}, expr.offset};
  expr = op == Op::equal ? std::move(equal) : Expr{Op::opposite, {std::move(equal)}, expr.offset};
}

}  // namespace murphy
