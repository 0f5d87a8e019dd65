#pragma once

#include "murphy/engine/arguments.hpp"

namespace murphy {

/// What the rules of a game are made of: packs and table files, and the referee's word on when tables are rolled.
struct Makeup {
  struct File {
    std::string name;  ///< as a request names it
    Given reading;     ///< those of `reading_options` that were given for it
  };
  struct When {
    std::string table;
    std::string schedule;
  };

  std::vector<File> files;
  std::vector<When> schedules;

  [[nodiscard]] const std::string& name() const { return files.front().name; }
  /// True if it is one pack or file, just as that stands.
  [[nodiscard]] bool is_plain() const {
    return files.size() == 1 && files.front().reading.empty() && schedules.empty();
  }
};

/// How a table file is to be read, where it joins a game. Only a preview gives corrections, and they are never typed.
inline constexpr auto reading_options =
    std::to_array<std::string_view>({"gap", "overlap", "using", "column", "columns", "expand", "from", "corrections"});

/// These files, with any that the option "include" names. It also reads "each-turn" and the reading options.
Makeup makeup_of(const Words& files, const Given& options = {});
/// The inverse of that, but for the first file.
Given options_of(const Makeup& makeup);

}  // namespace murphy
