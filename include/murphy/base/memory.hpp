#pragma once

#include <cstddef>

namespace murphy {

/// Says that about so many bytes are soon to be allocated. Where it can, the system hands their pages over all at once,
/// which is quicker than a fault for each.
void expect_to_allocate(std::size_t bytes);

}  // namespace murphy
