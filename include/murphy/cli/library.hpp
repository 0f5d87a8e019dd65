#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/cli/options.hpp"
#include "murphy/import/import.hpp"

namespace murphy {

/// Finds and loads what a user names: a path, a file in --packs, MURPHY_PATH or the user's data folder, or else a
/// built-in pack. Each is loaded at most once, and only if it is named.
class Library {
 public:
  struct Selection {
    const Pack& pack;
    std::optional<TableId> table;
  };

  /// Takes --packs from a line that has yet to be parsed, since a pack's options are needed to parse it.
  explicit Library(const Words& line);
  /// Heeds --from.
  void read_as(const Parsed& parsed);

  [[nodiscard]] bool has(const std::string& name) const;
  /// True of SOURCE and SOURCE:TABLE, if there is such a source or it is plainly meant for a file.
  [[nodiscard]] bool names_source(const std::string& word) const;

  [[nodiscard]] Draft draft(const std::string& name) const;
  /// A pack's own text, or a table file or a single table as JSON.
  [[nodiscard]] Source json_source(const std::string& word) const;
  const Pack& load(const std::string& name);
  /// For SOURCE or SOURCE:TABLE.
  Selection select(const std::string& word);

  [[nodiscard]] std::vector<const Pack*> loaded() const;
  /// Those in the folders, and then the built-in ones that they do not hide.
  [[nodiscard]] Words names() const;
  /// Nothing for a built-in pack.
  [[nodiscard]] std::optional<std::string> path_of(const std::string& name) const;

 private:
  [[nodiscard]] std::size_t end_of_source(const std::string& word) const;
  [[nodiscard]] const Words& files() const;

  Words folders_;
  std::optional<FileKind> kind_;
  mutable std::optional<Words> files_;
  std::map<std::string, const Pack*> packs_;
};

/// The table that was selected, or the source's only one.
TableId only_table(const Library::Selection& selection, std::string_view word);

}  // namespace murphy
