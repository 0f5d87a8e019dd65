#include "check_offers.hpp"

#include <algorithm>

#include "murphy/app/calls.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/pack/references.hpp"

namespace murphy {

Faults check_offers(const Pack& pack) {
  Faults faults;
  visit_every_step(pack, [&](const Step& step) {
    const auto* offer = step.as<verb::Offer>();
    if (offer == nullptr) return;
    const bool is_trigger = offer->action == "trigger";
    const auto named = std::ranges::find(offer->arguments, "happening", &decltype(offer->arguments)::value_type::first);
    const auto happening = named != offer->arguments.end() ? named->second.constant_text() : "";
    if (is_trigger && !happening) return;  // it is worked out in play
    const Action* action = action_offered(offer->action, happening.value_or(""), pack);
    if (action == nullptr) {
      Words names = names_of(pack.actions);
      for (const OwnAction& own : own_actions()) names.push_back(own.action.name);
      return faults.push_back({step.offset, is_trigger
                                                ? unknown_name("happening", *happening, names_of(pack.happenings))
                                                : unknown_name("action", offer->action, names)});
    }
    const Words known = names_of(action->arguments);
    for (const auto& argument : offer->arguments) {
      if (std::ranges::count(known, argument.first) == 0 && !(is_trigger && argument.first == "happening"))
        faults.push_back({step.offset, unknown_name("argument", argument.first, known)});
    }
  });
  return faults;
}

}  // namespace murphy
