#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace murphy {

struct HtmlNode {
  enum class Kind : std::uint8_t { element, text, comment };

  Kind kind = Kind::element;
  bool is_hidden = false;  ///< it lies inside a tag that hides it, where the parser has not kept it inside
  std::string words;       ///< an element's name in lower case, or else its text
  std::size_t offset = 0;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::vector<HtmlNode> children;

  [[nodiscard]] bool has(std::string_view name) const;
  /// Empty if it has none of that name.
  [[nodiscard]] std::string_view attribute(std::string_view name) const;
};

/// tidy-html5, which mends what browsers put up with. It reads only the text that it is given. One parser is quicker
/// for many small texts than one for each, and all that it reads counts toward the same limit on tags.
class HtmlParser {
 public:
  HtmlParser();
  HtmlParser(const HtmlParser&) = delete;
  HtmlParser& operator=(const HtmlParser&) = delete;
  ~HtmlParser();

  /// The text must be UTF-8. Throws an UnplacedError past a limit.
  HtmlNode parse(std::string_view html);

 private:
  struct Tidy;

  std::unique_ptr<Tidy> tidy_;
  std::size_t tags_ = 0;
};

}  // namespace murphy
