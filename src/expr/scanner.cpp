#include "scanner.hpp"

#include <algorithm>
#include <array>

#include "murphy/base/error.hpp"

namespace murphy {

bool Scanner::sees_whole(std::string_view spelling) const {
  std::size_t at = 0;
  while (at < spelling.size() && ascii_lower(peek(at)) == spelling[at]) ++at;
  return at == spelling.size();
}

bool Scanner::take_sign(std::string_view spelling) {
  skip_spaces();
  return take(spelling);
}

bool Scanner::take_keyword(std::string_view word) {
  skip_spaces();
  return sees(word) && !is_name_character(peek(word.size())) && take(word);
}

void Scanner::expect(std::string_view spelling) {
  if (!take_sign(spelling)) fail(phrase("expected '{}'", spelling));
}

std::optional<Op> Scanner::take_comparison() {
  static constexpr std::array<std::pair<std::string_view, Op>, 11> spellings = {{{"!=", Op::unequal},
                                                                                 {"≠", Op::unequal},
                                                                                 {"<=", Op::at_most},
                                                                                 {"≤", Op::at_most},
                                                                                 {">=", Op::at_least},
                                                                                 {"≥", Op::at_least},
                                                                                 {"<>", Op::unequal},
                                                                                 {"==", Op::equal},
                                                                                 {"=", Op::equal},
                                                                                 {"<", Op::less},
                                                                                 {">", Op::more}}};
  skip_spaces();
  if (!is_one_of(peek(), "<=>!") && is_ascii(peek())) return std::nullopt;
  for (const auto& [spelling, op] : spellings) {
    if (take(spelling)) return op;
  }
  return std::nullopt;
}

std::string_view Scanner::take_word() {
  const std::size_t start = position_;
  while (is_name_character(peek())) ++position_;
  return since(start);
}

std::int64_t Scanner::take_number() {
  const std::size_t start = position_;
  if (!is_digit(peek())) fail("expected a number");
  while (is_digit(peek())) ++position_;
  if (peek() == '.' && is_digit(peek(1))) fail("only whole numbers can be used; try a division, such as 3/2");
  const auto number = parse_number(since(start));
  if (!number) throw UnplacedError("overflow: the limit for a number is a signed 64 bits", start);
  return *number;
}

std::int64_t Scanner::take_signed() {
  if (take("-")) return -take_number();
  take("+");
  return take_number();
}

bool Scanner::sees_die() const {
  if (ascii_lower(peek()) != 'd') return false;
  if (is_digit(peek(1)) || is_one_of(peek(1), "%[(")) return true;
  Scanner after = *this;
  if (!after.take("df") && !after.take("dav")) return false;
  constexpr std::array<std::string_view, 7> sequels = {"kh", "kl", "dh", "dl", "ro", "rr", "x"};
  return !is_name_character(after.peek()) || std::ranges::any_of(sequels, [&](auto s) { return after.sees(s); });
}

void Scanner::fail(const std::string& message) const {
  throw UnplacedError(message, position_);
}

}  // namespace murphy
