#include "inner_tables.hpp"

#include "cells.hpp"

namespace murphy {

PlacedLines as_parts(const ImportedTable& table) {
  PlacedLines parts;
  for (const ImportedRow& row : table.rows) {
    std::string results = row.title;
    for (const std::string& cell : row.cells) extend(results, ", ", replaced(cell, "\n", " "));
    std::string words = table.reading.secret_chances ? "" : join(row.rolls, "/");
    if (parts.empty() && !words.empty() && table.dice.size() == 1 && !table.dice[0].empty())
      words.insert(0, phrase("({}) ", table.dice[0]));
    extend(words, " ", results);
    if (!row.secret.empty()) words += as_comment(replaced(row.secret, "\n", " "));
    parts.push_back({unescaped_braces(words), row.offset, table.secret || row.is_secret, true});
  }
  return parts;
}

std::string as_words(std::span<const PlacedLine> parts) {
  std::string shown;
  std::string hidden;
  for (const PlacedLine& part : parts) extend(part.is_hidden ? hidden : shown, "; ", part.text);
  return hidden.empty() ? shown : shown + as_comment(hidden);
}

}  // namespace murphy
