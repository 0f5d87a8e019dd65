#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/base/text.hpp"
#include "murphy/expr/arithmetic.hpp"

namespace murphy {

constexpr bool is_name_character(char c) {
  return is_alphanumeric(c) || c == '_';
}

/// A position in an expression's text. Nothing here skips spaces unless it says so.
class Scanner {
 public:
  explicit Scanner(std::string_view text, std::size_t position = 0) : text_(text), position_(position) {}

  [[nodiscard]] std::size_t position() const { return position_; }
  void move_to(std::size_t position) { position_ = position; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(position_); }
  [[nodiscard]] std::string_view since(std::size_t start) const { return text_.substr(start, position_ - start); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
  }

  void skip_spaces() {
    while (is_space(peek())) ++position_;
  }

  /// These two ignore letter case; `spelling` is in lower case.
  [[nodiscard, gnu::always_inline]] bool sees(std::string_view spelling) const {
    return ascii_lower(peek()) == spelling[0] && (spelling.size() == 1 || sees_whole(spelling));
  }
  [[gnu::always_inline]] bool take(std::string_view spelling) {
    const bool seen = sees(spelling);
    if (seen) position_ += spelling.size();
    return seen;
  }

  /// These four skip the spaces before what they take.
  bool take_sign(std::string_view spelling);
  bool take_keyword(std::string_view word);
  void expect(std::string_view spelling);
  std::optional<Op> take_comparison();

  std::string_view take_word();
  std::int64_t take_number();
  /// The same, with an optional sign.
  std::int64_t take_signed();

  /// True at the "d" of a die.
  [[nodiscard]] bool sees_die() const;

  [[noreturn]] void fail(const std::string& message) const;

 private:
  [[nodiscard]] bool sees_whole(std::string_view spelling) const;

  std::string_view text_;
  std::size_t position_;
};

}  // namespace murphy
