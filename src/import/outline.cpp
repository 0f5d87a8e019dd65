#include "outline.hpp"

#include <algorithm>

#include "cells.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

// A heading's depth is twice its level, so that a title with no level can be put between two.
constexpr std::size_t deepest_level = 6;
constexpr std::size_t longest_subject = 1'000;
constexpr std::size_t title_depth = 2 * (deepest_level + 1);

bool is_bold(std::string_view line) {
  return line.starts_with("**") || line.starts_with("__") || line.starts_with("<b>") || line.starts_with("<strong>");
}

std::string bare_title(std::string_view line) {
  std::string bare = undecorated(without_comments(line).open);
  if (bare.ends_with(':')) bare.pop_back();
  return bare;
}

/// A comment in a title is usually a secret of its own, and no mark.
Secrecy secrecy_in(std::string_view title) {
  const Prose words = without_comments(title);
  return is_marked(words.secret, Label::sentence) ? Secrecy::secret : secrecy_of(words.open, Label::title);
}

bool is_sentence(std::string_view line) {
  constexpr std::size_t longest_title = 80;
  const std::string bare = lower(bare_title(line));
  return bare.empty() || bare.size() > longest_title || is_one_of(bare.back(), ".!?") || bare.starts_with("roll ") ||
         bare.starts_with("then ");
}

}  // namespace

void Outline::open(std::string_view words, std::size_t depth, Style style) {
  const Secrecy secrecy = secrecy_in(words);
  std::string subject = shortened(subject_of(bare_title(words)), longest_subject);
  if (Level& last = levels_.back(); last.depth == title_depth) {
    const bool lies_under = is_bare_ && depth > levels_[levels_.size() - 2].depth + 1;
    if (subject.empty() && depth == title_depth) subject = last.subject;
    if (lies_under) {
      last.depth = depth - 1;
    } else if (last.is_secret && depth == title_depth && style != last.style && secrecy == Secrecy::unmarked) {
      last.subject = std::move(subject);
      return;
    }
  }
  while (levels_.back().depth >= depth) levels_.pop_back();
  const bool is_secret = secrecy == Secrecy::unmarked ? levels_.back().is_secret : secrecy == Secrecy::secret;
  levels_.push_back({depth, style, is_secret, subject.empty() ? levels_.back().subject : subject});
  is_bare_ = secrecy == Secrecy::secret;
}

void Outline::heading(std::string_view words, std::size_t level) {
  open(words, 2 * std::clamp<std::size_t>(level, 1, deepest_level), Style::heading);
}

void Outline::title(std::string_view line) {
  const std::size_t level = std::min(line.find_first_not_of('#'), line.size());
  if (level > 0) return heading(trim(line.substr(level)), level);
  open(line, title_depth, is_bold(line) ? Style::bold : Style::plain);
}

void Outline::prose(std::string_view line) {
  if (!is_sentence(line) || (is_marked(line, Label::name) && without_marks(line).empty())) return title(line);
  // "Secret: roll this behind the screen." has a title of its own in front.
  const std::size_t colon = line.find(':');
  const bool is_secret = is_marked(line, Label::sentence) ||
                         (colon != std::string_view::npos && is_marked(line.substr(0, colon), Label::title));
  if (!is_secret || this->is_secret()) return;
  const Level above = levels_.back();
  if (above.depth == title_depth) levels_.pop_back();
  levels_.push_back({title_depth, above.depth == title_depth ? above.style : Style::sentence, true, above.subject});
  is_bare_ = false;
}

Outline Outline::within(std::string_view title) const {
  const Secrecy secrecy = secrecy_in(title);
  Outline inner;
  inner.levels_ = {
      {0, Style::heading, secrecy == Secrecy::unmarked ? is_secret() : secrecy == Secrecy::secret, subject()}};
  return inner;
}

void cover_tables(std::span<ImportedTable> tables, Outline outline) {
  for (ImportedTable& table : tables) {
    const auto titles = std::exchange(table.titles, {});
    auto title = titles.begin();
    const auto read_down_to = [&](std::size_t offset) {
      for (; title != titles.end() && title->offset <= offset; ++title) outline.prose(title->words);
    };
    for (ImportedRow& row : table.rows) {
      read_down_to(row.offset);
      if (&row == table.rows.data()) table.secret = table.secret || outline.is_secret();
      row.is_secret = row.is_secret || (outline.is_secret() && !table.secret);
      outline.content();
    }
    read_down_to(std::string::npos);
  }
}

}  // namespace murphy
