#pragma once

#include "murphy/app/library.hpp"
#include "murphy/engine/players_view.hpp"

namespace murphy {

/// What the players would hear if the last secret of that saved game were told now. Nothing is saved. Throws the Error
/// that telling it would.
std::vector<PublicEvent> last_secret_as_told(const std::string& path, Library& library);

}  // namespace murphy
