#pragma once

#include "murphy/app/library.hpp"
#include "murphy/import/export.hpp"

/// What the files of a game hold, for a referee to look over before they join it.
namespace murphy {

struct TablePreview {
  Table table;
  bool is_left_out = false;
};

struct FilePreview {
  std::string name;
  std::string part;  ///< the name of its pack
  std::string title;
  bool is_pack = false;
  bool is_left_out = false;
  std::vector<TablePreview> tables;  ///< of a table file
  std::vector<Diagnostic> faults;    ///< warnings and notes too
};

struct Preview {
  std::vector<FilePreview> files;
  Makeup playable;  ///< without the files that are left out, and the schedules of tables that are
};

/// Reads each file, and takes out of the library's copy every table that would stop the others from being played.
/// `game` has the rules that the files are to join, or is null.
Preview sift(const Makeup& makeup, const Pack* game, Library& library);

/// Warns on each table file of the targets and fields that none of these units has. `whole` is the game's rules.
void doubt_targets(Preview& preview, const Pack& whole, std::span<const Unit> units, Library& library);

struct Joined {
  Pack rules;
  std::vector<Diagnostic> notes;  ///< what each house rule has done
};

/// These files as one game, or added to that one. Throws the Error that would keep them out.
Joined joined_rules(const Makeup& makeup, const Pack* game, Library& library);

/// A table of such rules, for the referee to make a house rule from.
RuleSheet rule_sheet(const Pack& whole, const std::string& name);

}  // namespace murphy
