#pragma once

#include <map>

#include "html_parser.hpp"
#include "murphy/base/text.hpp"

namespace murphy {

/// Which elements of a page are not shown: by their own attributes, or by a rule for a class or an id in its <style>.
class HidingStyles {
 public:
  explicit HidingStyles(const HtmlNode& root) { find_sheets(root); }

  /// True if the element hides what is inside it. Elements must be entered and left in the order of the page.
  bool enter(const HtmlNode& element);
  void leave(const HtmlNode& element);

 private:
  void find_sheets(const HtmlNode& node);
  void read_sheet(std::string_view css);
  void add_selector(std::string_view selector);

  /// By the last class or id of a selector, such as ".gm": its others, which the element or one round it must have.
  std::multimap<std::string, Words> rules_;
  std::map<std::string, std::size_t> open_;  // how many of the open elements have each
};

}  // namespace murphy
