#pragma once

#include "document.hpp"

namespace murphy {

/// Makes a caption of each paragraph such as "Table 2: Weather", and puts it above its table if it stands below.
void find_captions(std::vector<Piece>& pieces);

/// The title that a caption or a short line gives to the piece just under it. Empty if there is none.
std::string caption_above(std::span<const Piece> pieces, std::size_t index);

/// "Sandstorms" for "[7.2] Sandstorms" and for "Table 3: Sandstorms".
std::string without_section_number(std::string_view title);

}  // namespace murphy
