#include "murphy/expr/functions.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "murphy/base/limits.hpp"
#include "murphy/base/names.hpp"
#include "murphy/chance/cards.hpp"

namespace murphy {
namespace {

using Arguments = std::span<const Expr>;

bool has(const List& items, const Value& wanted) {
  return std::ranges::any_of(items, [&](const Value& item) { return item.equals(wanted); });
}

/// The items of a list whose order will make no difference, which the odds need not tell apart.
Value as_set(Evaluator& in, const Expr& list) {
  const Expr& dice = calls(list, "faces") ? list.operands[0] : list;
  return dice.as<Expr::Dice>() != nullptr && (&dice != &list || dice.gives_symbols()) ? in.faces(dice, Wanted::dice)
                                                                                      : in.items(list);
}

// Numbers

Value left_over(Evaluator& in, Arguments args) {
  const std::int64_t a = in.number(args[0]);
  const std::int64_t b = in.number(args[1]);
  if (b == 0) throw UnplacedError("division by zero");
  const std::int64_t rest = b == -1 ? 0 : a % b;
  return Value(rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
}

Value as_ratio(Evaluator& in, Arguments args) {
  const std::int64_t attack = in.number(args[0]);
  return Value(phrase("{}:{}", attack, in.number(args[1])));
}

// Choosing

Value known(Evaluator& in, Arguments args) {
  return Value(in.value(args[0]).known());
}

Value either(Evaluator& in, Arguments args) {
  for (const Expr& argument : args) {
    if (Value value = in.value(argument); value.known()) return value;
  }
  return {};
}

Value when(Evaluator& in, Arguments args) {
  if (in.value(args[0]).truthy()) return in.value(args[1]);
  return args.size() > 2 ? in.value(args[2]) : Value();
}

// Words

Value count_in_words(Evaluator& in, Arguments args) {
  const std::int64_t count = in.number(args[0]);
  const std::string one = in.value(args[1]).text();
  return Value(counted(count, one, args.size() > 2 ? in.value(args[2]).text() : ""));
}

Value with_sign(Evaluator& in, Arguments args) {
  return Value(phrase("{:+}", in.number(args[0])));
}

Value capital(Evaluator& in, Arguments args) {
  return Value(capitalised(in.value(args[0]).text()));
}

/// "squad A", but "1st squad" and "Red Section".
Value titled(Evaluator& in, Arguments args) {
  const std::string noun = in.value(args[0]).text();
  const std::string name = in.value(args[1]).text();
  if (contains(name, " ") || contains(lower(name), lower(noun))) return Value(name);
  return Value(is_ordinal(name) ? phrase("{} {}", name, noun) : phrase("{} {}", noun, name));
}

Value pad(Evaluator& in, Arguments args) {
  constexpr std::int64_t widest = 200;
  const std::string text = in.value(args[0]).text();
  return Value(padded(text, static_cast<std::size_t>(std::clamp<std::int64_t>(in.number(args[1]), 0, widest))));
}

Value joined(Evaluator& in, Arguments args) {
  const Value items = in.items(args[0]);
  const std::string separator = in.value(args[1]).text();
  in.scope().spend(0, items.bulk() + (items.list().size() * separator.size()));
  Words texts;
  for (const Value& item : items.list()) texts.push_back(item.text());
  return Value(join(texts, separator));
}

Value working(Evaluator& in, Arguments args) {
  const auto* name = args[0].as<Expr::Name>();
  if (name == nullptr) throw UnplacedError("working takes the name that a \"sum\" step has set");
  return in.scope().look_up(working_of(name->name));
}

// Lists

Value size(Evaluator& in, Arguments args) {
  return Value(std::int64_t{std::ssize(as_set(in, args[0]).list())});
}

Value has_item(Evaluator& in, Arguments args) {
  const Value items = as_set(in, args[0]);
  return Value(has(items.list(), in.value(args[1])));
}

Value count(Evaluator& in, Arguments args) {
  const Value items = as_set(in, args[0]);
  const Value wanted = in.value(args[1]);
  const auto is_wanted = [&](const Value& item) {
    return item.equals(wanted) || (wanted.is(Value::Kind::list) && has(wanted.list(), item));
  };
  in.scope().spend(wanted.is(Value::Kind::list) ? std::ssize(items.list()) * std::ssize(wanted.list()) / 64 : 0, 0);
  return Value(std::int64_t{std::ranges::count_if(items.list(), is_wanted)});
}

Value highest(Evaluator& in, Arguments args) {
  const Value items = as_set(in, args[0]);
  return items.list().empty() ? Value() : std::ranges::max(items.list(), {}, &Value::number);
}

Value lowest(Evaluator& in, Arguments args) {
  const Value items = as_set(in, args[0]);
  return items.list().empty() ? Value() : std::ranges::min(items.list(), {}, &Value::number);
}

Value reversed(Evaluator& in, Arguments args) {
  const Value items = in.items(args[0]);
  return Value(List(items.list().rbegin(), items.list().rend()));
}

Value sum(Evaluator& in, Arguments args) {
  const Value items = as_set(in, args[0]);
  std::int64_t total = 0;
  for (const Value& item : items.list()) total = calculate(Op::add, total, item.number());
  return Value(total);
}

Value numbers(Evaluator& in, Arguments args) {
  const std::int64_t from = in.number(args[0]);
  const std::int64_t span = calculate(Op::subtract, in.number(args[1]), from);
  Value list{List()};
  for (std::int64_t i = 0; i <= span; ++i) list.push_back(Value(from + i));
  in.scope().spend(std::ssize(list.list()), 0);
  return list;
}

Value after(Evaluator& in, Arguments args) {
  const Value wanted = in.value(args[0]);
  const Value items = in.items(args[1]);
  const List& list = items.list();
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i].equals(wanted)) return list[(i + 1) % list.size()];
  }
  return {};
}

Value having(Evaluator& in, Arguments args) {
  const Value items = in.items(args[0]);
  const std::string field = in.value(args[1]).text();
  const Value wanted = args.size() > 2 ? in.value(args[2]) : Value();
  List found;
  for (const Value& item : items.list()) {
    if (args.size() > 2 ? item.field(field).equals(wanted) : item.field(field).truthy()) found.push_back(item);
  }
  return Value(std::move(found));
}

Value first(Evaluator& in, Arguments args) {
  return having(in, args).at(Value(std::int64_t{1}));
}

Value merge(Evaluator& in, Arguments args) {
  List all;
  for (const Expr& argument : args) {
    const Value items = in.items(argument);
    all.insert(all.end(), items.list().begin(), items.list().end());
  }
  return Value(std::move(all));
}

Value without(Evaluator& in, Arguments args) {
  List items = in.items(args[0]).list();
  const Value unwanted = in.items(args[1]);
  in.scope().spend(std::ssize(items) * std::ssize(unwanted.list()) / 64, 0);
  std::erase_if(items, [&](const Value& item) { return has(unwanted.list(), item); });
  return Value(std::move(items));
}

Value sorted(Evaluator& in, Arguments args) {
  List items = as_set(in, args[0]).list();
  if (std::ranges::all_of(items, [](const Value& item) { return item.is(Value::Kind::text); })) {
    std::ranges::sort(items, {}, [](const Value& item) { return std::pair(lower(item.text()), item.text()); });
  } else {
    std::ranges::sort(items, {}, &Value::number);
  }
  return Value(std::move(items));
}

Value keys_of(const Record& record) {
  List names;
  for (const auto& field : record) names.emplace_back(field.first);
  return Value(std::move(names));
}

Value keys(Evaluator& in, Arguments args) {
  return keys_of(in.value(args[0]).record());
}

Value names(Evaluator& in, Arguments args) {
  const Value whole = in.value(args[0]);
  if (whole.is(Value::Kind::record)) return keys_of(whole.record());
  const Value items = in.items({Expr::Constant{whole}});
  List all;
  std::set<std::string> seen;
  for (const Value& item : items.list()) {
    const bool has_own_name = item.has_name() && seen.insert(name_key(item.text())).second;
    all.push_back(has_own_name ? Value(item.text()) : Value(std::int64_t{std::ssize(all) + 1}));
  }
  return Value(std::move(all));
}

std::pair<std::int64_t, std::string> playing_card(const Value& card) {
  const Words cards = standard_cards();
  const auto found =
      std::ranges::find(cards, card_name(card.is(Value::Kind::record) ? card.field("card").text() : card.text()));
  if (found == cards.end()) throw UnplacedError(phrase("'{}' is not a playing card", shortened(card.text())));
  return {((found - cards.begin()) % 13) + 1, found->substr(found->size() - 1)};
}

Value rank(Evaluator& in, Arguments args) {
  return Value(playing_card(in.value(args[0])).first);
}

Value suit(Evaluator& in, Arguments args) {
  return Value(playing_card(in.value(args[0])).second);
}

Value positions(Evaluator& in, Arguments args) {
  const Value items = in.items(args[0]);
  const Value wanted = in.items(args[1]);
  in.scope().spend(std::ssize(items.list()) * std::ssize(wanted.list()) / 64, 0);
  List found;
  std::int64_t position = 0;
  for (const Value& item : items.list()) {
    ++position;
    if (has(wanted.list(), item)) found.emplace_back(position);
  }
  return Value(std::move(found));
}

// Chance and the game

Value faces(Evaluator& in, Arguments args) {
  if (args[0].as<Expr::Dice>() == nullptr) throw UnplacedError("faces takes one term of dice, as in faces(3d6)");
  return in.faces(args[0], Wanted::dice_in_order);
}

Value one_of(Evaluator& in, Arguments args) {
  const Value items = in.items(args[0]);
  if (items.list().empty()) return {};
  Pool pool;
  pool.die.sides = std::ssize(items.list());
  in.scope().picking_from(&items.list());
  const Value face(in.throw_pool(pool));
  in.scope().picking_from(nullptr);
  return items.at(face);
}

Value roll(Evaluator& in, Arguments args) {
  const std::string dice = in.value(args[0]).text();
  try {
    return Value(in.number(parse_dice(dice).expr));
  } catch (const UnplacedError& error) {
    // Its offset is one in these dice, and not in the text that asked for them.
    throw UnplacedError(phrase("in the dice '{}': {}", shortened(dice), error.what()));
  }
}

Value left(Evaluator& in, Arguments args) {
  const Cards& cards = in.scope().cards_of(in.value(args[0]).table(), false);
  if (args.size() == 1) return Value(std::int64_t{std::ssize(cards)});
  const std::string card = in.value(args[1]).text();
  in.scope().spend(std::ssize(cards.kinds()) / 16, 0);
  std::size_t copies = 0;
  for (const Cards::Kind& kind : cards.kinds()) copies += same_card(kind.name, card) ? kind.copies : 0;
  return Value(static_cast<std::int64_t>(copies));
}

Value discards(Evaluator& in, Arguments args) {
  const Words cards = in.scope().cards_of(in.value(args[0]).table(), true).each_copy();
  in.scope().spend(std::ssize(cards) / 16, 0);
  return Value(List(cards.begin(), cards.end()));
}

Value active(Evaluator& in, Arguments args) {
  return Value(in.scope().in_force(in.value(args[0]).text()));
}

Value units(Evaluator& in, Arguments args) {
  const Value side = args.empty() ? Value(std::string()) : in.value(args[0]);
  const Value kind = args.size() > 1 ? in.value(args[1]) : Value();
  return side.known() ? in.scope().units(side.text(), kind.known() ? kind.text() : "") : Value();
}

Value lost_units(Evaluator& in, Arguments /*args*/) {
  List lost = in.scope().lost_units();
  in.scope().spend(std::ssize(lost) / 4, 0);
  return Value(std::move(lost));
}

Value random_picks(Evaluator& in, Arguments /*args*/) {
  return Value(in.scope().picks_at_random());
}

constexpr std::size_t any = limits::expression_length.most;

using S = Shape;
using Reads = Function::Reads;
constexpr auto functions = std::to_array<Function>({
    {"known", "(value)", 1, 1, known, {}, S::flag},
    {"either", "(value, otherwise, ...)", 2, any, either, {}, S::an_argument},
    {"when", "(condition, then[, otherwise])", 2, 3, when, {}, S::an_argument},
    {"mod", "(number, divisor)", 2, 2, left_over, {S::number, S::number}, S::number},
    {"ratio", "(attack, defence)", 2, 2, as_ratio, {S::number, S::number}, S::text},
    {"counted", "(number, 'one'[, 'many'])", 2, 3, count_in_words, {S::number}, S::text},
    {"signed", "(number)", 1, 1, with_sign, {S::number}, S::text},
    {"capital", "(text)", 1, 1, capital, {}, S::text},
    {"titled", "('noun', name)", 2, 2, titled, {}, S::text},
    {"pad", "(text, width)", 2, 2, pad, {S::anything, S::number}, S::text},
    {"join", "(list, 'separator')", 2, 2, joined, {S::list}, S::text},
    {"working", "(name)", 1, 1, working, {}, S::text, Reads::working},
    {"size", "(list)", 1, 1, size, {S::set}, S::number},
    {"has", "(list, item)", 2, 2, has_item, {S::set}, S::flag},
    {"count", "(list, item)", 2, 2, count, {S::set}, S::number},
    {"sum", "(list)", 1, 1, sum, {S::set}, S::number},
    {"highest", "(numbers)", 1, 1, highest, {S::set}, S::number},
    {"lowest", "(numbers)", 1, 1, lowest, {S::set}, S::number},
    {"numbers", "(from, to)", 2, 2, numbers, {S::number, S::number}, S::list},
    {"after", "(item, list)", 2, 2, after, {S::anything, S::list}, S::an_item},
    {"having", "(list, 'field'[, value])", 2, 3, having, {S::list}, S::list},
    {"first", "(list, 'field'[, value])", 2, 3, first, {S::list}, S::an_item},
    {"merge", "(list, list, ...)", 2, any, merge, {S::list, S::list}, S::list},
    {"without", "(list, unwanted)", 2, 2, without, {S::list, S::list}, S::list},
    {"sorted", "(list)", 1, 1, sorted, {S::set}, S::list},
    {"reversed", "(list)", 1, 1, reversed, {S::list}, S::list},
    {"keys", "(record)", 1, 1, keys, {S::record}, S::list},
    {"names", "(list)", 1, 1, names, {S::list}, S::list},
    {"positions", "(list, wanted)", 2, 2, positions, {S::list, S::list}, S::list},
    {"faces", "(dice)", 1, 1, faces, {}, S::list},
    {"one_of", "(list)", 1, 1, one_of, {S::list}, S::an_item},
    {"roll", "(dice_as_text)", 1, 1, roll, {}, S::number},
    {"rank", "(card)", 1, 1, rank, {}, S::number},
    {"suit", "(card)", 1, 1, suit, {}, S::text},
    {"left", "(@deck[, card])", 1, 2, left, {S::deck}, S::number, Reads::piles},
    {"discards", "(@deck)", 1, 1, discards, {S::deck}, S::list, Reads::card_names},
    {"active", "('effect')", 1, 1, active, {}, S::flag, Reads::effects},
    {"units", "([side[, 'kind']])", 0, 2, units, {}, S::list, Reads::units},
    {"lost_units", "()", 0, 0, lost_units, {}, S::list, Reads::units},
    {"random_picks", "()", 0, 0, random_picks, {}, S::flag, Reads::units},
});

}  // namespace

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

Words function_names() {
  Words names;
  for (const Function& function : functions) names.emplace_back(function.name);
  return names;
}

Expr call_of(std::string_view function, Expr argument) {
  const std::size_t offset = argument.offset;
  return {Expr::Call{find_function(function)}, {std::move(argument)}, offset};
}

bool calls(const Expr& expr, std::string_view function) {
  return expr.as<Expr::Call>() != nullptr && expr.as<Expr::Call>()->function->name == function;
}

std::string working_of(std::string_view name) {
  return std::string("working(").append(name) += ')';
}

bool throws_dice(const Expr& expr) {
  return expr.as<Expr::Dice>() != nullptr || calls(expr, "one_of") || calls(expr, "roll") ||
         std::ranges::any_of(expr.operands, throws_dice);
}

}  // namespace murphy
