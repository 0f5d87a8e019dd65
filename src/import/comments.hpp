#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace murphy {

/// Where the next `%%` or `<!--` is that is not in a span of code.
std::size_t find_comment(std::string_view text, std::size_t from);
/// Where the span of code that starts here ends, or else the backticks that start none.
std::size_t past_code(std::string_view text, std::size_t at);

/// Where a comment or a spoiler opens, and what will close it.
struct Opening {
  std::size_t at = 0;
  std::size_t length = 0;
  std::string_view closer;  ///< in lower case
};
/// The first `%%`, `<!--`, `>!`, `[spoiler]` or pair of `||` that is not in a span of code.
std::optional<Opening> find_opening(std::string_view text);

/// The comments of a note that are more than an aside within a line: those that start one, or run over several.
class Comments {
 public:
  struct Span {
    std::size_t from = 0;  ///< these take in the marks at each end
    std::size_t to = 0;
    bool is_html = false;
    /// It starts in a row of a table, or in a sentence and is never closed. It may be a slip, so its text stays.
    bool is_stray = false;
  };

  explicit Comments(std::string_view text);

  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }
  /// The comment that this offset lies in, if there is one.
  [[nodiscard]] const Span* at(std::size_t offset) const;

 private:
  std::vector<Span> spans_;
};

}  // namespace murphy
