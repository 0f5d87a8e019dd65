#include "murphy/game/repair.hpp"

#include <algorithm>
#include <map>

#include "murphy/game/changes.hpp"
#include "murphy/game/checksum.hpp"
#include "murphy/game/game_file.hpp"

namespace murphy {
namespace {

/// The lines that are not blank. Two records that an editor has joined are parted again.
std::vector<std::string_view> records_in(std::string_view text) {
  const std::string joint = phrase("}}{}", record_start);
  std::vector<std::string_view> records;
  for (std::string_view line : split(text, '\n')) {
    for (auto at = line.find(joint); at != std::string_view::npos; at = line.find(joint)) {
      records.push_back(line.substr(0, at + 1));
      line.remove_prefix(at + 1);
    }
    if (!trim(line).empty()) records.push_back(line);
  }
  return records;
}

class Repairer {
 public:
  Repairer(const std::string& path, std::string_view first_line) : rules_(read_rules(path, std::string(first_line))) {
    try {
      Faults ignored;
      last_ = entry_from_json(parse_json(first_line, ignored));
      state_from_json(last_.state.whole, rules_.pack);
      if (last_.number != 1) throw UnplacedError("it is not record 1");
    } catch (const UnplacedError& error) {
      fail_damaged(path, 1, error.what(), false);
    }
    result.rules_changed = !sound_entry(first_line);
    if (result.rules_changed) cut.append(first_line) += '\n';
    sound = result.rules_changed ? first_line_of(rules_, last_) : std::string(first_line) + '\n';
  }

  /// Takes the sound records in the order of their numbers, wherever they stand.
  void take(const std::vector<std::string_view>& lines) {
    for (const std::string_view line : lines) take_pack(line);
    std::map<std::int64_t, std::string_view> by_number;
    for (const std::string_view line : lines) {
      const auto entry = sound_entry(line);
      // Without a checksum, the number may be the damage itself. Each missing record gets a stand-in.
      const std::int64_t most_missing = checksum_of(line) == Checksum::right ? 100'000 : 1'000;
      const bool fits = entry && entry->number > 1 && entry->number <= std::ssize(lines) + most_missing &&
                        (entry->head == entry->number || entry->events.empty());
      if (!fits || !by_number.emplace(entry->number, line).second) cut_out(line);
    }
    for (const auto& [number, line] : by_number) {
      if (!follow(*sound_entry(line))) {
        cut_out(line);
        continue;
      }
      sound.append(line) += '\n';
    }
    result.turn = last_.turn;
  }

  std::string sound;
  std::string cut;
  Repaired result;

 private:
  void take_pack(std::string_view line) try {
    if (!contains(line, "\"reloaded\":")) return;
    Faults ignored;
    const std::int64_t number = parse_json(line, ignored).count_at("number");
    reloaded_.emplace(number, reloaded_rules(rules_, std::string(line), {number}).pack);
  } catch (const UnplacedError&) {
    return;  // the records that go by its pack are then cut along with it
  }

  void cut_out(std::string_view line) {
    cut.append(line) += '\n';
    ++result.lines_cut;
  }

  [[nodiscard]] std::optional<Entry> sound_entry(std::string_view line) const try {
    Entry entry = read_entry(std::string(line), rules_);
    if (entry.pack.record != 1 && !reloaded_.contains(entry.pack.record)) return std::nullopt;
    if (entry.state.is_whole())
      state_from_json(entry.state.whole, entry.pack.record == 1 ? rules_.pack : reloaded_.at(entry.pack.record));
    return entry;
  } catch (const UnplacedError&) {
    return std::nullopt;
  }

  /// Makes it the last record, after a stand-in for each that is missing. False if its state cannot be worked out.
  bool follow(Entry entry) try {
    Json before = last_.state.whole;
    if (!entry.state.is_whole()) {
      if (entry.number > last_.number + 1) apply_changes(entry.state.earlier, before);
      apply_changes(entry.state.changes, entry.state.whole = before);
      if (crc_of(json_text(entry.state.whole)) != entry.state.crc) return false;
    }
    while (last_.number + 1 < entry.number) stand_in(last_.number + 2 == entry.number ? before : last_.state.whole);
    last_ = std::move(entry);
    return true;
  } catch (const UnplacedError&) {
    return false;
  }

  void stand_in(Json state) {
    const std::int64_t number = last_.number + 1;
    last_ = {.number = number,
             .head = number,
             .follows = last_.head,
             .streams = last_.streams,
             .command = {"(lost)"},
             .remark = "A record was lost here.",
             .turn = last_.turn,
             .state = {std::move(state)},
             .lost = true,
             .pack = last_.pack};
    sound += line_of(last_);
    ++result.records_lost;
  }

  GameRules rules_;
  std::map<std::int64_t, Pack> reloaded_;
  Entry last_;  // with its whole state
};

}  // namespace

Repaired repair_game(const std::string& path) {
  const File file(GameFile::existing(path), File::Access::write, File::Locked{});
  remove_abandoned_draft(path);
  const std::string first_line = Journal::first_line(file);
  // This refuses a file that is no game before all of it is read.
  if (!first_line.starts_with(record_start) && !starts_as_game(first_line)) read_rules(path, first_line);
  const std::string text = file.read_at(0, file.size());
  std::vector<std::string_view> lines = records_in(text);
  const auto header =
      std::ranges::find_if(lines, [](auto line) { return !line.starts_with(record_start) && starts_as_game(line); });
  if (header == lines.end()) fail_damaged(path, 1, "the first record is missing", false);
  Repairer repairer(path, *header);
  lines.erase(header);
  repairer.take(lines);
  if (!repairer.cut.empty()) repairer.result.kept_in = keep_as(path + ".cut", repairer.cut);
  repairer.result.rewritten = repairer.sound != text;
  if (repairer.result.rewritten) create_file(path, repairer.sound, true);
  return repairer.result;
}

}  // namespace murphy
