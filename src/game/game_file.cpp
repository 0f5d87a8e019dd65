#include "murphy/game/game_file.hpp"

#include "murphy/game/checksum.hpp"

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

std::shared_ptr<const GameRules> GameFile::rules_of(const std::string& path) {
  auto first = rules_in(File(existing(path), File::Access::read), nullptr);
  try {
    return GameFile(path, File::Access::read, first).rules();
  } catch (const Error&) {
    return first;
  }
}

bool GameFile::create(const std::string& path, const GameRules& rules, const Entry& first, bool replace) {
  // A command that is under way in the old game finishes first.
  std::optional<File> old;
  if (replace && path_exists(path)) {
    old.emplace(existing(path), File::Access::write, File::Locked{});
    remove_abandoned_draft(path);
    if (old->size() > 0 && !path.ends_with(".jsonl") && !holds_game(*old)) {
      fail_openly(Blame::file, "{} is not a saved game, so it is not replaced", path);
    }
  }
  return create_file(path, first_line_of(rules, first), replace);
}

GameFile::GameFile(const std::string& path, File::Access access, std::shared_ptr<const GameRules> known)
    : journal_(existing(path), access),
      known_(rules_in(journal_.file(), std::move(known))),
      rules_by_record_{{known_->pack_place.record, known_}} {
  const auto line = journal_.line_before(journal_.end());
  if (!line) fail_at_line(0, "it is cut short");
  last_ = read(*line, std::nullopt);
  // An old record that has been pasted at the end is sound in itself, and would take the game back in silence.
  const auto before = journal_.line_before(line->offset);
  if (const auto number = before ? number_in_line(before->text) : std::nullopt; number >= last_.number) {
    fail_at_line(line->offset, phrase("record {} comes after record {}", last_.number, *number));
  }
  if (access == File::Access::write) remove_abandoned_draft(path);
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
  Entry entry =
      read_entry(line.text, *known_, [&](const PackPlace& place) -> const Pack& { return rules_at(place)->pack; });
  entry.pack = rules_at(entry.pack)->pack_place;
  if (entry.number != expected.value_or(entry.number) || (entry.number == 1) != (line.text == known_->line)) {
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
                        journal_.file().path(), last_.number + 1),
      .severity = Severity::warning};
}

std::optional<Diagnostic> GameFile::append(const Entry& entry) {
  auto warning = unfinished_record();
  if (warning) warning->message += ". It is kept in " + keep_beside(journal_.file().path(), journal_.unfinished());
  journal_.append(line_of(entry));
  last_ = entry;
  return warning;
}

void GameFile::visit_standing(const std::function<bool(Entry&)>& visit) const {
  std::size_t offset = journal_.end();
  std::int64_t number = last_.number + 1;
  for (std::int64_t wanted = last_.head; wanted > 0;) {
    std::optional<Journal::Line> line;
    for (; number > wanted; --number) {
      line = journal_.line_before(offset);
      if (!line) fail_at_line(offset, "records before it are missing");
      offset = line->offset;
    }
    Entry entry = wanted == last_.number ? last_ : read(line.value_or(Journal::Line()), wanted);
    wanted = entry.follows;
    if (!visit(entry)) return;
  }
}

void GameFile::visit_all(const std::function<bool(Entry&)>& visit) const {
  std::int64_t standing = last_.head;
  std::int64_t number = last_.number;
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

std::string keep_beside(const std::string& game, std::string_view bytes, std::string_view ending) {
  std::string path = phrase("{}.{}", game, ending);
  for (int copy = 2; path_exists(path) || !create_file(path, bytes, false); ++copy)
    path = phrase("{}.{}-{}", game, ending, copy);
  return path;
}

}  // namespace murphy
