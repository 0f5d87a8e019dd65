#pragma once

#include <memory>

#include "grid.hpp"
#include "note_outline.hpp"

/// A note, a web page or a Word file, whose tables stand among headings, prose and lists. Its reader gives a Document
/// each of those in order, and the Document works out which are secret. `tables_in` (document_tables.hpp) then finds
/// what is there to be rolled.
namespace murphy {

/// What stands over a table or a list.
struct Cover {
  std::string heading;
  bool heading_is_secret = false;
  bool is_secret = false;
  std::string subject;  ///< the nearest heading that the players may read
};

struct Piece {
  enum class Kind : std::uint8_t { heading, line, caption, setting, table, list, preformatted };

  /// What any kind but the first three has.
  struct Body {
    Cover cover;
    Setting setting;
    Grid grid;
    PlacedLines lines;
    std::string id;
    Faults faults;
    std::size_t end = 0;  ///< the offset of its last line
  };

  Kind kind = Kind::line;
  PlacedLine line;        ///< it is hidden if it lies under a mark, too
  std::size_t level = 0;  ///< of a heading
  bool starts_paragraph = true;
  std::unique_ptr<Body> body;
};

/// The words of a heading or a caption, without what is hidden in it.
std::string open_words(std::string_view written);

class Document {
 public:
  /// `name` is a title over all of it.
  explicit Document(std::string_view name, std::span<const std::string_view> front_matter = {})
      : outline_(name, front_matter) {}

  void heading(PlacedLine written, std::size_t level);
  void paragraph(PlacedLines lines);
  /// The title of the table that comes next.
  void caption(PlacedLine line);
  void setting(Setting setting);
  /// The grid is hidden, if the file does not show it.
  void table(Grid grid, std::string id = {}, Faults faults = {});
  /// A table that starts before its last line stands inside one of its items.
  void list(PlacedLines lines, std::string id = {});
  void preformatted(PlacedLines lines);
  /// A line that the parser has taken for more of the table or list above it, and which may be a mark.
  void run_on(std::string_view line);

  /// For marks that come by other ways, such as a callout.
  NoteOutline& outline() {
    row_began_secret_ = false;
    return outline_;
  }
  [[nodiscard]] bool is_secret() const { return outline_.is_secret(); }

  std::vector<Piece> finish();

 private:
  Piece::Body& add_body(Piece::Kind kind, std::size_t offset, bool is_hidden);
  void end_section();

  NoteOutline outline_;
  std::vector<Piece> pieces_;
  std::string heading_;
  bool heading_is_secret_ = false;
  Piece::Body* last_in_section_ = nullptr;
  std::size_t bodies_ = 0;
  bool has_footer_ = false;
  bool row_began_secret_ = false;  // the mark is in a line such as "3-4: Mines (secret)", and so is no other row's
};

}  // namespace murphy
