#pragma once

#include "murphy/engine/state.hpp"

namespace murphy {

/// Gives an effect that is in force the words and the last turn of its row, where a change of rules has altered them.
/// False if it would need dice for that turn.
bool follow_changed_row(Effect& effect, const EffectRule& old, const Pack& from, const Pack& to, std::int64_t turn);

}  // namespace murphy
