#include "murphy/game/game_file.hpp"

#include "murphy/game/changes.hpp"
#include "murphy/game/checksum.hpp"
#include "murphy/game/earlier_games.hpp"

namespace murphy {
namespace {

std::shared_ptr<const GameRules> rules_in(const File& file, std::shared_ptr<const GameRules> known) {
  std::string line = Journal::first_line(file);
  if (known && known->line == line) return known;
  auto rules = std::make_shared<const GameRules>(read_rules(file.path(), std::move(line)));
  try {
    verify_checksum(rules->line, *rules);
  } catch (const UnplacedError& error) {
    fail_damaged(file.path(), 1, error.what());
  }
  return rules;
}

bool holds_game(const File& file) {
  constexpr std::size_t enough = 4'096;
  return starts_as_game(file.read_at(0, enough));
}

/// The number with which a record starts, without reading the rest of it.
std::optional<std::int64_t> number_in_line(std::string_view line) {
  if (!line.starts_with(record_start)) return std::nullopt;
  return parse_number(line.substr(record_start.size(), line.find(',') - record_start.size()));
}

}  // namespace

const std::string& GameFile::existing(const std::string& path) {
  if (!path_exists(path))
    fail(Blame::file, openly({.message = phrase("there is no saved game at {}", path), .remedy = Remedy::start_game}));
  if (!is_regular_file(path)) fail_openly(Blame::file, "{} is not a file, so it is not a saved game", path);
  return path;
}

bool GameFile::seems_to_be(const std::string& path) {
  return is_regular_file(path) && holds_game(File(path, File::Access::read));
}

bool GameFile::starts_with(const std::string& path, const GameRules& rules) {
  return File(path, File::Access::read).read_at(0, rules.line.size()) == rules.line;
}

GameFile::Known GameFile::glance_at(const std::string& path) {
  Known first{rules_in(File(existing(path), File::Access::read), nullptr)};
  try {
    return GameFile(path, File::Access::read, first).known();
  } catch (const Error&) {
    return first;
  }
}

bool GameFile::create(const std::string& path, const GameRules& rules, Entry first, const State& state, bool replace) {
  first.state.whole = json_of(state);
  return put_game(path, first_line_of(rules, first), replace);
}

GameFile::GameFile(const std::string& path, File::Access access, Known known)
    : journal_(existing(path), access),
      known_(rules_in(journal_.file(), known.rules)),
      rules_by_record_{{known_->pack_place.record, known_}},
      tip_(std::move(known.tip)) {
  auto line = journal_.line_before(journal_.end());
  if (!line) fail_at_line(0, "it is cut short");
  if (known_ != known.rules || tip_ == nullptr || tip_->entry.offset != line->offset || tip_->line != line->text) {
    Entry entry = read(*line, std::nullopt);
    // An old record that has been pasted at the end is sound in itself, and would take the game back in silence.
    const auto before = follows_first(line->offset) ? std::nullopt : journal_.line_before(line->offset);
    if (const auto number = before ? number_in_line(before->text) : std::nullopt; number >= entry.number)
      fail_at_line(line->offset, phrase("record {} comes after record {}", entry.number, *number));
    Known::Tip tip = made_whole(std::move(entry), line->text.size());
    tip.state = state_in(tip.entry.state.whole, tip.entry);
    tip.line = std::move(line->text);
    tip_ = std::make_shared<const Known::Tip>(std::move(tip));
  }
  if (access == File::Access::write) remove_abandoned_draft(path);
}

GameFile::Known::Tip GameFile::made_whole(Entry entry, std::size_t line_bytes) const {
  Known::Tip tip{.entry = std::move(entry)};
  std::vector<Entry> chain;
  const auto oldest = [&]() -> Entry& { return chain.empty() ? tip.entry : chain.back(); };
  while (!oldest().state.is_whole()) {
    const auto line =
        follows_first(oldest().offset) ? Journal::Line{known_->line, 0} : journal_.line_before(oldest().offset);
    if (!line) fail_at_line(oldest().offset, "records before it are missing");
    tip.bytes_since += std::exchange(line_bytes, line->text.size());
    chain.push_back(read(*line, oldest().number - 1));
  }
  if (chain.empty()) return tip;
  Json whole = std::move(chain.back().state.whole);
  for (chain.pop_back();; chain.pop_back()) {
    try {
      apply_changes(oldest().state.changes, whole);
    } catch (const UnplacedError& error) {
      fail_at_line(oldest().offset, error.what());
    }
    if (chain.empty()) break;
  }
  if (crc_of(json_text(whole)) != tip.entry.state.crc)
    fail_at_line(tip.entry.offset, "it does not follow from the records before it");
  tip.entry.state.whole = std::move(whole);
  return tip;
}

State GameFile::state_in(const Json& whole, const Entry& entry) const try {
  return state_from_json(whole, rules_at(entry.pack)->pack);
} catch (const UnplacedError& error) {
  fail_at_line(entry.offset, error.what());
}

State GameFile::state_after(const Entry& entry) const {
  return entry.number == last().number ? state() : state_in(made_whole(entry, 0).entry.state.whole, entry);
}

void GameFile::verify() const {
  std::vector<std::size_t> offsets;
  visit_all([&](Entry& entry) { return offsets.push_back(entry.offset), true; });
  Json whole;
  for (auto offset = offsets.rbegin(); offset != offsets.rend(); ++offset) {
    Entry entry = read({Journal::first_line(journal_.file(), *offset), *offset}, std::nullopt);
    try {
      entry.state.is_whole() ? static_cast<void>(whole = std::move(entry.state.whole))
                             : apply_changes(entry.state.changes, whole);
    } catch (const UnplacedError& error) {
      fail_at_line(*offset, error.what());
    }
    if (entry.state.changes.is(Json::Kind::null) || !entry.state.changes.items.empty())
      static_cast<void>(state_in(whole, entry));
  }
}

const std::shared_ptr<const GameRules>& GameFile::rules_at(const PackPlace& place) const {
  if (const auto loaded = rules_by_record_.find(place.record); loaded != rules_by_record_.end()) return loaded->second;
  if (place.record == 1) return rules_by_record_[1] = rules_in(journal_.file(), nullptr);
  std::optional line =
      Journal::Line{Journal::first_line(journal_.file(), std::min(place.offset, journal_.end())), place.offset};
  if (number_in_line(line->text) != place.record) line = journal_.line_before(journal_.end());
  while (line && number_in_line(line->text) != place.record) line = journal_.line_before(line->offset);
  if (!line) throw UnplacedError(phrase("record {}, which holds its pack, is missing", place.record));
  auto rules = std::make_shared<const GameRules>(reloaded_rules(*known_, line->text, {place.record, line->offset}));
  return rules_by_record_[place.record] = std::move(rules);
}

void GameFile::fail_at_line(std::size_t offset, std::string_view why) const {
  fail_damaged(journal_.file().path(), journal_.line_number(offset), why);
}

Entry GameFile::read(const Journal::Line& line, std::optional<std::int64_t> expected) const try {
  const bool is_first = line.text == known_->line;
  Entry entry = is_first ? entry_from_json(known_->record) : read_entry(line.text, *known_);
  entry.offset = line.offset;
  if (entry.number != expected.value_or(entry.number) || (entry.number == 1) != is_first) {
    throw UnplacedError(phrase("record {} is out of order: one near it is missing or doubled", entry.number));
  }
  return entry;
} catch (const UnplacedError& error) {
  fail_at_line(line.offset, error.what());
}

std::optional<Diagnostic> GameFile::unfinished_record() const {
  if (journal_.unfinished().empty()) return std::nullopt;
  return Diagnostic{
      .message = phrase("{}:{}: the last record is unfinished, from a command that was interrupted, and is passed over",
                        journal_.file().path(), last().number + 1),
      .severity = Severity::warning};
}

std::optional<Diagnostic> GameFile::append(Entry entry, State state) {
  // A state this small costs less to save whole than to work out.
  constexpr std::size_t small = 2'000;
  const std::string text = json_text(state);
  Faults none;
  Json whole = parse_json(text, none);
  SavedState& saved = entry.state;
  saved = {};
  entry.turn = state.turn;
  if (entry.pack.record <= last().number) entry.pack = rules_at(entry.pack)->pack_place;
  if (text.size() > small) saved.changes = changes_between(last().state.whole, whole);
  if (json_text(saved.changes).size() > text.size() / 2) saved.changes = {};
  saved.earlier = last().number == 1 ? Json::of(Json::Kind::array) : last().state.changes;
  // So a command never reads much more than twice the state, and the file grows by no more than twice its changes.
  const bool is_whole =
      saved.changes.is(Json::Kind::null) || saved.earlier.is(Json::Kind::null) || tip_->bytes_since > text.size();
  saved.crc = crc_of(text);
  if (is_whole) saved.whole = std::exchange(whole, {});
  std::string line = line_of(entry);

  auto warning = unfinished_record();
  if (warning) warning->message += ". It is kept in " + keep_as(journal_.file().path() + ".cut", journal_.unfinished());
  entry.offset = journal_.next_offset();
  journal_.append(line);
  line.pop_back();
  if (!is_whole) saved.whole = std::move(whole);
  const std::size_t bytes_since = is_whole ? 0 : tip_->bytes_since + line.size();
  tip_ =
      std::make_shared<const Known::Tip>(Known::Tip{std::move(line), std::move(entry), std::move(state), bytes_since});
  return warning;
}

void GameFile::visit_chain(std::int64_t head, const std::function<bool(Entry&)>& visit) const {
  std::size_t offset = journal_.end();
  std::int64_t number = last().number + 1;
  for (std::int64_t wanted = head; wanted > 0;) {
    std::optional<Journal::Line> line;
    for (; number > wanted; --number) {
      line = journal_.line_before(offset);
      if (!line) fail_at_line(offset, "records before it are missing");
      offset = line->offset;
    }
    Entry entry = read(line.value_or(Journal::Line()), wanted);
    wanted = entry.follows;
    if (!visit(entry)) return;
  }
}

void GameFile::visit_all(const std::function<bool(Entry&)>& visit) const {
  std::int64_t standing = last().head;
  std::int64_t number = last().number;
  for (auto line = journal_.line_before(journal_.end()); line; line = journal_.line_before(line->offset)) {
    Entry entry = read(*line, number--);
    if (entry.number == standing) {
      standing = entry.follows;
    } else {
      entry.events.clear();
      entry.tellings.clear();
    }
    if (!visit(entry)) return;
  }
}

}  // namespace murphy
