#include "keys.hpp"

#include <algorithm>

#include "murphy/base/error.hpp"
#include "murphy/base/file.hpp"
#include "murphy/base/json.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/system.hpp"
#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// Five bits each, and none that is easily taken for another when it is typed into a television.
constexpr std::string_view key_letters = "abcdefghijkmnpqrstuvwxyz23456789";
constexpr std::size_t key_length = 26;

std::string new_key() {
  std::string key;
  while (key.size() < key_length) key += key_letters[system_entropy() % key_letters.size()];
  return key;
}

bool is_key(std::string_view text) {
  return text.size() == key_length && text.find_first_not_of(key_letters) == std::string_view::npos;
}

bool are_equal_keys(std::string_view a, std::string_view b) {
  unsigned difference = a.size() == b.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) difference |= static_cast<unsigned char>(a[i] ^ b[i]);
  return difference == 0;
}

}  // namespace

AddressKeys::AddressKeys(const std::string& game_path, bool renew) : file_(game_path + ".keys") {
  holders_ = {{Viewer::referee(), new_key()}, {Viewer::players(), new_key()}};
  if (renew || !path_exists(file_)) write(renew);
  read();
}

/// The first line has the referee's key and the players'. A second, if there are sides, is JSON.
void AddressKeys::write(bool replace) const {
  std::string text = phrase("{} {}\n", holders_[0].key, holders_[1].key);
  if (!game_.empty()) {
    text += json_line([&](JsonWriter& out) {
      out.member("game", game_).member("seated", last_sides_).member("sides", [&] {
        for (const Holder& holder : std::span(holders_).subspan(2)) out.member(holder.viewer.side(), holder.key);
      });
    });
  }
  create_file(file_, text, replace);
}

void AddressKeys::read() try {
  const std::string text = read_file(file_);
  const std::size_t end = std::min(text.find('\n'), text.size());
  const auto keys = split(trim(std::string_view(text).substr(0, end)), ' ');
  if (keys.size() != 2) throw UnplacedError("");
  holders_ = {{Viewer::referee(), std::string(keys[0])}, {Viewer::players(), std::string(keys[1])}};
  if (const std::string_view rest = trim(std::string_view(text).substr(end)); !rest.empty()) {
    Faults ignored;
    const Json json = parse_json(rest, ignored);
    game_ = json.text_at("game");
    last_sides_ = json.words_at("seated");
    for (const Json& side : json.at("sides", Json::Kind::object).items)
      holders_.push_back({Viewer::of_side(side.key), side.text});
  }
  for (Holder& holder : holders_) {
    if (!is_key(holder.key) || std::ranges::count(holders_, holder.key, &Holder::key) > 1) throw UnplacedError("");
    holder.channel = channels_++;
  }
} catch (const UnplacedError&) {
  fail(Blame::file,
       {.message = phrase("{} does not hold a key for each address", file_), .remedy = Remedy::renew_keys});
}

void AddressKeys::seat(const PageRoutes::Seating& seating) {
  const std::scoped_lock lock(mutex_);
  // Should the file not be written, no side's key opens anything.
  seated_.clear();
  if (seating.game.empty()) return;
  const bool has_same_sides = std::ranges::is_permutation(seating.sides, last_sides_);
  const bool has_changed = seating.game != game_ || !has_same_sides;
  if (seating.game != game_ && !has_same_sides) holders_.erase(holders_.begin() + 2, holders_.end());
  game_ = seating.game;
  last_sides_ = seating.sides;
  for (const std::string& side : seating.sides) {
    if (std::ranges::count(holders_, Viewer::of_side(side), &Holder::viewer) == 0)
      holders_.push_back({Viewer::of_side(side), new_key(), channels_++});
  }
  if (has_changed) write(true);
  seated_ = seating.sides;
}

std::vector<AddressKeys::Holder> AddressKeys::holders() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Holder> seated(holders_.begin(), holders_.begin() + 2);
  for (const std::string& side : seated_)
    seated.push_back(*std::ranges::find(holders_, Viewer::of_side(side), &Holder::viewer));
  return seated;
}

std::optional<AddressKeys::Holder> AddressKeys::held_by(const Viewer& viewer) const {
  const std::vector<Holder> all = holders();
  const auto found = std::ranges::find(all, viewer, &Holder::viewer);
  return found != all.end() ? std::optional(*found) : std::nullopt;
}

std::optional<AddressKeys::Holder> AddressKeys::opened_by(std::string_view key) const {
  std::optional<Holder> found;
  for (Holder& holder : holders()) {
    if (are_equal_keys(key, holder.key)) found = std::move(holder);
  }
  return found;
}

}  // namespace murphy
