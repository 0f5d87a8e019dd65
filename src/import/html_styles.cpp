#include "html_styles.hpp"

#include <algorithm>

#include "html.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

/// ".gm" and "#notes", as a selector has them.
Words selectors_for(const HtmlNode& element) {
  Words names;
  for (const std::string_view name : split(element.attribute("class"), ' ')) {
    if (!name.empty()) names.push_back(phrase(".{}", name));
  }
  if (!element.attribute("id").empty()) names.push_back(phrase("#{}", element.attribute("id")));
  return names;
}

void append_text(const HtmlNode& node, std::string& out) {
  if (node.kind != HtmlNode::Kind::element) out += node.words;
  for (const HtmlNode& child : node.children) append_text(child, out);
}

bool has_marked_summary(const HtmlNode& details) {
  const auto summary = std::ranges::find(details.children, "summary", &HtmlNode::words);
  std::string words;
  if (summary != details.children.end()) append_text(*summary, words);
  return is_marked(shortened(words, 300), Label::title);
}

}  // namespace

void HidingStyles::find_sheets(const HtmlNode& node) {
  for (const HtmlNode& child : node.children) {
    if (child.kind != HtmlNode::Kind::element) continue;
    std::string css;
    if (child.words == "style" && child.attribute("media") != "print") append_text(child, css);
    css.empty() ? find_sheets(child) : read_sheet(css);
  }
}

/// A rule inside another, such as one for printing or for a narrow screen, does not always hold.
void HidingStyles::read_sheet(std::string_view css) {
  std::string selectors;
  std::string declarations;
  int depth = 0;
  for (std::size_t at = 0; at < css.size(); ++at) {
    if (css.substr(at).starts_with("/*")) {
      at = std::min(css.find("*/", at + 2), css.size()) + 1;
    } else if (css[at] == '}' && depth == 1) {
      depth = 0;
      const bool hides = !trim(selectors).starts_with('@') && is_hiding_css(declarations);
      for (const std::string_view selector : split(hides ? std::string_view(selectors) : "", ','))
        add_selector(trim(selector));
      selectors.clear();
      declarations.clear();
    } else {
      depth += css[at] == '{' ? 1 : (css[at] == '}' && depth > 0 ? -1 : 0);
      (depth > 0 ? declarations : selectors) += css[at];
      if (depth == 0 && (css[at] == ';' || selectors.ends_with("<!--"))) selectors.clear();
    }
  }
}

void HidingStyles::add_selector(std::string_view selector) {
  constexpr std::size_t most_alike = 20;
  const std::string_view last = selector.substr(selector.find_last_of(" >\n\t") + 1);
  if (selector.find_first_of(":[+~") != std::string_view::npos || last.find_first_of(".#") == std::string_view::npos)
    return;
  Words names;
  for (auto at = selector.find_first_of(".#"); at != std::string_view::npos; at = selector.find_first_of(".#", at + 1))
    names.emplace_back(selector.substr(at, selector.find_first_of(".# >\n\t", at + 1) - at));
  const std::string key = std::move(names.back());
  names.pop_back();
  // Past so many, the class hides wherever it is.
  if (rules_.count(key) >= most_alike || names.size() > most_alike) {
    rules_.erase(key);
    names.clear();
  }
  rules_.emplace(key, std::move(names));
}

bool HidingStyles::enter(const HtmlNode& element) {
  const Words names = rules_.empty() ? Words() : selectors_for(element);
  for (const std::string& name : names) ++open_[name];
  const auto is_open = [&](const std::string& name) { return open_.contains(name); };
  const auto has_rule = [&](const std::string& name) {
    const auto [first, end] = rules_.equal_range(name);
    return std::any_of(first, end, [&](const auto& rule) { return std::ranges::all_of(rule.second, is_open); });
  };
  // The classes of a whole page tell of its theme and its state, as "sidebar-hidden" does.
  const std::string_view classes = is_among(element.words, {"html", "body"}) ? "" : element.attribute("class");
  return std::ranges::any_of(names, has_rule) || (element.words == "details" && has_marked_summary(element)) ||
         hides_by({element.words, element.has("hidden"), classes, element.attribute("style"),
                   element.attribute("data-visibility"), element.attribute("id")});
}

void HidingStyles::leave(const HtmlNode& element) {
  for (const std::string& name : rules_.empty() ? Words() : selectors_for(element)) {
    if (--open_[name] == 0) open_.erase(name);
  }
}

}  // namespace murphy
