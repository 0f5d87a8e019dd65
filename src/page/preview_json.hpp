#pragma once

#include "murphy/base/json_writer.hpp"
#include "murphy/page/posted.hpp"

namespace murphy {

/// The members that say what was read from the files of a request, and what is wrong with them. Without a `game` for
/// them to join, they are for a new one, and come with its units and its form; so does a request for that game's
/// `same_rules`. `game_path` is that of the present game.
void write_preview(JsonWriter& out, const Posted& posted, const Pack* game, const std::string& game_path,
                   Library& library);

}  // namespace murphy
