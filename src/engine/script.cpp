#include "murphy/engine/script.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

using LineKind = Script::Kind;

bool has_all(const Words& all, const Words& some) {
  const std::set<std::string_view> names(all.begin(), all.end());
  return std::ranges::all_of(some, [&](const std::string& name) { return names.contains(name); });
}

/// True if its record has one face for each die.
bool is_die_by_die(const Script::Line& line) {
  return std::ssize(line.roll.faces) == line.pool.count && !line.pool.reroll && !line.pool.explode;
}

}  // namespace

Script::Line& Recorder::add(LineKind kind, const Occasion* occasion) {
  count_use(source_->uses() - uses());
  return script.lines.emplace_back(
      Script::Line{.kind = kind, .occasion = occasion != nullptr ? *occasion : Occasion()});
}

std::int64_t Recorder::roll(const DiceQuestion& question, Roll* record) {
  const std::int64_t total = source_->roll(question, record);
  Script::Line& line = add(LineKind::dice, question.occasion);
  line.pool = question.pool;
  line.roll = *record;
  return total;
}

std::optional<std::int64_t> Recorder::called_total(const DiceQuestion& term, Roll* record) {
  const auto total = source_->called_total(term, record);
  Script::Line& line = add(LineKind::called_total, term.occasion);
  line.roll = *record;
  if (total) line.facts = {*total};
  return total;
}

std::size_t Recorder::draw(const CardQuestion& question, Draw& record) {
  const std::size_t position = source_->draw(question, record);
  add(LineKind::card, question.occasion).card = question.cards.at(position);
  return position;
}

bool Recorder::decide(std::string_view question, bool usual) {
  const bool answer = source_->decide(question, usual);
  add(LineKind::decision, nullptr).facts = {answer ? 1 : 0};
  return answer;
}

void Recorder::note(std::string_view place, std::span<const std::int64_t> facts) {
  const Occasion occasion{.place = std::string(place)};
  add(LineKind::note, &occasion).facts.assign(facts.begin(), facts.end());
}

Chance::Face Recorder::face(const Die& /*die*/, std::string_view /*label*/) {
  throw std::logic_error("a recorder throws no dice of its own");
}

const Script::Line* Replay::next(LineKind kind, const Occasion* occasion) {
  const Occasion none;
  const Occasion& here = occasion != nullptr ? *occasion : none;
  for (std::size_t at = read_; at < script_->lines.size(); ++at) {
    const Script::Line& line = script_->lines[at];
    if (line.kind != kind || line.occasion.place != here.place || !has_all(line.occasion.owners, here.owners)) continue;
    read_ = at + 1;
    return &line;
  }
  return nullptr;
}

std::optional<UnitId> Replay::unknown_unit(const std::string& whole_name) const {
  for (UnitId id = 0; id < roster_->all().size(); ++id) {
    const Unit& unit = (*roster_)[id];
    if (!roster_->knows(id) && (whole_name == unit.name || whole_name == phrase("{}:{}", unit.side, unit.name)))
      return id;
  }
  return std::nullopt;
}

std::optional<UnitId> Replay::unknown_choice() const {
  for (const Script::Line& line : script_->lines) {
    if (line.occasion.faces.empty()) continue;
    if (const auto unit = unknown_unit(line.occasion.faces.at(static_cast<std::size_t>(line.roll.total - 1))))
      return unit;
  }
  return std::nullopt;
}

std::vector<UnitIds> Replay::possible_lists() const {
  Roster whole = *roster_;
  whole.show_to(Viewer::referee());
  Words sides = whole.sides();
  sides.emplace_back();
  std::set<std::string> groups = {""};
  for (const Unit& unit : whole.all()) groups.insert(rules_->groups.empty() ? unit.kind : unit.group);
  std::vector<UnitIds> lists;
  for (const std::string& side : sides) {
    for (const std::string& group : groups) lists.push_back(whole.in_play(*rules_, side, group));
  }
  return lists;
}

UnitIds Replay::units_behind(const std::string& side, std::int64_t all, std::int64_t known) const {
  const auto is_known = [&](UnitId id) { return knows(id); };
  std::optional<UnitIds> found;
  const auto consider = [&](UnitIds units) {
    if (std::ssize(units) != all || std::ranges::count_if(units, is_known) != known) return;
    if (found && !std::ranges::equal(*found, units, {}, is_known, is_known)) throw OffScript{};
    if (!found) found = std::move(units);
  };
  // The rules may have counted the units in an earlier move, and then read no list in this one.
  const std::string place = Script::place_of_list(side);
  for (const Script::Line& line : script_->lines) {
    if (line.kind == LineKind::note && line.occasion.place == place) consider({line.facts.begin(), line.facts.end()});
  }
  if (!found) std::ranges::for_each(possible_lists(), consider);
  return found ? *found : throw OffScript{};
}

std::vector<std::int64_t> Replay::dice_of_known(const Script::Line& line, const DiceQuestion& question) const {
  const Words& owners = question.occasion->owners;
  const bool has_owners =
      std::ssize(owners) == question.pool.count && line.occasion.owners.size() == line.roll.faces.size();
  std::vector<std::int64_t> faces;
  if (has_owners) {
    for (const std::string& owner : owners)
      faces.push_back(line.roll.faces[static_cast<std::size_t>(std::ranges::find(line.occasion.owners, owner) -
                                                               line.occasion.owners.begin())]);
  } else if (question.occasion->is_in_order && question.pool.count < line.pool.count) {
    faces.assign(line.roll.faces.begin(), line.roll.faces.begin() + question.pool.count);
  } else {
    const UnitIds units = units_behind(question.occasion->side, line.pool.count, question.pool.count);
    for (std::size_t die = 0; die < units.size(); ++die) {
      if (knows(units[die])) faces.push_back(line.roll.faces[die]);
    }
  }
  return faces;
}

std::int64_t Replay::face_among_known(const Script::Line& line, const DiceQuestion& question) const {
  const auto chosen = static_cast<std::size_t>(line.roll.total - 1);
  if (!line.occasion.faces.empty()) {
    const Words& faces = question.occasion->faces;
    const auto found = std::ranges::find(faces, line.occasion.faces.at(chosen));
    return found != faces.end() ? (found - faces.begin()) + 1
                                : throw OffScript{unknown_unit(line.occasion.faces[chosen])};
  }
  const UnitIds units = units_behind(question.occasion->side, line.pool.die.sides, question.pool.die.sides);
  if (!knows(units.at(chosen))) throw OffScript{units[chosen]};
  return std::ranges::count_if(std::span(units).first(chosen + 1), [&](UnitId id) { return knows(id); });
}

std::int64_t Replay::roll(const DiceQuestion& question, Roll* record) {
  const Pool& pool = question.pool;
  if (pool.count == 0) return Chance::roll(question, record);
  const Script::Line* line = next(LineKind::dice, question.occasion);
  if (line == nullptr) throw OffScript{};
  if (pool == line->pool && (question.occasion == nullptr || question.occasion->faces == line->occasion.faces)) {
    count_use(pool.count);
    return (*record = line->roll).total;
  }
  if (question.occasion == nullptr) throw OffScript{};
  const auto is_one_die = [](const Pool& dice) {
    return dice.count == 1 && dice.is_plain() && dice.die.faces.empty() && dice.die.digits == 1;
  };
  if (is_one_die(pool) && is_one_die(line->pool)) {
    faces_ = {face_among_known(*line, question)};
  } else if (pool.die == line->pool.die && pool.count != line->pool.count && is_die_by_die(*line)) {
    faces_ = dice_of_known(*line, question);
  }
  std::ranges::reverse(faces_);
  return Chance::roll(question, record);
}

Chance::Face Replay::face(const Die& /*die*/, std::string_view /*label*/) {
  if (faces_.empty()) throw OffScript{};
  const Face shown{faces_.back()};
  faces_.pop_back();
  return shown;
}

std::optional<std::int64_t> Replay::called_total(const DiceQuestion& term, Roll* record) {
  const Script::Line* line = next(LineKind::called_total, term.occasion);
  if (line == nullptr) throw OffScript{};
  if (line->facts.empty()) return std::nullopt;
  *record = line->roll;
  return line->facts.front();
}

std::size_t Replay::draw(const CardQuestion& question, Draw& /*record*/) {
  const Script::Line* line = next(LineKind::card, question.occasion);
  std::size_t position = 0;
  for (const Cards::Kind& kind : question.cards.kinds()) {
    if (line != nullptr && kind.name == line->card) return position;
    position += kind.copies;
  }
  throw OffScript{};
}

bool Replay::decide(std::string_view /*question*/, bool /*usual*/) {
  const Script::Line* line = next(LineKind::decision, nullptr);
  return line != nullptr ? line->facts.front() != 0 : throw OffScript{};
}

std::optional<std::vector<std::int64_t>> Replay::recall(std::string_view place) {
  const Occasion occasion{.place = std::string(place)};
  const Script::Line* line = next(LineKind::note, &occasion);
  return line != nullptr ? std::optional(line->facts) : std::nullopt;
}

}  // namespace murphy
