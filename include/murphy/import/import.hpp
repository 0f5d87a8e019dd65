#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/base/path.hpp"
#include "murphy/pack/load.hpp"

/// Table files become drafts of ordinary packs here, so nothing above this layer has a special case for them.
namespace murphy {

enum class FileKind : std::uint8_t { json, markdown, csv, text, workbook, html, word };
inline constexpr std::array<std::string_view, 7> file_kind_names = {"json", "markdown", "csv", "text",
                                                                    "xlsx", "html",     "docx"};

/// What is rolled inside a row's text: nothing, what its file marks to be rolled, or plain dice and links as well.
enum class Expand : std::uint8_t { none, marked, all };

struct ReadOptions {
  std::optional<FileKind> kind;  ///< without it, a file's extension decides, and failing that its look
  std::optional<Expand> expand;
  std::string columns;  ///< as the words of a Columns: line, for each table that has so many
  /// Lines such as "120 Dice: d6". Each is read as if it stood above the table whose Reading ends at that offset.
  std::string corrections;
  bool keeps_cells = false;  ///< in each table's Reading; and a file with no table gives what it does hold
};

/// From a file extension without its dot, or from the value of --from.
std::optional<FileKind> file_kind(std::string_view name);

/// The words that say what a column can be.
Words column_words();
/// Throws an UnplacedError unless each of these words, with commas between them, says what a column can be.
void check_columns(std::string_view words);

/// Reads a pack or a table file. `path` is where it lies, if it does lie anywhere, and lets a note link to others.
Draft read_draft(const std::string& name, std::string_view bytes, const ReadOptions& options = {},
                 const std::string& path = "");

/// The JSON of a draft as a person would go on editing it: `pack`, loaded from it, gives inferred dice and plain
/// ranges. Throws if a table has a fault that the JSON would hide.
Json editable_json(const Draft& draft, const Pack& pack);

}  // namespace murphy
