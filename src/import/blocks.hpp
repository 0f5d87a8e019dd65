#pragma once

#include "document.hpp"

/// What a web page and a Word file are both made of.
namespace murphy {

struct Block;

struct BlockCell {
  std::vector<Block> blocks;
  std::size_t offset = 0;
  std::size_t across = 1;
  std::size_t down = 1;
  bool is_as_above = false;  ///< it is merged with the cell above it
  bool is_heading = false;
  bool is_hidden = false;
};

struct Block {
  enum class Kind : std::uint8_t { paragraph, heading, caption, item, preformatted, table };

  Kind kind = Kind::paragraph;
  PlacedLines lines;
  std::size_t level = 0;  ///< of a heading, from 1; or how deep an item is, from 0
  std::string label;      ///< "3." or "-". An item with none is more of the one above
  bool starts_list = false;
  std::vector<std::vector<BlockCell>> rows;
  bool is_hidden = false;  ///< of a table
};

/// How a run of text is shown.
struct Look {
  bool is_hidden = false;
  bool is_bold = false;
  bool is_raised = false;
};

/// Puts runs of text together. A line that is all hidden is flagged so, and hidden words in any other become comments.
class RunJoiner {
 public:
  void add(std::string_view text, Look look, std::size_t offset);
  void break_line() { is_open_ = false; }
  [[nodiscard]] bool is_in_line() const { return is_open_; }
  [[nodiscard]] bool has_words() const { return has_words_; }
  /// Empty lines are left out, unless it `keeps_spaces`.
  PlacedLines take(bool keeps_spaces = false);

 private:
  struct Run {
    std::string text;
    Look look;
  };
  struct Line {
    std::vector<Run> runs;
    std::size_t offset = 0;
  };

  static PlacedLine placed(const Line& line);

  std::vector<Line> lines_;
  bool is_open_ = false;
  bool has_words_ = false;
};

/// Gives blocks to a document. A table that only lays the page out gives the blocks in its cells.
class BlockFeeder {
 public:
  explicit BlockFeeder(Document& document) : document_(&document) {}

  /// Throws an UnplacedError past a limit.
  void feed(std::span<const Block> blocks);

 private:
  void feed_paragraph(const PlacedLines& lines);
  Grid grid_of(const Block& table);
  /// With true if all are hidden. They are then not made a comment.
  std::pair<std::string, bool> words_of(const BlockCell& cell);
  PlacedLines lines_of(std::span<const Block> blocks);

  Document* document_;
  std::size_t cells_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace murphy
