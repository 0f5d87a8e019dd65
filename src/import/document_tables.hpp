#pragma once

#include "document.hpp"

namespace murphy {

/// What a document has to be rolled on. Its other tables and lists are passed over, with a remark.
Imported tables_in(std::vector<Piece> pieces, const ReadContext& context);

}  // namespace murphy
