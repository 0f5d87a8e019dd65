#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "murphy/base/limits.hpp"
#include "murphy/base/text.hpp"

/// How trouble is told. A Diagnostic is one message for a user, and an Error is the exception that carries some.
namespace murphy {

/// What must be mended. The values are the program's exit codes.
enum class Blame : std::uint8_t { file = 1, command = 2 };

enum class Severity : std::uint8_t { error, warning, note };

/// A way out of the trouble. A message names no flag or command: each front end words the remedy as its own user
/// would carry it out.
enum class Remedy : std::uint8_t {
  none,
  accept_gap,
  fill_gaps,
  name_dice_and_fill_gaps,
  change_dice,
  count_from_zero,
  accept_overlap,
  apply_all_rows,
  name_dice,
  name_columns,
  export_cells,
  choose_column,
  look_up_row,
  reshuffle,
  estimate,
  count_a_value,
  name_units,
  give_side,
  include_file,
  include_source,
  record_roll,
  reload,
  schedule,
  change_or_set,
  add_side,
  hide_or_reveal,
  reveal_effect,
  add_modifier,
  start_game,
  replace_game,
  repair_game,
  look_as_referee,
  change_port,
  renew_keys,
};

struct Place {
  std::string file;  ///< empty for text that came in the request itself
  std::size_t line = 0;
  std::size_t column = 0;
  std::string excerpt;    ///< the line, or the part of a long one that matters
  std::size_t caret = 0;  ///< a byte offset into the excerpt
};

struct Diagnostic {
  std::string message;
  std::optional<Place> place = std::nullopt;
  Severity severity = Severity::error;
  Remedy remedy = Remedy::none;
  std::string subject;  ///< the file, pack or names that the remedy is about, where it needs any
  std::string option;   ///< the name of the request's option that is at fault, if one is
  /// What the players may be told in place of `message`. It is empty unless the thrower knows that it holds no secret.
  std::string for_players;
};

/// The same, with all of its message open to the players.
inline Diagnostic openly(Diagnostic diagnostic) {
  diagnostic.for_players = diagnostic.message;
  return diagnostic;
}

/// The one exception that reaches a front end.
class Error : public std::runtime_error {
 public:
  Error(Blame blame, std::vector<Diagnostic> diagnostics)
      : std::runtime_error(diagnostics.at(0).message), blame_(blame), diagnostics_(std::move(diagnostics)) {}

  [[nodiscard]] Blame blame() const { return blame_; }
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  Blame blame_;
  std::vector<Diagnostic> diagnostics_;
};

/// Thrown by code that cannot know where its text came from, such as the parser of dice. The caller that does know
/// catches it, and throws an Error with the file and line.
class UnplacedError : public std::runtime_error {
 public:
  explicit UnplacedError(const std::string& message, std::optional<std::size_t> offset = std::nullopt)
      : std::runtime_error(message), offset_(offset) {}

  [[nodiscard]] std::optional<std::size_t> offset() const { return offset_; }

 private:
  std::optional<std::size_t> offset_;
};

[[noreturn]] void fail_past(const limits::Limit& limit, std::optional<std::size_t> offset = std::nullopt);

/// Throws an UnplacedError that states the limit, if the count is past it.
template <class Count>
void keep_within(const limits::Limit& limit, Count count, std::optional<std::size_t> offset = std::nullopt) {
  if (limit.exceeded_by(count)) [[unlikely]]
    fail_past(limit, offset);
}

[[noreturn]] void fail(Blame blame, Diagnostic diagnostic);

/// Throws an Error that is for the referee alone.
template <class... Args>
[[noreturn]] void fail(Blame blame, fmt::format_string<const Args&...> pattern, const Args&... args) {
  fail(blame, Diagnostic{phrase(pattern, args...)});
}

/// Throws an Error that the players may read too. It must say nothing that is learnt from a game's state or from the
/// referee's part of a pack.
template <class... Args>
[[noreturn]] void fail_openly(Blame blame, fmt::format_string<const Args&...> pattern, const Args&... args) {
  fail(blame, openly({phrase(pattern, args...)}));
}

}  // namespace murphy
