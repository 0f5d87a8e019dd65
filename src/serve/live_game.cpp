#include "live_game.hpp"

#include <algorithm>

#include "form_json.hpp"
#include "murphy/base/json_writer.hpp"
#include "replies.hpp"

namespace murphy {
namespace {

constexpr std::string_view no_game = R"("game":null,"picks":[],"actions":[],"happenings":[],"commands":[],"cues":[])";

}  // namespace

LiveGame::LiveGame(const std::string& path, std::string fixed, Announce announce)
    : follower_(path), fixed_(std::move(fixed)), announce_(std::move(announce)) {
  for_players_.update(std::nullopt, {}, true);
  refresh();
}

void LiveGame::refresh() try {
  if (const auto news = follower_.next()) take_in(*news);
} catch (const Error& error) {
  // The players go on seeing what they saw.
  problem_ = error;
  game_ = nullptr;
  follower_.start_over();
  shown_ = {};
  std::string members = std::string(no_game) + R"(,"problem":)";
  JsonWriter(members).value(words_for(error));
  publish_for_referee(members);
}

void LiveGame::take_in(const Follower::News& news) {
  game_ = news.game;
  problem_.reset();
  if ((news.starts_over || game_ == nullptr) && revision_ > 0) of_earlier_games_ += std::exchange(revision_, 0) + 1;
  if (game_ == nullptr) {
    shown_ = {};
    publish_for_referee(std::string(no_game));
    return publish_for_players(std::nullopt, {}, true);
  }
  const bool reads_again = news.starts_over || std::ranges::any_of(news.added.entries, &LogEntry::takes_back);
  const Snapshot log = reads_again ? game_->log(Shown::latest) : news.added;
  std::vector<PublicEntry> seen =
      reads_again ? PlayersView(*game_).log(Shown::latest, log.revision) : std::vector<PublicEntry>();
  follower_.has_read(revision_ = log.revision);
  if (reads_again) shown_.log.clear();
  for (const LogEntry& entry : log.entries) {
    shown_.log.add(entry, game_->seed());
    if (!reads_again) seen.push_back(for_players(entry));
  }

  const LogEntry status = std::move(game_->status().entries.front());
  const LogEntry units = std::move(game_->units().entries.front());
  const Forms forms = game_->forms();
  for (const auto& [list, entry] : {std::pair(&shown_.status, &status), std::pair(&shown_.units, &units)}) {
    list->clear();
    list->add(*entry, game_->seed());
  }
  publish_for_referee(game_member(game_->pack().title, status.turn) + form_members(forms, game_->pack()));
  publish_for_players(
      PlayersState::Game{game_->pack().title, for_players(status), for_players(units), picks_json(forms)}, seen,
      reads_again);
}

void LiveGame::publish_for_referee(const std::string& members) {
  auto json = std::make_shared<const std::string>(
      phrase(R"({{"revision":{},{}{}{}}})", revision(), members, shown_.members(), fixed_));
  const auto before = std::exchange(for_referee_, std::move(json));
  if (before && *before != *for_referee_) announce_(Audience::referee, revision());
}

void LiveGame::publish_for_players(const std::optional<PlayersState::Game>& game,
                                   const std::vector<PublicEntry>& entries, bool starts_over) {
  if (for_players_.update(game, entries, starts_over)) announce_(Audience::players, for_players_.revision());
}

std::shared_ptr<const std::string> LiveGame::state(Audience audience) const {
  return audience == Audience::referee ? for_referee_ : for_players_.json();
}

OpenGame& LiveGame::game() const {
  if (problem_) throw Error(*problem_);
  if (game_ == nullptr) fail_openly(Blame::command, "no game has been started");
  return *game_;
}

}  // namespace murphy
