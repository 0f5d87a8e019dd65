#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// Every limit that a user can meet, with the words for it. docs/limits.md lists them for users.
namespace murphy::limits {

inline constexpr std::int64_t mebibyte = std::int64_t{1} << 20U;

struct Limit {
  std::int64_t most;
  std::string_view subject;
  std::string_view measure;  ///< with # where the figure goes

  template <class Count>
  [[nodiscard]] constexpr bool exceeded_by(Count count) const {
    return static_cast<std::int64_t>(count) > most;
  }
};

/// "the limit for a deck is 10,000 cards".
std::string describe(const Limit& limit);

inline constexpr Limit file_bytes{16 * mebibyte, "a pack or table file", "# MiB"};
inline constexpr Limit unpacked_bytes{file_bytes.most, "a workbook or a Word file, once it is unpacked,", "# MiB"};
inline constexpr Limit xml_nesting{64, "a workbook's XML", "nesting # deep"};
inline constexpr Limit number_formats{10'000, "a workbook", "# formats of numbers"};
inline constexpr Limit document_nesting{200, "HTML or a Word file", "nesting # deep"};
inline constexpr Limit document_blocks{100'000, "a note, a web page or a Word file", "# tables and lists"};
inline constexpr Limit document_text{2 * file_bytes.most, "tables whose merged cells are filled in", "# MiB"};
inline constexpr Limit word_properties{100, "a style in a Word file", "# properties"};
inline constexpr Limit html_tags{1'000'000, "HTML", "# tags"};
inline constexpr Limit html_memory{384 * mebibyte, "HTML, once it is parsed,", "# MiB"};
inline constexpr Limit html_attributes{200, "a tag of HTML", "about # attributes"};
inline constexpr Limit json_nesting{64, "JSON", "nesting # deep"};
inline constexpr Limit table_cells{2'000'000, "a table file", "# cells"};
inline constexpr Limit file_rows{500'000, "a table file", "# rows"};
inline constexpr Limit markdown_parts{1'000'000, "a Markdown file", "# lines, cells and marks such as * and ["};
inline constexpr Limit markdown_columns{250, "a table in Markdown", "# columns"};
inline constexpr Limit file_tables{10'000, "a table file", "# tables"};
inline constexpr Limit corrections{20'000, "the corrections to a file", "# bytes"};
inline constexpr Limit roll_columns{100, "a table", "# columns of rolls"};
inline constexpr Limit natural_rows{100, "a table", "# rows for natural rolls"};
inline constexpr Limit vault_files{200'000, "a vault that links lead into", "# files"};
inline constexpr Limit linked_rolls{100, "one link", "# rolls"};
inline constexpr Limit table_weight{1'000'000, "a table's total weight", "#"};
inline constexpr Limit deck_throws{table_weight.most, "the dice of a deck", "# different throws"};
inline constexpr Limit deck_cards{10'000, "a deck", "# cards"};

inline constexpr Limit expression_length{4'000, "an expression", "# characters"};
inline constexpr Limit phrase_length{500, "a phrase, such as a target,", "# bytes"};
inline constexpr Limit follow_ups{100, "one \"Then\"", "# rolls"};
inline constexpr Limit happenings{1'000, "a game", "# happenings that rows wait for"};
inline constexpr Limit printed_cards{900, "a deck to print", "# cards"};
inline constexpr Limit game_files{50, "a game", "# files"};
inline constexpr Limit expression_nesting{64, "an expression", "nesting # deep"};
inline constexpr Limit dice{100'000, "an expression", "# dice"};
inline constexpr Limit sides{1'000'000, "a die", "# sides"};
inline constexpr Limit face{1'000'000'000'000, "a face", "#"};  ///< times the most dice, this still fits 64 bits
inline constexpr Limit extra_dice{1'000'000, "one term", "# rerolls and explosions"};

inline constexpr Limit run_nesting{64, "one run", "tables and calls nested # deep"};
inline constexpr Limit run_steps{1'000'000, "one run", "# steps"};
inline constexpr Limit run_dice{4'000'000, "one run", "# dice"};
inline constexpr Limit run_text{16 * mebibyte, "one run", "# MiB of text"};

/// This leaves room for a saved game's own JSON around a value.
inline constexpr Limit value_nesting{24, "lists and records", "nesting # deep"};
inline constexpr Limit list_items{100'000, "a list or record", "# items"};
inline constexpr Limit list_bytes{16 * mebibyte, "a list or record", "# MiB"};
inline constexpr Limit effects{2'000, "a game", "# effects in force"};

inline constexpr Limit units{2'000, "a game", "# named units, with those that are lost"};
inline constexpr Limit roster_bytes{file_bytes.most, "a roster, once it is unpacked,", "# MiB"};
inline constexpr Limit roster_nesting{64, "a roster's XML", "nesting # deep"};
inline constexpr Limit roster_selections{20'000, "a roster", "# selections, with their wargear"};
inline constexpr Limit army_lines{50'000, "a list of units", "# lines"};
inline constexpr Limit army_bytes{mebibyte, "a list of units with no columns", "# MiB"};
inline constexpr Limit army_items{1'000'000, "units in JSON", "# commas"};
inline constexpr Limit hiding_sides{24, "a game", "# sides with hidden units"};
inline constexpr Limit unit_fields{40, "a unit", "# fields"};
inline constexpr Limit unit_name{200, "the name of a unit, side, kind or field", "# bytes"};
inline constexpr Limit unit_field{1'000, "a unit's field", "# bytes"};

inline constexpr Limit exact_outcomes{1'000'000, "exact odds", "# different outcomes"};
inline constexpr Limit estimated_outcomes{100'000, "an estimate", "# different outcomes"};
inline constexpr Limit line_bytes{65'536, "a line", "# bytes"};
inline constexpr Limit repeated_lines{16 * mebibyte, "lines that are rolled more than once", "# MiB"};

inline constexpr Limit request_bytes{mebibyte, "a request", "# MiB"};
inline constexpr Limit request_items{100'000, "a request", "# commas"};
inline constexpr Limit upload_bytes{24 * mebibyte, "a request with files", "# MiB"};
inline constexpr Limit connections{900, "the server", "# connections"};
inline constexpr Limit peer_connections{60, "one device on the network", "# connections"};

// These are bounds on a number in a request, and its error gives the range.
inline constexpr std::int64_t argument = 1'000'000'000;  ///< where its pack sets no other bound
inline constexpr std::int64_t count = 1'000'000'000;
inline constexpr std::int64_t plays = 1'000;
inline constexpr std::int64_t seed = (std::int64_t{1} << 53U) - 1;

inline constexpr std::size_t faults_listed = 1'000;

}  // namespace murphy::limits
