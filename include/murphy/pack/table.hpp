#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "murphy/base/source.hpp"
#include "murphy/pack/phrases.hpp"
#include "murphy/pack/scale.hpp"
#include "murphy/pack/step.hpp"

namespace murphy {

enum class Overlap : std::uint8_t { refuse, first, all };
/// What a number with no row does. `down` takes the nearest row below it.
enum class Gap : std::uint8_t { refuse, reroll, down, up };
inline constexpr std::array<std::string_view, 3> overlap_names = {"refuse", "first", "all"};
inline constexpr std::array<std::string_view, 4> gap_names = {"refuse", "reroll", "down", "up"};
/// Where a card goes once it is drawn.
enum class Drawn : std::uint8_t { discard, shuffle_back, remove };

struct Row {
  Ranges ranges;  ///< a weight, a place in a list or a number of cards is turned into a range, too
  Words cards;
  Drawn drawn = Drawn::discard;
  Words tags;
  Words aka;
  Record fields;
  Steps before;
  verb::Say say;
  std::vector<Template> cells;
  Steps after;
  std::string paper;  ///< how it reads on a printed sheet, where its text would not do
  std::string ruling;
  std::optional<std::size_t> rule;  ///< among its pack's effects, if it has any cell of an event table
  std::string terms;                ///< those cells, for a printed sheet
  bool is_named_by_title = false;   ///< its id is made from that
  bool is_natural = false;          ///< its ranges are for the bare dice, and win whatever is added to them
  bool disguised = false;           ///< the players are not to know that there is such a row
  std::size_t offset = 0;

  [[nodiscard]] bool is_wordless() const { return say.title.empty() && say.text.empty() && cells.empty(); }
  [[nodiscard]] const std::string& id() const { return say.outcome.words; }
  [[nodiscard]] bool has_steps() const { return !before.empty() || !after.empty(); }
};

/// A stretch of totals to which the same rows apply.
struct Segment {
  Range range;
  std::size_t first_row = 0;
  std::size_t last_row = 0;
  std::size_t rows = 1;
};

/// One way of rolling a table, such as a weather table's summer.
struct RollColumn {
  std::string heading;
  std::vector<Ranges> ranges;  ///< for each row
  std::optional<Formula> dice;
  bool dice_inferred = false;
  Scale scale;
};

/// What is known of a table from the reading of its file.
struct Reading {
  std::string account;  ///< what each of its columns was taken to be
  std::string columns;  ///< the same as the words of a Columns: line, if one can say it
  Words column_labels;  ///< for each of those words, the column's heading or else its first cell. A list has none
  std::size_t end = 0;  ///< the offset of its last line, by which a correction names it
  Faults faults;        ///< errors, and warnings of whatever changes the meaning of a roll
  std::string sheet;
  Words other_names;               ///< such as the heading above its caption
  std::vector<Words> cells;        ///< as they were found, if the reader was asked to keep them
  std::string spoken_dice;         ///< those that the text above it speaks of
  std::string misleading_rows;     ///< why its dice are not to be inferred from its rows, if they are not
  Words secret_columns;            ///< each one's heading in quotes, or else its number
  std::int64_t secret_rows = 0;    ///< those of which the players get nothing
  std::int64_t secret_asides = 0;  ///< the other rows that have a comment or a hidden cell
  bool secret_chances = false;     ///< its rolls or weights are among the secret columns
  bool has_rolls = false;          ///< or is a plain list, so that a Dice: line can name its dice
  bool linked = false;             ///< it is there only because a row leads to it, or holds it
  bool turned = false;             ///< its rolls ran across the top, so its columns were the file's rows
  bool doubtful = false;           ///< its numbers may not be rolls at all
};

/// A table, or a deck: a table whose rows are found by drawing a card.
struct Table {
  std::string name;
  std::string part;  ///< the pack or file that it comes from
  std::string title;
  std::string help;
  Rare<Schedule> when;
  std::string replaces;           ///< the table, as PACK:TABLE, whose rows it is to take the place of
  bool has_secret_rolls = false;  ///< the players may read its rows, but not their chances
  bool is_inline = false;         ///< written inside a step, whose names it sees
  bool is_deck = false;
  bool is_reference = false;  ///< made to be looked up, so a sheet shows no rolls for it
  bool is_looked_up = false;  ///< and it cannot be rolled at all
  bool is_list = false;       ///< its rows have neither rolls nor weights
  bool is_hidden = false;     ///< left off the players' sheet
  bool is_secret = false;     ///< and what it says is for the referee alone
  bool repeats = true;        ///< if not, a saved game draws its rows like cards

  std::optional<Formula> dice;  ///< missing if they were not given and cannot be inferred
  bool dice_inferred = false;
  Scale scale;
  std::vector<RollColumn> roll_columns;  ///< if there are several; the table's own rolls are then the first
  Overlap overlap = Overlap::refuse;
  Gap gap = Gap::refuse;
  Words columns;
  std::vector<Row> rows;
  std::vector<Segment> segments;
  std::vector<std::size_t> natural_rows;

  Words cards;  ///< of a fresh deck, sorted
  std::map<std::string, std::size_t, std::less<>> row_of_card;
  std::optional<std::size_t> other_cards_row;

  Faults faults;  ///< these stop this table, but not the rest of its file
  Reading reading;
  std::size_t offset = 0;

  void take_rolls(RollColumn rolls);
  /// What a column is chosen from: those of its rolls if it has several, or else those of its cells.
  [[nodiscard]] Words headings() const;
  [[nodiscard]] const std::string& heading() const { return title.empty() ? name : title; }
  /// The PACK of `replaces`, if that names one.
  [[nodiscard]] std::optional<std::string> replaced_part() const;
  [[nodiscard]] bool is_drawn() const { return when && when->is_deck && !is_deck; }
  [[nodiscard]] bool is_rolled_unheard() const { return when && (when->is_secret || when->is_private); }
  [[nodiscard]] const Segment* segment_at(std::int64_t total) const;
  /// The same, or else the nearest one if that rule for gaps takes it.
  [[nodiscard]] const Segment* segment_for(std::int64_t total, Gap rule) const;
  /// "1-3", or "natural 1".
  [[nodiscard]] std::string roll_text(const Row& row, const Ranges& ranges) const;
  /// The first row that takes this number on the bare dice.
  [[nodiscard]] std::optional<std::size_t> natural_row(std::int64_t number) const;
  /// Those totals of these dice that no natural row takes.
  [[nodiscard]] Ranges without_naturals(const Ranges& totals, const Formula& thrown) const;
  /// A total that gives this row, and if possible gives it before any other.
  [[nodiscard]] std::int64_t total_for(std::size_t row) const;
  [[nodiscard]] std::optional<std::size_t> row_for_card(std::string_view card) const;
  /// True of its id, its title and its other names.
  [[nodiscard]] static bool is_called(const Row& row, std::string_view word);
  /// By id, title, another name or card; or by a number that the row covers.
  [[nodiscard]] std::optional<std::size_t> find_row(const Value& key) const;

  /// A row as an expression sees it: its name, id, title, card and fields, and its text and cells if they need no
  /// rolling.
  [[nodiscard]] Record record_of(const Row& row) const;
  /// Those of its label and its tags, as `name_key` makes them.
  [[nodiscard]] Words keys_that_leave_out(const Row& row) const;
  /// Its id, else its title, else its text as written.
  [[nodiscard]] std::string label_of(const Row& row, std::optional<std::size_t> column = std::nullopt) const;
  /// "Name: Olga; Quirk: hums", from the text of each cell.
  [[nodiscard]] std::string under_headings(const Words& cells) const;
};

/// As a schedule or a house rule names it, whatever other files its game has.
std::string full_name(const Table& table);

/// True if a typed name is this text, or one of the names of this row.
bool answers_to(const Value& value, std::string_view wanted);
/// The name by which to offer a choice. A row is best named by its id.
std::string name_to_give(const Value& choice);

}  // namespace murphy
