#include "players_state.hpp"

#include "murphy/base/json_writer.hpp"

namespace murphy {

std::string game_member(const std::string& title, std::int64_t turn) {
  std::string member = R"("game":{"title":)";
  JsonWriter(member).value(title);
  return member + phrase(R"(,"turn":{}}})", turn);
}

bool PlayersState::update(const std::optional<Game>& game, const std::vector<PublicEntry>& entries, bool starts_over) {
  if (starts_over) shown_.log.clear();
  for (const PublicEntry& entry : entries) shown_.log.add(entry);
  shown_.status.clear();
  shown_.units.clear();
  std::string members = R"("game":null,"picks":[])";
  if (game) {
    shown_.status.add(game->status);
    shown_.units.add(game->units);
    members = game_member(game->title, game->status.turn) + R"(,"picks":)";
    JsonWriter(members).value(game->picks);
  }
  members += shown_.members();
  // A full log that gains one more of the same event reads as it did, and has changed all the same.
  const bool has_grown =
      !starts_over && std::ranges::any_of(entries, [](const auto& entry) { return !entry.events.empty(); });
  if (members == members_ && !has_grown) return false;
  members_ = std::move(members);
  json_ = std::make_shared<const std::string>(phrase(R"({{"revision":{},{}}})", ++revision_, members_));
  return true;
}

}  // namespace murphy
