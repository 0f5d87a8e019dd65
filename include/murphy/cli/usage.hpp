#pragma once

#include <string>
#include <vector>

#include "murphy/cli/options.hpp"
#include "murphy/render/sheet.hpp"

namespace murphy {

/// What one command takes. Parsing, --help and completion are all made from it.
struct Usage {
  struct Group {
    std::string heading;
    Options options;
  };

  std::string command;    ///< "snafu pregame"
  std::string arguments;  ///< "[ROUNDS]"
  std::string summary;
  std::vector<Group> groups;
  Options positionals;
  Words examples;
  std::vector<Sheet::Block> more;

  [[nodiscard]] Options options() const;
  [[nodiscard]] Sheet help() const;
};

/// Prints a command's help instead, and gives nothing, if that is what the line asks for.
std::optional<Parsed> parse_or_help(const Words& line, const Usage& usage);

/// Throws unless the command was given this many words.
void expect_words(const Parsed& parsed, const Usage& usage, std::size_t fewest, std::size_t most);

/// A pack's arguments as options, or its positional ones.
Options options_of(const Pack& pack, std::span<const Argument> arguments, bool positional = false);

/// The usage of an action or a happening, to which the caller adds Murphy's own options.
Usage action_usage(const Pack& pack, const Action& action, std::string_view prefix);

/// What was typed for each of an action's arguments.
Given given_to(const Action& action, const Parsed& parsed, const Usage& usage);

}  // namespace murphy
