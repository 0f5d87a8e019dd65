#include "json_slips.hpp"

#include <algorithm>

namespace murphy {
namespace {

/// Given its opening quote, the place just after a string.
std::size_t after_string(std::string_view text, std::size_t at) {
  for (at = text.find('"', at + 1); at != std::string_view::npos; at = text.find('"', at + 1)) {
    const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0) return at + 1;
  }
  return text.size() + 1;
}

struct Bracket {
  std::size_t offset;
  std::size_t indent;  // of its line
};

/// What the brackets before some place show.
struct Brackets {
  std::vector<Bracket> open;
  /// The first that was still open when a later line began no further in than its own: its closer is probably missing.
  std::optional<std::size_t> outdented;
};

std::size_t end_of_token(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("//")) return std::min(text.find('\n', at), text.size()) - 1;
  if (text.substr(at).starts_with("/*")) return std::min(text.find("*/", at), text.size()) + 1;
  return text[at] == '"' ? after_string(text, at) - 1 : at;
}

Brackets brackets_in(std::string_view text) {
  Brackets found;
  std::size_t line_start = 0;
  std::optional<std::size_t> indent;
  for (std::size_t at = 0; at < text.size(); at = end_of_token(text, at) + 1) {
    const char c = text[at];
    if (c == '\n') {
      line_start = at + 1;
      indent.reset();
    }
    if (is_space(c) || c == '/') continue;
    const bool closes = is_one_of(c, "]}");
    if (!indent) {
      indent = at - line_start;
      if (!closes && !found.outdented && found.open.size() > 1 && found.open.back().indent >= *indent && *indent > 0)
        found.outdented = found.open.back().offset;
    }
    if (is_one_of(c, "[{")) found.open.push_back({at, *indent});
    if (closes && !found.open.empty()) found.open.pop_back();
  }
  return found;
}

Fault unclosed(std::string_view text, std::size_t opener) {
  return {opener,
          phrase("this {} is not closed. Add a {} where it should end", text[opener], text[opener] == '{' ? '}' : ']')};
}

std::optional<Fault> explain_brackets(std::string_view text, std::size_t at, bool follows_comma) {
  const Brackets brackets = brackets_in(text.substr(0, at));
  if (brackets.open.empty()) {
    const std::string_view before = trim(text.substr(0, at));
    if (before.empty() || !is_one_of(before[0], "[{")) return Fault{0, "it should start with a {"};
    return Fault{at, "this comes after the last closing bracket, so there is one too many before it"};
  }
  const std::size_t innermost = brackets.open.back().offset;
  const bool in_object = text[innermost] == '{';
  const bool wrong_closer = at < text.size() && text[at] == (in_object ? ']' : '}');
  const bool lacks_key = at < text.size() && in_object && follows_comma && is_one_of(text[at], "[{");
  const bool key_in_list = !in_object && trim(text.substr(0, at)).ends_with(':');
  if (at < text.size() && !wrong_closer && !lacks_key && !key_in_list) return std::nullopt;
  return unclosed(text, at == text.size() ? brackets.outdented.value_or(innermost) : innermost);
}

}  // namespace

std::optional<Fault> explain_slip(std::string_view text, std::size_t after, std::size_t at, bool after_key) {
  const std::string_view rest = text.substr(at);
  const std::string_view between = text.substr(after, at - std::min(after, at));
  const bool follows_comma = contains(between, ",");
  const bool follows_value =
      after > 0 && !is_one_of(text[after - 1], "[{") && !follows_comma && !contains(between, ":");
  if (trim(text).empty()) return Fault{at, "there is nothing in it"};
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if (rest.starts_with("“") || rest.starts_with("”") ||
      (line.starts_with('"') && contains(line, "”") && std::ranges::count(line, '"') % 2 == 1)) {
    return Fault{at, "these are curly quotes, as a word processor makes. JSON needs straight ones: \""};
  }
  if (rest.starts_with('\'') || rest.starts_with("‘")) return Fault{at, "JSON puts text in double quotes: \""};
  const bool follows_text = after > 1 && text[after - 1] == '"' && !contains(between, "\n");
  if (follows_text && !rest.empty() && (!is_one_of(rest[0], "\"[]{}") || (rest[0] == '"' && between.empty())) &&
      !contains(between, ":")) {
    if (is_digit(text[after - 2]))
      return Fault{after - 1, R"(this inch mark ends the text. Write it as \" or as the word inches)"};
    if (!follows_comma && !is_digit(rest[0]))
      return Fault{after - 1, R"(this quote ends the text. For a quote inside it, write \")"};
  }
  if (follows_comma && !rest.empty() && is_one_of(rest[0], "]}"))
    return Fault{at, "remove the comma before this bracket"};
  if (auto fault = explain_brackets(text, at, follows_comma)) return fault;
  if (follows_value && (is_one_of(rest[0], "\"[{-") || is_digit(rest[0])))
    return Fault{after, after_key ? "a colon is missing here" : "a comma is missing here"};
  if (line.starts_with('"') && end_of_token(line, 0) >= line.size())
    return Fault{at, R"(this text has no closing quote on its line. For a new line inside it, write \n)"};
  if (is_letter(rest[0])) return Fault{at, "a word needs double quotes round it"};
  return std::nullopt;
}

}  // namespace murphy
