#pragma once

#include "live_game.hpp"
#include "murphy/app/odds.hpp"
#include "murphy/base/json_writer.hpp"

namespace murphy {

/// The application's replies as the answers of routes. All are the referee's.

using Answer = PageRoutes::Answer;

Answer text_answer(std::string_view type, std::string body);
Answer json_answer(unsigned status, const std::function<void(JsonWriter&)>& write_members);
Answer answer_for(const Error& error);
Answer answer_for(const Reply& reply, std::int64_t seed, const LiveGame& live);
Answer answer_for(const OddsReply& reply, const std::string& title);

/// With its place, and its remedy as it is carried out from a page.
std::string words_for(const Error& error);

}  // namespace murphy
