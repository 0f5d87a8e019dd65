#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "imported.hpp"

namespace murphy {

/// The headings that stand over a place in a file, as its lines are given in order. A mark in one covers all that lies
/// under it, down to the next heading of its own level or a higher one.
class Outline {
 public:
  /// `level` is 1 for the highest.
  void heading(std::string_view words, std::size_t level);
  /// A line that is known to head what follows it. Unless it starts with #, it has no level: the next title of its
  /// own style ends it, or lies under it if nothing has come between them.
  void title(std::string_view line);
  /// A line that may be a title or a sentence. A sentence can begin a secret, but cannot end one.
  void prose(std::string_view line);
  /// A table, a row or a unit has come.
  void content() { is_bare_ = false; }
  /// For what lies in a sheet, a callout or the like, whose own title is above any heading in it.
  [[nodiscard]] Outline within(std::string_view title) const;

  [[nodiscard]] bool is_secret() const { return levels_.back().is_secret; }
  /// The nearest heading that is more than a mark, without its mark.
  [[nodiscard]] const std::string& subject() const { return levels_.back().subject; }

 private:
  enum class Style : std::uint8_t { heading, bold, plain, sentence };
  struct Level {
    std::size_t depth = 0;
    Style style = Style::heading;
    bool is_secret = false;
    std::string subject;
  };

  void open(std::string_view words, std::size_t depth, Style style);

  std::vector<Level> levels_ = {Level()};
  bool is_bare_ = false;  // the last level has a mark, and nothing under it yet
};

/// Makes secret each of a file's tables, and each row, that lies under a mark in their `titles`.
void cover_tables(std::span<ImportedTable> tables, Outline outline);

}  // namespace murphy
