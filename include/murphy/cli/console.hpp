#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "murphy/base/file.hpp"
#include "murphy/base/system.hpp"
#include "murphy/odds/odds.hpp"
#include "murphy/render/style.hpp"

/// The standard streams. Results go to stdout, and nothing else does.
namespace murphy {

/// Whoever was reading our output has gone, which is no error.
struct ClosedPipe {};

/// Throws ClosedPipe, or an Error for a failed write.
void print(std::string_view text);

/// While one lives, what is printed is kept in it, and is not styled for a terminal.
class HeldOutput {
 public:
  HeldOutput();
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;
  ~HeldOutput();

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// Wrapped and coloured only for a terminal, unless `color` says otherwise.
Style style_for(Stream stream, std::optional<bool> color = std::nullopt);

/// Reads a file or a pipe a line at a time, in constant memory.
class LineReader {
 public:
  explicit LineReader(const std::string& path) : file_(path, File::Access::read) {}

  /// `before_waiting` is called before each read, which may block.
  std::optional<std::string> next(const std::function<void()>& before_waiting = {});
  /// True if `next` would not have to read.
  [[nodiscard]] bool has_line() const;
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

 private:
  File file_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t line_number_ = 0;
  bool after_return_ = false;
};

/// Shows how far long work has come, if stderr is a terminal, and wipes that when it is over.
class ProgressLine {
 public:
  explicit ProgressLine(std::string what) : what_(std::move(what)) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  Progress callback();

 private:
  std::string what_;
  int shown_ = -1;
};

}  // namespace murphy
