#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "murphy/engine/arguments.hpp"

/// Splitting a command line into words and options.
namespace murphy {

struct Option {
  std::string name;
  std::string placeholder;  ///< empty for a flag
  std::string help;
  char letter = 0;
  bool repeats = false;
  Words choices;  ///< for completion
};

using Options = std::vector<Option>;

struct Parsed {
  Words words;
  Given options;

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
  [[nodiscard]] std::optional<std::string> value(std::string_view name) const;
  /// From every time that the option was given, split at commas.
  [[nodiscard]] Words list(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view name, Range bounds) const;
  /// The position of its value among the choices.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view name, const Words& choices) const;
};

/// Murphy's own options, by name.
Options options_named(std::initializer_list<std::string_view> names);
Options every_option();
Options operator+(Options some, const Options& more);

/// False of "-3", "-d6" and the like, which are values.
bool is_option_word(std::string_view word);
const Option* find_option(const Options& options, std::string_view word);

/// Where the first word that is neither an option nor an option's value stands.
std::optional<std::size_t> find_word(const Words& line, const Options& options);
/// The same word, taken out of the line.
std::optional<std::string> take_word(Words& line, const Options& options);

/// The values of one option in a line that cannot be parsed yet, because its other options depend on this one.
Words values_in(const Words& line, std::string_view name);

bool asks_for_help(const Words& line);

/// `command` names what was being asked for, in errors.
Parsed parse_line(const Words& line, const Options& options, std::string_view command);

std::int64_t whole_number(std::string_view what, std::string_view typed, Range bounds);

}  // namespace murphy
