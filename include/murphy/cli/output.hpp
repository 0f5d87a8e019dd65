#pragma once

#include "murphy/cli/invocation.hpp"

namespace murphy {

/// Makes the command honour --output, which must be among its options. The file is written whole, and only if the
/// command succeeds.
void let_save_output(Invocation& call, Usage& usage);

}  // namespace murphy
