#pragma once

#include "murphy/app/request.hpp"

namespace murphy {

/// A request as an action's name with its arguments: the form in which the log shows it and a saved game keeps it. The
/// words are made from the action's own description, so nothing here knows any one option.

Words words_of(const Move& move, const Pack& pack);
Words words_of(const NewGame& request);
Words words_of(const Extend& request);
/// An argument that must still be given stands as its placeholder.
Words words_of(const Offer& offer, const Pack& pack);
/// The words on one line, with quotes where a shell would need them.
std::string as_one_line(const Words& words);

/// The action that an offer is of: the pack's, one of its happenings, or Murphy's own. Null if there is none.
const Action* action_offered(const std::string& name, const std::string& happening, const Pack& pack);

/// What is saved of a move, so that `reroll` can play it again.
Json saved_form(const Move& move);
/// These throw an UnplacedError if it is not one. Format 1 saved only the words of a command, in a fixed order.
Move move_from_saved(const Json& json);
Move move_from_format_1(const Words& command, const Pack& pack);
/// The options among the words of a command that has been saved.
Given options_in_words(std::span<const std::string> words);

}  // namespace murphy
