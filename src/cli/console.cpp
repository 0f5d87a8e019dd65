#include "murphy/cli/console.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>

namespace murphy {
namespace {

std::string* held_output = nullptr;

}  // namespace

HeldOutput::HeldOutput() {
  held_output = &text_;
}

HeldOutput::~HeldOutput() {
  held_output = nullptr;
}

void print(std::string_view text) {
  if (held_output != nullptr) {
    held_output->append(text);
    return;
  }
  const int cause = write_stream(Stream::out, text);
  if (cause == EPIPE) throw ClosedPipe{};
  if (cause != 0) fail_openly(Blame::file, "cannot write the output: {}", std::strerror(cause));
}

Style style_for(Stream stream, std::optional<bool> color) {
  constexpr std::size_t longest_readable_line = 110;
  constexpr std::size_t usual_width = 80;
  if (!is_terminal(stream) || (stream == Stream::out && held_output != nullptr)) return {color.value_or(false), 0};
  return {color.value_or(environment("NO_COLOR").empty() && takes_escapes(stream)),
          std::min(terminal_width(stream).value_or(usual_width), longest_readable_line)};
}

std::optional<std::string> LineReader::next(const std::function<void()>& before_waiting) {
  for (;;) {
    if (start_ < buffer_.size() && std::exchange(after_return_, false) && buffer_[start_] == '\n') ++start_;
    const auto from = buffer_.begin() + static_cast<std::ptrdiff_t>(start_);
    const auto end = std::find_if(from, buffer_.end(), [](char c) { return c == '\n' || c == '\r'; });
    if (end != buffer_.end()) {
      after_return_ = *end == '\r';
      start_ += static_cast<std::size_t>(end - from) + 1;
      ++line_number_;
      return std::string(from, end);
    }
    buffer_.erase(0, std::exchange(start_, 0));
    if (limits::line_bytes.exceeded_by(buffer_.size()))
      fail_openly(Blame::file, "{}:{}: {}", file_.path(), line_number_ + 1, describe(limits::line_bytes));
    if (before_waiting) before_waiting();
    if (file_.read_more(buffer_)) continue;
    if (buffer_.empty()) return std::nullopt;
    buffer_ += '\n';
  }
}

bool LineReader::has_line() const {
  const bool ends_last_line = after_return_ && start_ < buffer_.size() && buffer_[start_] == '\n';
  return buffer_.find_first_of("\r\n", start_ + (ends_last_line ? 1 : 0)) != std::string::npos;
}

ProgressLine::~ProgressLine() {
  if (shown_ >= 0) write_stream(Stream::error, "\r\033[K");
}

Progress ProgressLine::callback() {
  if (!takes_escapes(Stream::error)) return {};
  const auto quiet_until = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
  return [this, quiet_until](double part) {
    const auto percent = static_cast<int>(100 * part);
    if (percent == shown_ || std::chrono::steady_clock::now() < quiet_until) return;
    shown_ = percent;
    write_stream(Stream::error, phrase("\r{}: {}%", what_, percent));
  };
}

}  // namespace murphy
