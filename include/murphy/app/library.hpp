#pragma once

#include <functional>
#include <map>

#include "murphy/app/makeup.hpp"
#include "murphy/game/rules.hpp"
#include "murphy/import/import.hpp"
#include "murphy/pack/load.hpp"

namespace murphy {

/// Where a front end's user keeps packs and table files.
struct Shelves {
  std::string here;                            ///< the folder from which a relative path starts
  Words folders;                               ///< searched in order, for a name that is no path
  std::function<std::string()> input;          ///< the bytes of the file called "-", if there is such a thing
  bool takes_paths = true;                     ///< if not, a name leads only to the shelves and the uploads
  std::map<std::string, std::string> uploads;  ///< the bytes of files that came with the request
};

/// Finds and loads what a user names: a path, a file on the shelves, or else a built-in pack. Each is loaded at most
/// once, only if it is named, and for as long as the library lives, so a front end that runs on makes one for each
/// request.
class Library {
 public:
  struct Selection {
    const Pack& pack;
    std::optional<TableId> table;
  };

  explicit Library(Shelves shelves) : shelves_(std::move(shelves)) {}

  /// How the files that are loaded from now on are read.
  void read_as(const ReadOptions& options) { options_ = options; }

  /// From now on a table of this game can be rolled by its bare name. The rules must outlive the library's use.
  void use_game(const GameRules& rules) { game_ = &rules; }
  /// What the game leaves out, if this is its pack.
  [[nodiscard]] Words left_out_of(const Pack& pack) const;
  /// By its bare name, unless a pack or a file has the same; or as PART:TABLE.
  [[nodiscard]] bool is_table_of_game(const std::string& word) const;

  [[nodiscard]] bool has(const std::string& name) const;
  /// True only of a file that is a pack, and not of a table file.
  [[nodiscard]] bool has_pack_file(const std::string& name) const;
  /// True of SOURCE and SOURCE:TABLE, if there is such a source or it is plainly meant for a file.
  [[nodiscard]] bool names_source(const std::string& word) const;
  /// Those on the shelves, and then the built-in ones that they do not hide.
  [[nodiscard]] Words names() const;
  /// Nothing for a built-in pack. A file that is no pack hides a built-in one only after `read_as`.
  [[nodiscard]] std::optional<std::string> path_of(const std::string& name) const;
  /// The name itself; or, if a table file has the name of a built-in pack, that file's path.
  [[nodiscard]] std::string as_table_file(const std::string& name) const;

  const Draft& draft(const std::string& name);
  /// From now on that file is taken to hold this. What was loaded from it must no longer be in use.
  void amend(const std::string& name, Draft draft) { loaded_.insert_or_assign(name, Loaded{std::move(draft), {}}); }
  const Pack& load(const std::string& name);
  /// All its files as one pack. It is the first file's own if there is nothing more to it.
  const Pack& load(const Makeup& makeup);
  /// True if both lead to one file, or to one built-in pack.
  [[nodiscard]] bool is_same_source(const std::string& one, const std::string& other) const;
  /// The name by which that pack was loaded.
  [[nodiscard]] std::string name_of(const Pack& pack) const;

  /// For SOURCE or SOURCE:TABLE.
  Selection select(const std::string& word);
  /// The same for something to be rolled, which a table file with a built-in pack's name may be.
  /// A table of the game's is taken for the one of the same name in a file that the game includes.
  Selection select_to_roll(const std::string& word, const Words& includes = {});
  /// The same word with its file's whole path, so that it means the same from any folder.
  std::string anchored(const std::string& word);
  /// The file that goes by this name, as it is reached from the folder of another: by its whole path, unless it lies
  /// there or below. Nothing if the name is no file's.
  [[nodiscard]] std::optional<std::string> file_beside(const std::string& other, const std::string& name) const;
  /// Reads files of units, each given as FILE or SIDE=FILE, and looked for as a table file is.
  [[nodiscard]] UnitList units(const Words& files) const;
  /// A pack's own text, or a table file or a single table as JSON.
  Source json_source(const std::string& word);

 private:
  struct Loaded {
    Draft draft;
    std::optional<Pack> pack;
  };
  struct Parts {
    std::string source;
    std::optional<std::string> table;
  };

  [[nodiscard]] std::string whole_path(const std::string& path) const;
  [[nodiscard]] bool is_file(const std::string& path) const;
  [[nodiscard]] bool is_pack(const std::string& path) const;
  [[nodiscard]] const Words& shelved_files() const;
  /// The files that go by this name, the likeliest first.
  [[nodiscard]] Words files_named(const std::string& name) const;
  [[nodiscard]] Parts parts_of(const std::string& word) const;
  Parts parts_to_roll(const std::string& word);
  Selection select(const Parts& parts);
  [[nodiscard]] Draft read(const std::string& name) const;

  Shelves shelves_;
  ReadOptions options_;
  const GameRules* game_ = nullptr;
  mutable std::optional<Words> shelved_files_;
  std::map<std::string, Loaded> loaded_;
  std::map<std::string, Pack> assembled_;
};

/// By its name, its title or its sheet, which may follow the name of its file in a game of several.
/// Throws if there is not just one.
TableId table_called(const Pack& pack, const std::string& name);

/// The table that was selected, or the source's only one.
TableId only_table(const Library::Selection& selection, std::string_view word);

}  // namespace murphy
