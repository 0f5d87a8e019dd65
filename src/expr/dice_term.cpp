#include "dice_term.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "dialects.hpp"
#include "murphy/base/error.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

using Blank = Expr::Dice::Blank;

Expr number_expr(std::int64_t value) {
  return {Expr::Number{value}, {}, 0};
}

/// A symbol is a word, or several with spaces, hyphens or plus signs between them.
std::string_view take_face(Scanner& scanner) {
  scanner.skip_spaces();
  const std::size_t start = scanner.position();
  while (is_name_character(scanner.peek()) || is_one_of(scanner.peek(), "+- ") ||
         (!is_ascii(scanner.peek()) && control_length(scanner.rest(), 0) == 0)) {
    scanner.move_to(scanner.position() + 1);
  }
  if (scanner.position() == start) scanner.fail("expected a number or a symbol");
  return trim(scanner.since(start));
}

void read_custom_faces(Scanner& scanner, Die& die) {
  const std::size_t start = scanner.position();
  Words written;
  do {
    written.emplace_back(take_face(scanner));
    keep_within(limits::expression_length, written.size(), start);
  } while (scanner.take_sign(","));
  scanner.expect("]");
  const auto is_symbol = [](const std::string& face) {
    return std::ranges::any_of(face, [](char c) { return is_letter(c) || !is_ascii(c); });
  };
  const bool has_symbols = std::ranges::any_of(written, is_symbol);
  for (std::string& face : written) {
    if (has_symbols) {
      if (!die.face_called(face)) die.symbols.push_back(face);
      die.faces.push_back(die.face_called(face).value_or(0));
      continue;
    }
    const auto number = parse_number(face);
    if (!number) throw UnplacedError(phrase("'{}' is not a whole number of 64 bits", shortened(face)), start);
    if (*number > limits::face.most || *number < -limits::face.most) fail_past(limits::face, start);
    die.faces.push_back(*number);
    face = std::to_string(*number);
  }
  die.name = phrase("[{}]", join(written, ","));
}

/// Reads what follows the "d", and gives the number of sides.
Expr read_die(Scanner& scanner, Die& die, const OperandReader& operand) {
  if (scanner.peek() == '(') return operand();
  if (scanner.take("%")) return number_expr(100);
  if (is_digit(scanner.peek())) {
    const std::size_t start = scanner.position();
    const std::int64_t sides = scanner.take_number();
    if (sides != 66 && sides != 666) return {Expr::Number{sides}, {}, start};
    die.name = std::to_string(sides);
    die.digits = static_cast<int>(die.name.size());
    return number_expr(6);
  }
  if (scanner.take("f")) {
    die.faces = {-1, 0, 1};
    die.name = "F";
  } else if (scanner.take("av")) {
    die.faces = {2, 3, 3, 4, 4, 5};
    die.name = "Av";
  } else if (scanner.take("[")) {
    read_custom_faces(scanner, die);
  } else {
    scanner.fail("expected the die's sides, as in d6, d%, dF, dAv or d[1,1,2]");
  }
  return number_expr(std::ssize(die.faces));
}

/// Reads all that can follow a die: what is rerolled, exploded, kept and counted.
class ModifierReader {
 public:
  ModifierReader(Scanner& scanner, Pool& pool, Expr& term, const OperandReader& operand)
      : scanner_(&scanner), pool_(&pool), term_(&term), operand_(&operand) {}

  void read() {
    while (read_keep() || (!is_mixed() && (read_reroll() || read_explosion()))) {
    }
    refuse_other_dialects(*scanner_, term_->offset);
    read_count();
  }

 private:
  [[nodiscard]] Expr::Dice& dice() const { return std::get<Expr::Dice>(term_->node); }
  [[nodiscard]] bool is_mixed() const { return dice().members > 0; }

  [[nodiscard]] bool has_blank(Blank::Part part) const {
    return std::ranges::count(dice().blanks, part, &Blank::part) > 0;
  }

  static void only_once(bool given, std::string_view what, std::size_t start) {
    if (given) throw UnplacedError(phrase("a term can {} only once", what), start);
  }

  /// Leaves a place for a number that is worked out while rolling.
  void leave_blank(Blank::Part part, Op comparison) {
    dice().blanks.push_back({part, comparison, pool_->modifiers.size()});
    term_->operands.push_back((*operand_)());
  }

  Range read_symbol() {
    scanner_->skip_spaces();
    const std::size_t start = scanner_->position();
    const bool quoted = scanner_->take("'");
    // The longest symbol that stands here, since one may have a space or a plus sign in it.
    std::string_view word = scanner_->rest().substr(0, 0);
    for (const auto& symbol : pool_->die.symbols) {
      const std::string_view here = scanner_->rest().substr(0, symbol.size());
      if (here.size() > word.size() && same_name(symbol, here) && !is_name_character(scanner_->peek(here.size())))
        word = here;
    }
    if (word.empty()) throw UnplacedError(unknown_name("symbol", scanner_->take_word(), pool_->die.symbols), start);
    scanner_->move_to(scanner_->position() + word.size());
    if (quoted) scanner_->expect("'");
    pool_->modifiers += word;
    const std::int64_t face = pool_->die.face_called(word).value_or(0);
    return {face, face};
  }

  /// The faces that a modifier applies to: "1", "<3", ">=5", "=miss" or "<=(n)". False if none is written.
  bool read_faces(std::optional<Range>& faces, Blank::Part part) {
    if (is_space(scanner_->peek())) return false;
    const std::size_t start = scanner_->position();
    const auto comparison = scanner_->peek() == '!' ? std::nullopt : scanner_->take_comparison();
    if (comparison == Op::unequal) scanner_->fail("expected a number");
    pool_->modifiers += scanner_->since(start);
    if (comparison) scanner_->skip_spaces();
    const char next = scanner_->peek();
    if (!pool_->die.symbols.empty()) {
      if (comparison != Op::equal) scanner_->fail("name a symbol with =, as in =miss");
      faces = read_symbol();
    } else if (next == '(') {
      leave_blank(part, comparison.value_or(Op::equal));
    } else if (comparison || is_digit(next) || (next == '-' && !pool_->die.faces.empty())) {
      const std::size_t number_start = scanner_->position();
      faces = matching_faces(comparison.value_or(Op::equal), scanner_->take_signed());
      pool_->modifiers += scanner_->since(number_start);
    } else {
      return false;
    }
    return true;
  }

  bool take_modifier(std::initializer_list<std::string_view> spellings) {
    const auto found = std::ranges::find_if(spellings, [&](auto spelling) { return scanner_->take(spelling); });
    if (found != spellings.end()) pool_->modifiers += *found;
    return found != spellings.end();
  }

  bool read_keep() {
    const std::size_t start = scanner_->position();
    if (!take_modifier({"kh", "kl", "dh", "dl"})) return false;
    only_once(pool_->keep.has_value(), "keep or drop", start);
    if (!pool_->die.symbols.empty()) throw UnplacedError("symbols have no highest or lowest", start);
    const std::string spelling = lower(scanner_->since(start));
    const std::size_t number_start = scanner_->position();
    pool_->keep =
        Keep{spelling[0] == 'd', spelling[1] == 'h', is_digit(scanner_->peek()) ? scanner_->take_number() : 1};
    pool_->modifiers += scanner_->since(number_start);
    if (scanner_->position() == number_start && scanner_->peek() == '(') leave_blank(Blank::Part::keep, Op::equal);
    return true;
  }

  bool read_reroll() {
    const std::size_t start = scanner_->position();
    if (!take_modifier({"ro", "rr"})) return false;
    only_once(pool_->reroll || has_blank(Blank::Part::reroll), "reroll", start);
    pool_->reroll_once = pool_->modifiers.ends_with("ro");
    if (!read_faces(pool_->reroll, Blank::Part::reroll)) scanner_->fail("say which faces to reroll, as in ro1 or rr<3");
    return true;
  }

  [[nodiscard]] Range highest_face() const {
    const Die& die = pool_->die;
    if (!die.symbols.empty()) scanner_->fail("name a symbol with =, as in =miss");
    if (!die.faces.empty() || die.digits > 1) return {die.result_ranges().back().high, Range::open_high};
    const auto* sides = term_->operands[1].as<Expr::Number>();
    if (sides == nullptr) scanner_->fail("say which faces of this die explode, as in !>=5");
    return {sides->value, Range::open_high};
  }

  bool read_explosion() {
    const std::size_t start = scanner_->position();
    if (!take_modifier({"!!", "!"})) return false;
    only_once(pool_->explode || pool_->compounds || has_blank(Blank::Part::explode), "explode", start);
    pool_->compounds = scanner_->since(start) == "!!";
    if (pool_->compounds) {
      read_compounding(start);
    } else if (scanner_->peek() == '-' || !read_faces(pool_->explode, Blank::Part::explode)) {
      pool_->explode = highest_face();
    }
    return true;
  }

  void read_compounding(std::size_t start) {
    if (!pool_->die.symbols.empty()) throw UnplacedError("symbols cannot be added up, so they cannot compound", start);
    // Where the sides are worked out while rolling, so is the top face.
    if (pool_->die.faces.empty() && term_->operands[1].as<Expr::Number>() == nullptr) return;
    pool_->explode = highest_face();
    Scanner ahead = *scanner_;
    if (is_space(ahead.peek())) return;
    const bool compares = ahead.take_comparison().has_value();
    ahead.skip_spaces();
    if (!is_digit(ahead.peek())) return;
    const std::int64_t target = ahead.take_number();
    if (compares && target > pool_->explode->low) return;
    const std::string_view dice = ahead.since(term_->offset).substr(0, scanner_->position() - term_->offset);
    if (!compares && is_one_of(ahead.peek(), "<=>"))
      throw UnplacedError(phrase("dice compound only on their top face, so write {}{}", dice, ahead.rest()), start);
    throw UnplacedError(phrase("this is ambiguous: {0} could be where the dice compound, or what is counted. They "
                               "always compound on the top face, so to count, put a space first: '{1} {2}{3}'. To "
                               "explode on other faces, use one !",
                               target, dice, compares ? "" : ">=", ahead.since(scanner_->position())),
                        start);
  }

  /// Reads ">=4", and after it "f1" and "t6", if they are there.
  void read_count() {
    const std::size_t start = scanner_->position();
    const auto comparison = scanner_->take_comparison();
    if (!comparison || comparison == Op::unequal) {
      scanner_->move_to(start);
      return;
    }
    pool_->count_at = pool_->modifiers.size();
    pool_->modifiers += sign_of(*comparison);
    scanner_->skip_spaces();
    if (!pool_->die.symbols.empty()) {
      if (comparison != Op::equal) throw UnplacedError("symbols have no order: count one with =, as in =hit", start);
      pool_->tally = read_symbol();
    } else if (is_digit(scanner_->peek()) || is_one_of(scanner_->peek(), "+-")) {
      const std::int64_t target = scanner_->take_signed();
      pool_->tally = matching_faces(*comparison, target);
      pool_->modifiers += std::to_string(target);
    } else if (!scanner_->sees_die()) {
      leave_blank(Blank::Part::tally, *comparison);
    }
    if (scanner_->sees_die())
      scanner_->fail("a count needs a number to match. To compare two totals, put the first in parentheses: (1d6)>1d6");
    while (read_weighting("f", pool_->cancels, Blank::Part::cancels) ||
           read_weighting("t", pool_->doubles, Blank::Part::doubles)) {
    }
    if (trim(scanner_->rest()) == "+") scanner_->fail("leave out this +, since >= already means that number or more");
    if (scanner_->peek() == '!' && scanner_->peek(1) != '=')
      scanner_->fail("an explosion comes before the count and names its face, as in 6d6!6>=4");
  }

  bool read_weighting(std::string_view letter, std::optional<Range>& faces, Blank::Part part) {
    const std::size_t start = scanner_->position();
    if (is_letter(scanner_->peek(1)) || !take_modifier({letter})) return false;
    only_once(faces || has_blank(part), letter == "f" ? "have f" : "have t", start);
    if (!read_faces(faces, part))
      scanner_->fail("say which faces, as in f1 for each 1 to take a hit away, or t6 for each 6 to count twice");
    return true;
  }

  Scanner* scanner_;
  Pool* pool_;
  Expr* term_;
  const OperandReader* operand_;
};

void check_keep(const Pool& pool, std::int64_t dice, std::size_t start) {
  if (!pool.keep || (pool.explode && !pool.compounds) || pool.keep->count <= dice) return;
  throw UnplacedError(
      phrase("cannot {} {} of {}", pool.keep->drops ? "drop" : "keep", pool.keep->count, counted(dice, "die", "dice")),
      start);
}

}  // namespace

Expr parse_dice_term(Scanner& scanner, Expr count, const OperandReader& operand) {
  const auto pool = std::make_shared<Pool>();
  Expr term{Expr::Dice{pool}, {}, count.offset};
  term.operands.push_back(std::move(count));
  scanner.take("d");
  term.operands.push_back(read_die(scanner, pool->die, operand));
  ModifierReader(scanner, *pool, term, operand).read();

  const auto& dice = std::get<Expr::Dice>(term.node);
  const auto* fixed_count = term.operands[0].as<Expr::Number>();
  const auto* fixed_sides = term.operands[1].as<Expr::Number>();
  if (fixed_sides == nullptr || !dice.blanks.empty()) return term;
  try {
    *pool = resolve_pool(dice, std::array{fixed_count != nullptr ? fixed_count->value : 1, fixed_sides->value});
  } catch (const UnplacedError& error) {
    // Advice that ends with these dice, written another way, must not lose what follows them.
    const bool goes_on = is_one_of(scanner.peek(), "+-*/") && contains(error.what(), "To compare the total");
    throw UnplacedError(error.what() + (goes_on ? shortened(scanner.rest()) : ""), term.offset);
  }
  if (fixed_count == nullptr) return term;
  check_keep(*pool, pool->count, term.offset);
  term.operands.clear();
  return term;
}

Expr parse_mixed_pool(Scanner& scanner, std::vector<Expr> members, std::size_t start, const OperandReader& operand) {
  std::optional<std::int64_t> dice = 0;
  std::vector<Pool> fixed;
  for (const Expr& member : members) {
    const Pool* own = member.is_open_pool() ? member.as<Expr::Dice>()->pool.get() : nullptr;
    if (own != nullptr && own->explode && !own->compounds) {
      throw UnplacedError("in a mixed pool each die keeps its own total, so write !! for it to compound",
                          member.offset);
    }
    if (own != nullptr && !member.operands.empty()) dice.reset();
    if (dice) *dice += own != nullptr ? own->count : 1;
    if (dice && own != nullptr) fixed.push_back(*own);
  }
  const auto pool = std::make_shared<Pool>();
  Expr term{Expr::Dice{pool, {}, members.size()}, std::move(members), start};
  ModifierReader(scanner, *pool, term, operand).read();
  if (scanner.sees("ro") || scanner.sees("rr") || (scanner.sees("!") && !scanner.sees("!="))) {
    scanner.fail("in a mixed pool, write this on each die, as in (d6!!,d8!!)kh1");
  }
  if (dice) check_keep(*pool, *dice, start);
  if (dice && fixed.size() == term.as<Expr::Dice>()->members && term.operands.size() == fixed.size()) {
    pool->count = *dice;
    pool->members = std::make_shared<std::vector<Pool>>(std::move(fixed));
  }
  return term;
}

}  // namespace murphy
