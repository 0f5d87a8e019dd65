#pragma once

#include <span>

#include "html.hpp"
#include "outline.hpp"

namespace murphy {

/// An outline with Markdown's other ways to put something under a mark: front matter, callouts and HTML.
class NoteOutline {
 public:
  /// `name` is a title over the whole note.
  explicit NoteOutline(std::string_view name = {}, std::span<const std::string_view> front_matter = {});

  /// The outline of the innermost block.
  [[nodiscard]] Outline& here() { return blocks_.back(); }
  /// A quotation or an item of a list begins with this line. Its marks end where it does.
  void enter(std::string_view first_line);
  void leave() { blocks_.pop_back(); }
  [[nodiscard]] std::size_t depth() const { return blocks_.size() - 1; }
  /// A paragraph, or a block of HTML.
  void read(std::string_view text);
  void take_tags_in(std::string_view text) { html_.take_tags_in(text); }

  [[nodiscard]] bool is_secret() const { return html_.hides() || blocks_.back().is_secret(); }

 private:
  std::vector<Outline> blocks_;
  HiddenHtml html_;
};

}  // namespace murphy
