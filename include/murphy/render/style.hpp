#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "murphy/base/error.hpp"

/// What all the formats share, and text for a terminal.
namespace murphy {

enum class Format : std::uint8_t { text, plain, markdown, json, csv, html };

constexpr bool is_for_people(Format format) {
  return format == Format::text || format == Format::markdown || format == Format::html;
}

enum class Ink : std::uint8_t { normal, strong, quiet, who, secret, bad, bar };

struct Style {
  bool color = false;
  std::size_t width = 0;  ///< 0 where lines are not wrapped

  /// Appends text with no control character left raw.
  void paint(std::string& out, Ink ink, std::string_view text) const;

  /// The lines that a text makes, each at most `margin` narrower than the width. A line of the text that starts with a
  /// space is a drawing, and is left as it is.
  [[nodiscard]] std::vector<std::string_view> wrap(std::string_view text, std::size_t margin) const;

  /// Wraps and paints a text. Its first line follows `first`, and the others are indented as far.
  void paragraph(std::string& out, std::string_view first, Ink ink, std::string_view text) const;

  /// On a terminal, the same text with each **pair of marks** made one that `paint` shows as bold.
  [[nodiscard]] std::string with_bold(std::string_view text) const;
};

/// False if the text surely has no control characters, line breaks among them.
bool may_have_controls(std::string_view text);
/// Appends text on one line: tabs and line breaks become spaces, and other control characters U+FFFD.
void append_one_line(std::string& out, std::string_view text);

/// File, line and column, the message, and the line itself with a caret under the place.
std::string diagnostic_text(const Diagnostic& diagnostic, const Style& style);

std::string_view severity_name(Severity severity);

}  // namespace murphy
