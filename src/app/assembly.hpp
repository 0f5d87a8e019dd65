#pragma once

#include "murphy/app/library.hpp"

namespace murphy {

/// The rules of one game, while its files are being put together. They become one stored pack, so that neither the
/// engine nor the odds know of files.
class Assembly {
 public:
  Assembly() = default;
  /// To go on from the rules that a saved game holds. No file of theirs is read again.
  explicit Assembly(const Pack& stored);

  /// Adds the files, and then sets the schedules. Throws an Error that points into the file at fault, where it can.
  void add(const Makeup& makeup, Library& library);
  /// These rows take the place of any that were kept for running effects. Each names its table among those of `whole`.
  void retire(const std::vector<Json>& rows, const Pack& whole);
  /// The whole, loaded and fit to be played.
  [[nodiscard]] Pack pack() const;
  /// One for each house rule, which says what it has done.
  [[nodiscard]] const std::vector<Diagnostic>& notes() const { return notes_; }

 private:
  void include(const Makeup::File& file, const Makeup& makeup, Library& library);
  void apply_house_rules(const Pack& file, Json& json);
  void schedule(const Makeup::When& when);
  [[nodiscard]] Json& json_of(const Table& table, const Pack& whole);
  [[nodiscard]] Source source() const;
  [[nodiscard]] Pack load() const;

  std::vector<Json> parts_;
  Source first_;  // which stands as it was written for as long as nothing has changed
  bool has_changed_ = false;
  std::string newest_;
  std::vector<Diagnostic> notes_;
  /// What is wrong with a file unless another has a table of that name.
  std::vector<std::pair<std::string, std::vector<Diagnostic>>> loose_ends_;
};

/// Null if that pack has no table or deck of that name.
Json* table_in(Json& part, std::string_view name);

/// Sets a member of an object, ahead of its rows if it has any.
void set_member(Json& object, std::string_view key, Json value);

/// Makes a table file's JSON roll as the file does with these options. A column is taken only from tables that have it.
void write_in(const TableOptions& options, const Pack& pack, Json& json);

}  // namespace murphy
