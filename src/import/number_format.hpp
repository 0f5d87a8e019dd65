#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The codes by which a spreadsheet shows numbers, such as 0.0 or hh:mm, as ECMA-376 part 1, section 18.8.31 has them.
namespace murphy {

/// The code of a format that a workbook may use without spelling it out.
std::string_view built_in_format(int id);

class NumberFormat {
 public:
  /// A sign of a code such as 0, or else some words.
  struct Token {
    char sign = 0;
    std::string words;
  };
  /// A code has up to four sections, with ';' between them: for numbers above zero, those below it, zero, and text.
  struct Section {
    std::vector<Token> tokens;
    std::string signs;      ///< those of its tokens, in order
    std::string condition;  ///< such as ">=6", in place of the usual
  };

  explicit NumberFormat(std::string_view code);

  /// With nothing rounded: a number, a percentage, a date as 2026-03-01, or a time as the ratio that may have been
  /// typed.
  [[nodiscard]] std::string exact(double number, bool counts_from_1904) const;
  /// Empty where the code adds nothing to that, or is one that Murphy does not follow.
  [[nodiscard]] std::string shown(double number, bool counts_from_1904) const;

  // A section that is empty shows nothing, as in ";;;".
  [[nodiscard]] bool hides(double number) const;
  [[nodiscard]] bool hides_text() const;

 private:
  [[nodiscard]] const Section& section_for(double number) const;

  std::vector<Section> sections_;
};

}  // namespace murphy
