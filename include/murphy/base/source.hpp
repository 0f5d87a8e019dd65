#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "murphy/base/error.hpp"

namespace murphy {

/// A text and the name under which its faults are reported.
struct Source {
  std::string name;
  std::string text;
};

/// A fault known by its byte offset. Lines and columns are worked out only if it is shown.
struct Finding {
  std::size_t offset = 0;
  std::string message;
  Severity severity = Severity::error;
};

using Findings = std::vector<Finding>;

bool has_error(const Findings& findings);

/// The findings in the order of the text, each once, with line, column and excerpt.
std::vector<Fault> locate(const Source& source, Findings findings);

[[noreturn]] void fail_at(const Source& source, std::size_t offset, std::string message);

/// Reports a mistake in text that was typed on the command line, with a caret where it has an offset.
[[noreturn]] void fail_typed(std::string_view typed, const Mistake& mistake);

/// Makes a file's bytes a Source: UTF-8 is required, a byte-order mark is dropped, and every line ends in "\n".
Source decode_source(std::string name, std::string_view bytes, std::size_t first_line = 1);

}  // namespace murphy
