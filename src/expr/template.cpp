#include "murphy/expr/template.hpp"
#include <algorithm>

namespace murphy {
namespace {

/// Reads from just inside an opening brace to just past its closing one.
Template::Hole parse_hole(std::string_view text, std::size_t& position, const TableFinder& tables) {
  const std::size_t start = position;
  const std::size_t close = text.find('}', start);
  if (close == std::string_view::npos)
    throw UnplacedError("this brace is never closed; write {{ for a plain one", start - 1);

  Template::Hole hole;
  const std::string_view inside = trim(text.substr(start, close - start));
  if (inside.starts_with('@') && !contains(inside, "[")) {
    // Alone in its braces, a table's name may hold spaces and punctuation.
    try {
      hole.formula = {std::string(inside), {Expr::Constant{Value(tables(trim(inside.substr(1))))}, {}, start}};
    } catch (const UnplacedError& error) {
      throw UnplacedError(error.what(), start);
    }
    position = close + 1;
    return hole;
  }
  hole.formula.expr = parse_expression_at(text, position, tables);
  hole.formula.text = trim(text.substr(start, position - start));
  hole.optional = text.substr(position).starts_with('?');
  if (hole.optional) ++position;
  if (!text.substr(position).starts_with('}')) {
    throw UnplacedError("expected '}' to end the expression; write {{ and }} for plain braces", position);
  }
  ++position;
  return hole;
}

}  // namespace

std::string Template::as_written() const {
  std::string out;
  expand(out, [&](const Hole& hole) { out.append("{").append(hole.formula.text).append(hole.optional ? "?}" : "}"); });
  return out;
}

Template parse_template(std::string_view text, const TableFinder& tables, std::vector<UnplacedError>& errors) {
  constexpr std::size_t most_errors = 10;
  Template result;
  for (std::size_t position = 0, open = text.find('{');;) {
    if (open < position) open = text.find('{', position);
    const std::size_t brace = std::min({open, text.substr(0, open).find('}', position), text.size()});
    result.words += text.substr(position, brace - position);
    if (brace == text.size()) return result;
    position = brace + 1;
    if (text.substr(position).starts_with(text[brace])) {
      result.words += text[position++];
      continue;
    }
    try {
      if (text[brace] == '}') throw UnplacedError("this brace closes nothing; write }} for a plain one", brace);
      result.holes.push_back(parse_hole(text, position, tables));
      result.holes.back().position = result.words.size();
    } catch (const UnplacedError& error) {
      errors.push_back(error);
      position = text.find('}', brace) + 1;
      if (position == 0 || errors.size() == most_errors) return result;
    }
  }
}

std::string escape_braces(std::string_view text) {
  if (!contains(text, "{") && !contains(text, "}")) return std::string(text);
  return replaced(replaced(text, "{", "{{"), "}", "}}");
}

}  // namespace murphy
