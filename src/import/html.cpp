#include "html.hpp"

#include "cells.hpp"
#include "murphy/base/names.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

bool has_hiding_attribute(const std::string& tag, const std::string& name) {
  const std::string plain = replaced(replaced(tag, "'", "\""), " ", "");
  if (contains(plain, "data-visibility=") && !contains(plain, "data-visibility=\"all")) return true;
  if (contains(plain, "display:none") || contains(plain, "visibility:hidden")) return true;
  if (contains(tag + " ", " hidden ") || contains(tag, " hidden=")) return true;
  const std::size_t at = plain.find("class=");
  const std::string classes = at == std::string::npos ? "" : plain.substr(at, plain.find('"', at + 7) - at);
  return (contains(classes, "secret") || is_marked(classes, Label::column) ||
          (name == "section" && contains(plain, "secret"))) &&
         !contains(classes, "revealed");
}

/// `inside` is what follows a <details> tag.
bool has_marked_summary(std::string_view inside) {
  constexpr std::size_t longest = 300;
  const std::string start = lower(trim(inside.substr(0, longest)));
  return start.starts_with("<summary") && is_marked(start.substr(0, start.find("</summary")), Label::title);
}

}  // namespace

std::optional<HtmlTag> tag_at(std::string_view html) {
  const bool is_tag = html.size() > 1 && html[0] == '<' && (is_letter(html[1]) || is_one_of(html[1], "/!"));
  const std::size_t end = is_tag ? html.find_first_of("<>", 1) : std::string_view::npos;
  if (end == std::string_view::npos || html[end] == '<') return std::nullopt;
  const std::string written = lower(html.substr(1, end - 1));
  HtmlTag tag{slug(written.substr(0, written.find_first_of(" \t\n"))), end + 1, written.starts_with('/')};
  tag.can_hold = !written.ends_with('/') && !is_among(tag.name, {"img", "br", "hr"});
  tag.hides = tag.can_hold && !tag.closes &&
              (has_hiding_attribute(written, tag.name) ||
               (tag.name == "details" && has_marked_summary(html.substr(tag.length))));
  return tag;
}

void HiddenHtml::take(const HtmlTag& tag) {
  if (depth_ == 0 && tag.hides) name_ = tag.name;
  if (tag.can_hold && tag.name == name_ && (depth_ > 0 || tag.hides)) tag.closes ? --depth_ : ++depth_;
}

void HiddenHtml::take_tags_in(std::string_view text) {
  for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    if (const auto tag = tag_at(text.substr(at))) take(*tag);
  }
}

std::string with_hidden_html_commented(std::string_view text) {
  std::string out;
  std::string hidden;
  HiddenHtml html;
  for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<')) {
    const auto tag = tag_at(text.substr(at));
    const bool was_hidden = html.hides();
    if (tag) html.take(*tag);
    const std::size_t end = at + (tag ? tag->length : 1);
    if (was_hidden) {
      hidden.append(text.substr(0, at)) += tag ? ' ' : '<';
      if (!html.hides()) out += as_comment(std::exchange(hidden, {}));
    } else {
      out += text.substr(0, html.hides() ? at : end);
    }
    text.remove_prefix(end);
  }
  return out + (html.hides() ? as_comment(hidden.append(text)) : std::string(text));
}

}  // namespace murphy
