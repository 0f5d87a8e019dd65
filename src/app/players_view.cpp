#include "murphy/app/players_view.hpp"

#include "murphy/engine/beliefs.hpp"

namespace murphy {

PublicEntry heard_by(const Viewer& viewer, const LogEntry& entry) {
  return {entry.turn, heard_by(viewer, entry.told_to(viewer))};
}

PlayersView::PlayersView(OpenGame& game, const Viewer& viewer)
    : game_(&game), viewer_(game.viewer_called(Viewer::of_side(viewer.side()))) {}

State PlayersView::known() {
  const OpenGame::ReadLock file(*game_);
  return as_known_to(viewer_, file.state(), game_->pack());
}

PublicView PlayersView::view() {
  const State state = known();
  return {standing_of(viewer_, state, game_->pack()), heard_by(viewer_, pack_status(state, game_->pack()))};
}

Standing PlayersView::standing() {
  const State state = known();
  return standing_of(viewer_, state, game_->pack());
}

std::vector<PublicEntry> PlayersView::log(std::int64_t commands, Revision up_to) {
  std::vector<PublicEntry> entries;
  for (const LogEntry& entry : game_->look_back(commands, {0, up_to}, viewer_).entries)
    entries.push_back(heard_by(viewer_, entry));
  return entries;
}

const PublicPack& PlayersView::pack() {
  return pack_.emplace(game_->pack());
}

Forms PlayersView::forms() {
  const Standing now = standing();
  return with_names(forms_of(pack().rules()), now);
}

}  // namespace murphy
