#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "murphy/base/text.hpp"

namespace murphy {

/// What must be mended. The values are the program's exit codes.
enum class Blame : std::uint8_t { file = 1, command = 2 };

enum class Severity : std::uint8_t { error, warning, note };

struct Place {
  std::string file;  ///< empty for text typed on the command line
  std::size_t line = 0;
  std::size_t column = 0;
  std::string excerpt;    ///< the line, or the part of a long one that matters
  std::size_t caret = 0;  ///< a byte offset into the excerpt
};

struct Fault {
  std::string message;
  std::optional<Place> place = std::nullopt;
  Severity severity = Severity::error;
};

/// The one error that reaches a user: one or more faults, and where the blame lies.
class Error : public std::runtime_error {
 public:
  Error(Blame blame, std::vector<Fault> faults)
      : std::runtime_error(faults.at(0).message), blame_(blame), faults_(std::move(faults)) {}

  [[nodiscard]] Blame blame() const { return blame_; }
  [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }

 private:
  Blame blame_;
  std::vector<Fault> faults_;
};

/// A fault in a piece of text whose origin the thrower does not know. Whoever does know turns it into an Error.
class Mistake : public std::runtime_error {
 public:
  explicit Mistake(const std::string& message, std::optional<std::size_t> offset = std::nullopt)
      : std::runtime_error(message), offset_(offset) {}

  [[nodiscard]] std::optional<std::size_t> offset() const { return offset_; }

 private:
  std::optional<std::size_t> offset_;
};

template <class... Args>
[[noreturn]] void fail(Blame blame, fmt::format_string<const Args&...> pattern, const Args&... args) {
  throw Error(blame, {Fault{phrase(pattern, args...)}});
}

}  // namespace murphy
