#include "foundry_text.hpp"

#include <algorithm>

#include "foreign_dice.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/template.hpp"

namespace murphy {
namespace {

constexpr std::size_t longest_markup = 400;

/// Takes a "{label}" if one comes next.
std::optional<std::string_view> take_label(std::string_view& text) {
  const std::size_t end = text.starts_with('{') ? text.find_first_of("{}", 1) : std::string_view::npos;
  if (end == std::string_view::npos || text[end] != '}') return std::nullopt;
  const std::string_view label = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return label;
}

/// Foundry's ids are sixteen letters and digits.
bool is_id(std::string_view word) {
  return word.size() == 16 && std::ranges::all_of(word, is_alphanumeric);
}

/// The label's own words, with the roll where it shows the dice.
std::string labelled(const std::string& hole, std::optional<std::string_view> label) {
  const auto dice = label ? find_dice(*label) : std::nullopt;
  if (dice) return escape_braces(label->substr(0, dice->from)) + hole + escape_braces(label->substr(dice->to));
  return label ? phrase("{} ({})", hole, escape_braces(*label)) : hole;
}

}  // namespace

Prose FoundryText::read(std::string_view html, ImportedTable& table, std::size_t offset) {
  table_ = &table;
  offset_ = offset;
  const Prose written = without_tags(html, *parser_);
  Prose prose = as_template(written.open);
  const Prose hidden = as_template(written.secret);
  prose.open = trim(prose.open);
  prose.secret = trim(phrase("{} {}{}", prose.secret, hidden.open, hidden.secret));
  return prose;
}

std::optional<std::string> FoundryText::roll_on(std::string_view id) const {
  const auto table = tables_.find(id);
  return table != tables_.end() && expand_ != Expand::none ? std::optional(phrase("{{@{}}}", table->second))
                                                           : std::nullopt;
}

Prose FoundryText::as_template(const std::string& text) {
  const std::string decoded = decode_entities(text);
  Prose out;
  for (std::string_view rest = trim(decoded); !rest.empty();) {
    const std::size_t at = std::min(rest.find_first_of("[@&"), rest.size());
    out.open += escape_braces(rest.substr(0, at));
    rest.remove_prefix(at);
    if (rest.empty() || take_roll(rest, out) || take_link(rest, out.open)) continue;
    out.open += rest[0];
    rest.remove_prefix(1);
  }
  return out;
}

/// [[1d12]], or [[/r 5d4 # flavour]]{label}
bool FoundryText::take_roll(std::string_view& rest, Prose& out) {
  std::size_t end = rest.starts_with("[[") ? rest.substr(0, longest_markup).find("]]") : std::string_view::npos;
  if (end == std::string_view::npos) return false;
  if (rest.substr(end).starts_with("]]]") && contains(rest.substr(2, end - 2), "[")) ++end;
  const std::string_view written = rest.substr(0, end + 2);
  std::string_view formula = trim(written.substr(2, end - 2));
  const std::string command = formula.starts_with('/') ? lower(formula.substr(0, formula.find(' '))) : "";
  formula = trim(formula.substr(0, formula.find('#')).substr(std::min(command.size(), formula.find('#'))));
  rest.remove_prefix(written.size());
  const auto label = take_label(rest);
  const bool is_private = is_among(command, {"/gmr", "/gmroll", "/br", "/broll", "/blindroll", "/sr", "/selfroll"});
  std::string& words = is_private ? out.secret.append(" ") : out.open;
  const auto dice = from_foundry(formula);
  if (dice && expand_ != Expand::none) {
    words += labelled(phrase("{{{}}}", *dice), label);
  } else {
    words += escape_braces(label.value_or(dice ? formula : written));
    if (expand_ != Expand::none) table_->warn(offset_, phrase("{} stays text: {}", written, cannot_roll(formula)));
  }
  return true;
}

/// @UUID[...]{label}, and the older links like it
bool FoundryText::take_link(std::string_view& rest, std::string& out) {
  const std::string_view start = rest.substr(0, longest_markup);
  const auto open =
      static_cast<std::size_t>(std::find_if_not(start.begin() + 1, start.end(), is_letter) - start.begin());
  const std::size_t close = start.find(']');
  if (rest[0] == '[' || open < 2 || !start.substr(open).starts_with('[') || close == std::string_view::npos)
    return false;
  const std::string_view link = start.substr(0, close);
  std::string_view target = link.substr(open + 1);
  target = target.substr(0, target.find('#'));
  const std::string_view last = target.substr(target.rfind('.') + 1);
  rest.remove_prefix(close + 1);
  const auto label = take_label(rest);
  const bool is_table = contains(link, "RollTable") || (contains(link, "Compendium") && tables_.contains(last));
  if (const auto hole = is_table ? roll_on(last) : std::nullopt) {
    out += *hole;
    return true;
  }
  if (is_table && expand_ != Expand::none)
    table_->warn(offset_, "this links to a table in another file, so it stays text");
  const std::string_view id = last.substr(0, last.find(' '));
  out += escape_braces(label.value_or(is_id(id) ? (is_table ? "(another table)" : "(a linked entry)") : last));
  return true;
}

}  // namespace murphy
