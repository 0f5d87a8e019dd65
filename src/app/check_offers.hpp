#pragma once

#include "murphy/pack/pack.hpp"

namespace murphy {

/// Offers that could not be taken up, because the action or an argument is unknown. The pack's loader cannot see this,
/// since an offer may be of one of Murphy's own actions.
Faults check_offers(const Pack& pack);

}  // namespace murphy
