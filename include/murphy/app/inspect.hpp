#pragma once

#include "murphy/app/library.hpp"
#include "murphy/engine/row_picker.hpp"

/// Looking at packs, table files and saved games without playing them.
namespace murphy {

struct Verdict {
  std::vector<Diagnostic> diagnostics;
  std::string contents;  ///< "3 tables, 2 actions"; empty if it could not be read
  /// How one table of a table file was read.
  struct Account {
    std::string table;
    std::string words;
    Words lines;  ///< the same, as lines to put above the table
  };
  std::vector<Account> readings;
  std::string secret;  ///< what a table file keeps from the players, if anything

  [[nodiscard]] std::int64_t errors() const;
};

/// Everything that is wrong with a pack, a table file or a saved game.
Verdict check(const std::string& name, Library& library);

struct Listed {
  std::string name;
  std::optional<std::string> path;  ///< nothing for a built-in pack
  const Pack* pack = nullptr;       ///< null if it does not load
};

std::vector<Listed> list_packs(Library& library);

struct ImportedPack {
  std::string json;
  std::vector<Diagnostic> warnings;  ///< gaps and overlaps are carried into the pack, where they can be mended
};

/// A table file as a pack to go on editing. The options that accept a table as it is are written into it.
ImportedPack import_file(const std::string& name, const TableOptions& accepted, Library& library);

}  // namespace murphy
