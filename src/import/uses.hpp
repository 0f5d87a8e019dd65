#pragma once

#include "imported.hpp"

/// What a `Dice:` or a `Columns:` line says. It overrules every guess.
namespace murphy {

enum class Use : std::uint8_t { guess, rolls, weight, result, secret, skip, card, rule };

struct ColumnUse {
  Use use = Use::guess;
  std::string_view rule;  ///< the key of a JSON row, for an event column

  /// As a Columns: line spells it.
  [[nodiscard]] std::string word() const;
};
using Uses = std::vector<ColumnUse>;

/// Throws an UnplacedError, with a suggestion, for a word that is no use of a column.
Uses parse_uses(std::string_view words);
/// False of a sentence such as "move 6 inches", which rules for marching also put after "Columns:".
bool seems_to_list_uses(std::string_view words);
/// False of "two each", and true of what is meant as dice even if it has a slip.
bool seems_to_name_dice(std::string_view words);

/// What is said of one table.
class Told {
 public:
  /// `end` is the offset of the table's last line.
  Told(Settings settings, const ReadContext& context, std::size_t end);

  [[nodiscard]] const std::string& dice() const { return dice_; }
  /// The request's uses if they fit the table, or else those of its own line. Empty if neither do. `width` is for
  /// saying so.
  Uses choose(const std::function<bool(const Uses&)>& fits, std::size_t width);
  /// Gives the table the faults in what was said of it.
  void report(ImportedTable& table) const;

 private:
  std::string dice_;
  Uses given_;
  Uses written_;
  std::size_t end_;
  std::size_t offset_ = 0;
  std::size_t width_ = 0;
  bool takes_given_ = false;
  Faults faults_;
};

}  // namespace murphy
