#pragma once

#include "murphy/cli/options.hpp"

/// Splitting a command line into words and options.
namespace murphy {

struct Parsed {
  Words words;
  Given options;       ///< Murphy's own
  Given pack_options;  ///< by the pack's names for them

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
};

/// False of "-3", "-d6" and the like, which are values.
bool is_option_word(std::string_view word);
const Option* find_option(const Options& options, std::string_view word);

/// A line that has been scanned, once, for which of its words are options. Its first words say which options it can
/// have, so those words are taken from it before CLI11 parses the rest.
class CommandLine {
 public:
  struct Token {
    std::string text;
    bool is_option = false;
    bool holds_value = false;  ///< as "--format=json" and "-fjson" do
  };

  explicit CommandLine(const Words& words) { put_first(words); }

  [[nodiscard]] std::span<const Token> tokens() const { return tokens_; }
  void put_first(const Words& words);

  /// The tokens before the first word that is neither one of these options nor its value.
  [[nodiscard]] std::span<const Token> before_word(const Options& options) const;
  [[nodiscard]] std::optional<std::string> peek_word(const Options& options) const;
  std::optional<std::string> take_word(const Options& options);
  /// True if this flag stood before that word.
  bool take_flag(std::string_view spelling, const Options& options);

  /// What was given for these options, whatever else is on the line. One that lacks its value has no words.
  [[nodiscard]] Given given(const Options& options) const;
  /// Throws for an option that is not one of these. `command` names what was being asked for, in errors.
  [[nodiscard]] Parsed parse(const Options& options, std::string_view command) const;

 private:
  std::vector<Token> tokens_;
};

}  // namespace murphy
