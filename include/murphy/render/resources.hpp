#pragma once

#include <string_view>

namespace murphy {

/// A file from data/ that is compiled in and is not a pack. Empty if there is none of that name.
std::string_view resource(std::string_view name);

}  // namespace murphy
