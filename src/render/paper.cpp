#include "paper.hpp"

#include <array>

#include "murphy/base/overloaded.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {
namespace {

constexpr std::size_t longest_reading = 2'000;  // names that are built from one another could double at every step

}  // namespace

std::string field_text(const Value& value, const Pack& pack) {
  Words parts;
  switch (value.kind()) {
    case Value::Kind::unknown: return "";
    case Value::Kind::flag: return value.truthy() ? "yes" : "";
    case Value::Kind::table: return pack.table(value.table()).heading();
    case Value::Kind::list:
      for (const Value& item : value.list()) parts.push_back(field_text(item, pack));
      return join(parts, ", ");
    case Value::Kind::record:
      for (const auto& [key, item] : value.record()) parts.push_back(phrase("{}: {}", key, field_text(item, pack)));
      return join(parts, ", ");
    default: return value.text();
  }
}

PaperReader::PaperReader(const Pack& pack, const Row& row) : pack_(&pack), names_{{"who", {"the side"}}} {
  for (const auto& [name, value] : row.fields) names_[name] = {field_text(value, pack)};
  for (const Step& step : row.before) {
    if (const auto* set = step.as<verb::Set>()) {
      if (const auto* expr = std::get_if<Expr>(&set->source)) names_[set->target.name] = read_operand(*expr, names_);
      if (const auto* text = std::get_if<Template>(&set->source))
        names_[set->target.name] = {shortened(read(*text), longest_reading)};
    } else if (const auto* call = step.as<verb::Call>()) {
      const Routine& routine = pack.routines[call->routine];
      Names arguments;
      for (std::size_t i = 0; i < routine.takes.size(); ++i)
        arguments[routine.takes[i]] = read_operand(call->arguments[i], names_);
      for (const auto& gift : routine.gives)
        names_[gift.name] = {shortened(read(gift.paper, arguments), longest_reading)};
    }
  }
}

std::string PaperReader::read(const Template& text, const Names& names) const {
  std::string out;
  text.expand(out, [&](const Template::Hole& hole) {
    const bool is_dice = starts_like_dice(hole.formula.text) && reads_as_dice(hole.formula.text);
    out += is_dice ? hole.formula.text : read(hole.formula.expr, names);
  });
  return std::string(trim(out));
}

namespace {

bool needs_brackets(Op inner, Op outer, bool is_second) {
  const auto scales = [](Op op) { return op >= Op::multiply && op <= Op::divide_nearest; };
  if (inner <= Op::subtract) return scales(outer) || outer == Op::negate || (outer == Op::subtract && is_second);
  if (scales(inner)) return scales(outer) && is_second && (inner != Op::multiply || outer != Op::multiply);
  return (inner == Op::either && outer == Op::both) ||
         ((inner == Op::either || inner == Op::both) && outer == Op::opposite);
}

std::string operation_text(Op op, std::array<PaperOperand, 2> operands) {
  constexpr std::array<std::string_view, 19> forms = {"{}+{}",
                                                      "{}-{}",
                                                      "{}×{}",
                                                      "{}/{}",
                                                      "{}/{} (rounded up)",
                                                      "{}/{} (to the nearest)",
                                                      "{} (at most {})",
                                                      "{} (at least {})",
                                                      "-{}{}",
                                                      "|{}|{}",
                                                      "{} < {}",
                                                      "{} ≤ {}",
                                                      "{} = {}",
                                                      "{} ≠ {}",
                                                      "{} ≥ {}",
                                                      "{} > {}",
                                                      "{} and {}",
                                                      "{} or {}",
                                                      "not {}{}"};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    auto& [text, inner] = operands.at(i);
    if (inner && needs_brackets(*inner, op, i == 1)) text = phrase("({})", text);
  }
  return phrase_from(forms.at(static_cast<std::size_t>(op)), fmt::make_format_args(operands[0].text, operands[1].text));
}

}  // namespace

PaperOperand PaperReader::read_operand(const Expr& expr, const Names& names) const {
  const auto* name = expr.as<Expr::Name>();
  return name != nullptr && names.contains(name->name) ? names.at(name->name)
                                                       : PaperOperand{read(expr, names), expr.last_op()};
}

std::string PaperReader::read_operation(const Expr& expr, const Names& names) const {
  const auto operand = [&](std::size_t i) {
    return i < expr.operands.size() ? read_operand(expr.operands[i], names) : PaperOperand();
  };
  const auto* chain = expr.as<Expr::Chain>();
  if (chain == nullptr) return operation_text(std::get<Op>(expr.node), {operand(0), operand(1)});
  PaperOperand so_far = operand(0);
  for (std::size_t i = 0; i < chain->links.size(); ++i) {
    const Op op = chain->links[i].op;
    so_far = {shortened(operation_text(op, {so_far, operand(i + 1)}), longest_reading), op};
  }
  return so_far.text;
}

std::string PaperReader::read(const Expr& expr, const Names& names) const {
  const auto operand = [&](std::size_t i) { return read(expr.operands[i], names); };
  const auto operands = [&](std::size_t from, std::string_view separator) {
    Words texts;
    for (std::size_t i = from; i < expr.operands.size(); ++i) texts.push_back(operand(i));
    return join(texts, separator);
  };
  const auto call = [&](Expr::Call called) {
    const std::string_view name = called.function->name;
    if (name == "counted") return phrase("{} {}", operand(0), expr.operands.size() > 2 ? operand(2) : operand(1) + "s");
    if (name == "when") return operands(1, " / ");
    if (name == "either") return operand(expr.operands.size() - 1);
    if (name == "titled") return phrase("{} {}", operand(0), operand(1));
    if (name == "capital") return capitalised(operand(0));
    if (name == "signed" || name == "pad" || name == "join") return operand(0);
    return phrase("{}({})", replaced(name, "_", " "), operands(0, ", "));
  };
  const auto dice = [&](const Expr::Dice& term) {
    if (expr.operands.empty()) return term.pool->notation();
    const std::size_t first_blank = expr.operands.size() - term.blanks.size();
    std::string modifiers = term.pool->modifiers;
    for (std::size_t i = term.blanks.size(); i-- > 0;) {
      const auto [text, op] = read_operand(expr.operands[first_blank + i], names);
      modifiers.insert(term.blanks[i].place, op ? phrase("({})", text) : text);
    }
    if (term.members == 0)
      return phrase("({})d{}{}", operand(0), term.pool->die.name.empty() ? operand(1) : term.pool->die.name, modifiers);
    Words members;
    for (std::size_t i = 0; i < term.members; ++i) members.push_back(operand(i));
    return phrase("({}){}", join(members, ","), modifiers);
  };
  const auto constant = [&](const Expr::Constant& fixed) {
    return expr.named_table() ? phrase("[roll on {}]", field_text(fixed.value, *pack_))
                              : field_text(fixed.value, *pack_);
  };
  const auto name = [&](const Expr::Name& written) -> std::string {
    if (written.name == given_name::enemy) return "the enemy";
    return names.contains(written.name) ? names.at(written.name).text
                                        : phrase("[{}]", replaced(replaced(written.name, "_", " "), "@", ""));
  };
  return shortened(
      std::visit(Overloaded{
                     [](Expr::Number number) { return std::to_string(number.value); },
                     [&](Op) { return read_operation(expr, names); },
                     [&](const Expr::Chain&) { return read_operation(expr, names); },
                     [](const Expr::Field& field) { return phrase("[{}]", replaced(field.name, "_", " ")); },
                     [&](Expr::Index) { return operand(0); },
                     [&](Expr::Pattern pattern) {
                       return pattern == Expr::Pattern::stacked ? phrase("{}, stacked", operand(0))
                                                                : phrase("the largest set in {}", operand(0));
                     },
                     [&](const Expr::RecordOf&) { return operands(0, ", "); },
                     [&](Expr::ListOf) { return operands(0, " or "); },
                     call,
                     dice,
                     constant,
                     name,
                 },
                 expr.node),
      longest_reading);
}

}  // namespace murphy
