#pragma once

#include "murphy/cli/invocation.hpp"

namespace murphy {

/// People change a file that is for editing, so one that it replaces is kept.
enum class SavedFor : std::uint8_t { reading, editing, editing_if_json };

/// Makes the command honour --output, which must be among its options. The file is written whole, and only if the
/// command succeeds.
void let_save_output(Invocation& call, Usage& usage, SavedFor use);

}  // namespace murphy
