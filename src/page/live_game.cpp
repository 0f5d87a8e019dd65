#include "live_game.hpp"

#include <algorithm>

#include "murphy/game/checksum.hpp"
#include "replies.hpp"

namespace murphy {
namespace {

/// A usual step that is no turn, and is told nothing, chooses for itself who acts: the first whom its news is about.
void follow_actor(std::string& actor, std::span<const LogEntry> entries, const Pack& pack, const Viewer& viewer) {
  const Action* usual = pack.action(pack.next.action);
  if (usual == nullptr || usual->name == "turn" || !usual->arguments.empty()) return;
  for (const LogEntry& entry : entries) {
    if (entry.command != usual->name && !entry.command.starts_with(usual->name + " ")) continue;
    const std::vector<Event> told = entry.told_to(viewer);
    const auto first = std::ranges::find_if(
        told, [](const Event& event) { return event.role == Role::news && !event.who.empty() && !event.text.empty(); });
    actor = first != told.end() ? first->who : "";
  }
}

void write_actor(JsonWriter& out, const std::string& actor, const Standing& standing) {
  if (std::ranges::count(standing.units, actor, &UnitView::name) == 1) out.member("acting", actor);
}

}  // namespace

LiveGame::LiveGame(const std::string& path, std::vector<PackChoice> packs, PageRoutes::Watcher watcher)
    : follower_(path), packs_(std::move(packs)), watcher_(std::move(watcher)) {
  show(Viewer::players(), std::nullopt, false);
  refresh();
}

void LiveGame::refresh() try {
  if (const auto news = follower_.next()) take_in(*news);
} catch (const Error& error) {
  // The players go on seeing what they saw.
  problem_ = error;
  game_ = nullptr;
  follower_.start_over();
  show_no_game();
}

void LiveGame::take_in(const Follower::News& news) {
  game_ = news.game;
  problem_.reset();
  if ((news.starts_over || game_ == nullptr) && revision_ > 0) of_earlier_games_ += std::exchange(revision_, 0) + 1;
  if (game_ == nullptr) {
    seat({});
    show_no_game();
    boards_.at("").log.clear();
    return show(Viewer::players(), std::nullopt, false);
  }

  const bool reads_again = news.starts_over || std::ranges::any_of(news.added.entries, &LogEntry::takes_back);
  const Snapshot log = reads_again ? game_->log(ShownLog::latest) : news.added;
  follower_.has_read(revision_ = log.revision);
  if (reads_again) log_.clear();
  if (reads_again) actor_.clear();
  follow_actor(actor_, log.entries, game_->pack(), Viewer::referee());
  for (const LogEntry& entry : log.entries) log_.add(entry);
  const RefereeView view = game_->view();
  const Forms forms = game_->forms();
  seat(view.standing.sides);
  show_referee([&](JsonWriter& out) {
    write_view(out, view, game_->seed());
    write_actor(out, actor_, view.standing);
    write_forms(out, forms, view.standing, game_->pack());
    out.member_if_any("can_redo", !game_->redoable(1).empty()).member_if_any("has_earlier", log_.is_full());
  });

  for (auto& [side, board] : boards_) {
    const Viewer viewer = Viewer::of_side(side);
    PlayersView seen(*game_, viewer);
    const bool starts_over = reads_again || board.json == nullptr;
    std::vector<PublicEntry> entries =
        starts_over ? seen.log(ShownLog::latest, log.revision) : std::vector<PublicEntry>();
    for (const LogEntry& entry : starts_over ? std::span<const LogEntry>() : log.entries)
      entries.push_back(heard_by(viewer, entry));
    if (starts_over) board.log.clear();
    if (starts_over) board.actor.clear();
    follow_actor(board.actor, log.entries, game_->pack(), viewer);
    for (const PublicEntry& entry : entries) board.log.add(entry);
    show(viewer, seen.view(),
         !starts_over && std::ranges::any_of(entries, [](const auto& entry) { return !entry.events.empty(); }));
  }
}

void LiveGame::seat(const Words& sides) {
  if (watcher_.seated) watcher_.seated({game_ != nullptr ? crc_of(game_->rules().line) : "", sides});
  std::erase_if(boards_,
                [&](const auto& board) { return !board.first.empty() && std::ranges::count(sides, board.first) == 0; });
  for (const std::string& side : sides) boards_[side];
}

void LiveGame::show_referee(const std::function<void(JsonWriter&)>& write_game) {
  auto json = std::make_shared<const std::string>(json_line([&](JsonWriter& out) {
    write_game(out.member("revision", revision()));
    log_.write(out, game_ != nullptr ? std::optional(game_->seed()) : std::nullopt);
    out.key("packs").each(packs_, [&](const PackChoice& pack) {
      out.value([&] { out.member("name", pack.name).member("title", pack.title).member("help", pack.help); });
    });
  }));
  const auto before = std::exchange(for_referee_, std::move(json));
  if (before && *before != *for_referee_ && watcher_.changed) watcher_.changed(Viewer::referee(), revision());
}

void LiveGame::show_no_game() {
  log_.clear();
  show_referee([&](JsonWriter& out) {
    write_no_game(out);
    out.member("parts", Words()).member("tables", Words());
    out.member("actions", Words()).member("happenings", Words()).member("commands", Words());
    if (problem_) out.member("problem", words_for(*problem_));
  });
}

void LiveGame::show(const Viewer& viewer, const std::optional<PublicView>& view, bool has_grown) {
  Board& board = boards_[viewer.side()];
  bool has_changed = false;
  std::string json = json_line([&](JsonWriter& out) {
    out.member_if_any("side", viewer.side());
    view ? write_view(out, *view, viewer) : write_no_game(out);
    if (view) write_actor(out, board.actor, view->standing);
    board.log.write(out, std::nullopt);
    // A full log that gains one more of the same event reads as it did, and has changed all the same.
    has_changed = has_grown || out.so_far() != board.shown;
    if (has_changed) board.shown = out.so_far();
    out.member("revision", board.revision += has_changed ? 1 : 0);
  });
  if (!has_changed) return;
  board.json = std::make_shared<const std::string>(std::move(json));
  if (watcher_.changed) watcher_.changed(viewer, board.revision);
}

const LiveGame::Board& LiveGame::board_of(const Viewer& viewer) const {
  const auto board =
      std::ranges::find_if(boards_, [&](const auto& each) { return same_name(each.first, viewer.side()); });
  if (board == boards_.end() || board->second.json == nullptr) fail_openly(Blame::command, "the game has no such side");
  return board->second;
}

std::shared_ptr<const std::string> LiveGame::state(const Viewer& viewer) const {
  return viewer.is_referee() ? for_referee_ : board_of(viewer).json;
}

std::int64_t LiveGame::revision_for(const Viewer& viewer) const {
  return viewer.is_referee() ? revision() : board_of(viewer).revision;
}

OpenGame& LiveGame::game() const {
  if (problem_) throw Error(*problem_);
  if (game_ == nullptr) fail_openly(Blame::command, "no game has been started");
  return *game_;
}

}  // namespace murphy
