#pragma once

#include "murphy/import/import.hpp"

namespace murphy {

/// Throws for a file that starts as a PDF, a picture or another kind that Murphy does not read.
void refuse_by_content(const std::string& name, std::string_view bytes);

/// As it is given, or else by its extension and then by its look. Throws for markup and code, whose lines are no
/// results.
FileKind kind_of(const Source& source, std::optional<FileKind> given);

}  // namespace murphy
