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

  /// A text can be made of several, such as a note and those that it links to. Each has its own line numbers.
  struct Part {
    std::size_t offset = 0;
    std::string name;
  };
  std::vector<Part> parts;

  /// Gives the offset at which the text now stands.
  std::size_t append(std::string part_name, std::string_view part_text);
};

/// Something wrong in a text, or worth a remark, at a byte offset. `locate` turns it into a Diagnostic with a line
/// and a column, which is work that is done only if it is to be shown.
struct Fault {
  std::size_t offset = 0;
  std::string message;
  Severity severity = Severity::error;
  Remedy remedy = Remedy::none;
  std::string subject;  ///< as in a Diagnostic
};

using Faults = std::vector<Fault>;

bool has_error(const Faults& faults);

/// The faults in the order of the text, each once, with line, column and excerpt.
std::vector<Diagnostic> locate(const Source& source, Faults faults);

[[noreturn]] void fail_at(const Source& source, std::size_t offset, std::string message, Remedy remedy = Remedy::none);

/// Reports an error in text that came in the request itself, with a caret where it has an offset.
[[noreturn]] void fail_in_request(std::string_view text, const UnplacedError& error);

/// Makes a file's bytes a Source: UTF-8 is required, a byte-order mark is dropped, and every line ends in "\n".
Source decode_source(std::string name, std::string_view bytes, std::size_t first_line = 1);

}  // namespace murphy
