#pragma once

#include <optional>
#include <string_view>

#include "murphy/base/source.hpp"

/// The packs in data/, which are compiled into the program.
namespace murphy {

Words builtin_names();
std::optional<Source> builtin_source(std::string_view name);

}  // namespace murphy
