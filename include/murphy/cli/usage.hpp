#pragma once

#include <functional>

#include "murphy/app/forms.hpp"
#include "murphy/cli/command_line.hpp"
#include "murphy/render/sheet.hpp"

namespace murphy {

/// What one command takes, and what it does with it. Parsing, --help and completion are all made from this.
struct Usage {
  struct Group {
    std::string heading;
    Options options;
  };

  std::string command;    ///< "snafu pregame"
  std::string arguments;  ///< "[ROUNDS]"
  std::string summary;
  Range words{0, 0};          ///< how many it takes that are no options
  std::int64_t asks_for = 0;  ///< how many a person at the prompt is asked for, if that is more than it must have
  std::vector<Group> groups;
  Options positionals;
  Words examples;
  std::vector<Sheet::Block> more;

  /// Builds the request, hands it to the application, and prints the reply.
  std::function<void(const Parsed&)> run;
  /// What a word that is no option may be, given how many come before it and how it starts. Without this, completion
  /// offers the choices of `positionals`.
  std::function<Words(std::size_t position, const std::string& start)> suggest;

  /// Those of all the groups. One of Murphy's is shadowed if a pack's has its name.
  [[nodiscard]] Options options() const;
  [[nodiscard]] Sheet help() const;
  /// Throws unless that is a number of words that it takes.
  void check_words(const Words& given, bool has_options = false) const;
};

inline constexpr Range one_or_more{1, Range::open_high};
inline constexpr Range any_number{0, Range::open_high};

/// A pack's arguments as options, or its positional ones.
Options options_of(std::span<const Form::Field> fields, bool positional = false);

/// The usage of an action or a happening, to which the caller adds Murphy's own options.
Usage action_usage(const Form& form, std::string_view prefix);

/// What was given for each of these arguments, by position or as an option.
Given given_to(std::span<const Argument> arguments, const Parsed& parsed);

}  // namespace murphy
