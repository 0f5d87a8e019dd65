#include "html.hpp"

#include <algorithm>

#include "murphy/base/text.hpp"
#include "murphy/render/escape.hpp"
#include "murphy/render/resources.hpp"

namespace murphy {
namespace {

std::string class_attribute(std::string_view style) {
  return style.empty() ? "" : phrase(" class=\"{}\"", style);
}

}  // namespace

std::string html_start(std::string_view title, std::string_view body_class) {
  return phrase(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>\n{}</style>\n</head>\n<body{}>\n",
      html_text(title), resource("sheet.css"), class_attribute(body_class));
}

std::string html_element(std::string_view tag, std::string_view style, std::string_view text) {
  return text.empty() ? "" : phrase("<{0}{1}>{2}</{0}>", tag, class_attribute(style), html_text(text));
}

std::string html_words(std::string_view text, std::span<const std::string> literals) {
  const bool is_typed = std::ranges::any_of(literals, [](const std::string& each) { return contains(each, "**"); });
  if (is_typed) return html_text(text);
  return with_pairs_as(html_text(text), [](std::string_view inner) { return phrase("<strong>{}</strong>", inner); });
}

}  // namespace murphy
