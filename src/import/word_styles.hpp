#pragma once

#include <map>
#include <set>

#include "blocks.hpp"
#include "office.hpp"

/// The styles and the numbering of a Word file, as ECMA-376 part 1, sections 17.7 and 17.9, describe them.
namespace murphy {

/// True of an element such as <w:b/> that is there and is not turned off.
bool is_on(pugi::xml_node flag);

class WordStyles {
 public:
  /// The parts must outlive it.
  WordStyles(const XmlPart& styles, const XmlPart& numbering);

  /// A property of a run, from the run itself or else from its style or its paragraph's.
  [[nodiscard]] pugi::xml_node of_run(pugi::xml_node run, std::string_view paragraph_style,
                                      std::string_view name) const;
  /// A block of the paragraph's kind, with no lines yet. An item takes the next number of its list.
  Block block_for(pugi::xml_node paragraph);

 private:
  static constexpr std::size_t levels = 9;

  /// The first that the style or one that it is based on has, in its `group` of properties.
  [[nodiscard]] pugi::xml_node of_style(std::string_view id, std::string_view group, std::string_view name) const;
  void number_item(std::string_view list, std::size_t level, Block& item);

  using ById = std::map<std::string_view, pugi::xml_node>;
  ById styles_;
  ById lists_;
  ById schemes_;
  std::map<std::string_view, std::array<std::optional<std::int64_t>, levels>> counts_;  // for each scheme
  std::set<std::string_view> begun_;
  bool was_numbered_ = false;  // of the last outermost item
};

}  // namespace murphy
