#pragma once

#include "murphy/base/json.hpp"

/// What has changed between two states of a game, as JSON. It is a list of steps along the items of an array or an
/// object, and whatever follows the last step stays:
///
///     3                   three items stay
///     -2                  two items go
///     {"+": {KEY: ITEM}}  this one comes; in an array its key is empty
///     {"in": CHANGES}     the next one changes inside
///
/// JSON Patch would do but for two things. The order of a record's keys is part of the game, and an effect that ends
/// must not make a change of every effect after it.
namespace murphy {

/// Both are objects, or both arrays. It takes time in step with their size.
Json changes_between(const Json& before, const Json& after);
/// Throws an UnplacedError if they do not fit.
void apply_changes(const Json& changes, Json& json);

}  // namespace murphy
