#pragma once

#include "imported.hpp"

namespace murphy {

struct Expansion {
  Expand expand = Expand::marked;
  bool is_note = false;      ///< only a note has links
  std::string path;          ///< of the note; if it is empty, links stay within it
  bool is_expanded = false;  ///< its reader has already dealt with the rolls that it marks
};

/// Turns the dice and links in rows' texts into holes. A table that a link leads to is added to the others, and if it
/// is in another note, that note is added to the source.
void expand_rows(std::vector<ImportedTable>& tables, Source& source, const Expansion& expansion);

}  // namespace murphy
