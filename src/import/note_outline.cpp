#include "note_outline.hpp"

#include <algorithm>

#include "cells.hpp"
#include "flags.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

/// "secret: true", "title: GM only", or a tag such as "- spoilers".
bool is_secret_property(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return trim(line).starts_with("- ") && is_marked(line, Label::name);
  const std::string key = lower(trim(line.substr(0, colon)));
  const std::string_view value = line.substr(colon + 1);
  if (is_among(key, {"title", "tag", "tags", "visibility", "audience", "access"}))
    return is_marked(value, Label::title);
  return yes_or_no(value).value_or(false) && is_marked(key, Label::name);
}

/// Most lines of a paragraph head nothing, and must not end a secret as a title would.
bool looks_like_title(std::string_view line) {
  constexpr std::ptrdiff_t most_spaces = 2;
  const bool is_bold =
      (line.starts_with("**") && line.ends_with("**")) || (line.starts_with("__") && line.ends_with("__"));
  return is_bold || (undecorated(line).ends_with(':') && std::ranges::count(line, ' ') <= most_spaces);
}

}  // namespace

NoteOutline::NoteOutline(std::string_view name, std::span<const std::string_view> front_matter) {
  const auto property = std::ranges::find_if(front_matter, is_secret_property);
  blocks_.push_back(Outline().within(property != front_matter.end() ? "secret" : name));
}

void NoteOutline::enter(std::string_view first_line) {
  first_line.remove_prefix(std::min(first_line.find_first_not_of("> \t"), first_line.size()));
  blocks_.push_back(here().within(first_line.starts_with("[!") ? first_line : ""));
}

void NoteOutline::read(std::string_view text) {
  const bool was_hidden = html_.hides();
  html_.take_tags_in(text);
  if (was_hidden || html_.hides()) return;
  const auto lines = split(trim(text), '\n');
  for (const std::string_view written : lines) {
    const std::string open = without_comments(with_hidden_html_commented(written)).open;
    if (const auto tag = tag_at(open); tag && tag->name.size() == 2 && tag->name[0] == 'h' && is_digit(tag->name[1])) {
      here().heading(open, static_cast<std::size_t>(tag->name[1] - '0'));
      continue;
    }
    // A line that is wrapped may start with any word.
    const bool stands_alone = lines.size() == 1 || &written == lines.data() || open.starts_with("**");
    if (looks_like_title(open) || secrecy_of(open, stands_alone ? Label::title : Label::sentence) != Secrecy::unmarked)
      here().prose(open);
  }
}

}  // namespace murphy
