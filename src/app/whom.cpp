#include "whom.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/engine/aim.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/pack/nouns.hpp"

namespace murphy {
namespace {

bool any_unit_fits(Target target, const State& state, const Pack& pack) {
  const auto side = take_side_from(target, sides_of(state, pack), pack.units);
  const auto is_meant = [&](const Unit& unit) {
    return (!side || same_name(unit.side, *side)) && fits(unit, target, pack.units);
  };
  return std::ranges::any_of(std::views::iota(UnitId{0}, state.roster.all().size()),
                             [&](UnitId id) { return state.roster.knows(id) && is_meant(state.roster[id]); });
}

/// "2 Platoon" is a name, and "2 platoons" is not.
bool is_surely_target(Target target, const State& state, const Pack& pack) {
  if (target.is_side) return true;
  if (!target.name.empty() || !contains(target.words, " ")) return false;
  if (!state.roster.empty() && any_unit_fits(target, state, pack)) return true;
  take_side_from(target, sides_of(state, pack), pack.units);
  const bool is_numbered =
      is_digit(target.words[0]) && !target.words.starts_with("1 ") && target.noun[0] != ascii_lower(target.noun[0]);
  const auto ends_commonly = [](const Words& nouns) { return nouns.empty() || is_common_noun(nouns.back()); };
  return !is_numbered && !lower(target.words).starts_with("the ") && std::ranges::all_of(target.any_of, ends_commonly);
}

/// What a table says that the game's units do not bear out.
class Doubts {
 public:
  Doubts(const Pack& pack, const State& state) : pack_(&pack), state_(&state) {
    for (const EffectRule& rule : pack.effects) {
      for (const Change& change : rule.row ? std::span(rule.row->changes) : std::span<const Change>())
        changed_.insert(name_key(change.field));
    }
    for (const Unit& unit : state.roster.all()) {
      for (const std::string& noun : nouns_in(phrase("{} {} {}", unit.kind, unit.group, common_group_of(unit))))
        add(unit_nouns_, noun);
      if (!unit.kind.empty() && unit.group.empty() && common_group_of(unit).empty())
        add(strangers_, phrase("'{}'", unit.kind));
      for (const Unit::Field& field : unit.fields) {
        add(fields_, field.name);
        if (!contains(field.value, " ") && !parse_number(field.value)) add(unit_nouns_, lower(field.value));
      }
    }
  }

  /// A built-in pack may well ask for what no unit is, but it too passes over a unit of a kind that it does not know.
  void note_groups(const Rare<Target>& target) {
    for (const Words& nouns : target ? std::span(target->any_of) : std::span<const Words>())
      speaks_of_groups_ = speaks_of_groups_ || std::ranges::any_of(nouns, means_common_group);
  }

  void check(const Rare<Target>& written) {
    note_groups(written);
    if (written && written->having) check_field(written->having->field, !is_changed(written->having->field));
    if (!written || written->is_side || !written->otherwise.empty() || nouns_.size() > limits::faults_listed) return;
    Target target = *written;
    target.having.reset();
    if (!target.name.empty() &&
        (find_side(sides_of(*state_, *pack_), target.name) || !state_->roster.called(target.name).empty()))
      return;
    if (!target.name.empty()) target.any_of = {nouns_in(target.noun = target.name)};
    if (!seen_.insert(target.noun + target.aside).second) return;
    if (!any_unit_fits(target, *state_, *pack_)) return doubt(target.any_of.front(), target.noun);
    // Each of "tank or gun", and what follows "other than".
    std::vector<Words> parts = target.none_of;
    if (target.any_of.size() > 1) parts.insert(parts.end(), target.any_of.begin(), target.any_of.end());
    for (const Words& nouns : parts) {
      if (!std::ranges::all_of(nouns, is_common_noun) && !any_unit_fits({.any_of = {nouns}}, *state_, *pack_))
        doubt(nouns, join(nouns, " "));
    }
  }

  /// A change to a field that no unit has makes one. That is seldom meant if there is another much like it, or if the
  /// change takes from it.
  void check(const Change& change, bool is_on_units) {
    if (change.whose != Change::Whose::victims || change.recurs) return;
    const bool takes = change.is_percent || (change.how != Change::How::add && change.how != Change::How::set);
    check_field(change.field, takes && is_on_units && change.is_for_all());
    if (!change.if_words.empty())
      check_field(change.if_field->field, is_on_units && !is_changed(change.if_field->field));
  }

  void check(const RowRule& rule) {
    check(rule.target);
    for (const Change& change : rule.changes)
      check(change, rule.target && !rule.target->is_side && rule.target->name.empty());
    if (rule.changes_each_turn().empty()) check_words_each_turn(rule.words_each_turn.as_written());
  }

  [[nodiscard]] std::string in_words() const {
    std::string words =
        nouns_.empty()
            ? ""
            : phrase(
                  "No unit matches {}, so such a target finds nobody. Use a word that is in a unit's kind or fields.",
                  shortened(listed(nouns_, "or"), 300));
    for (const std::string& slip : slips_) add_sentence(words, slip);
    if (speaks_of_groups_ && !strangers_.empty())
      add_sentence(
          words,
          phrase("Nouns such as 'infantry' pass over {}. To put a unit in a group, give it a column headed Group.",
                 shortened(listed(strangers_), 300)));
    return words;
  }

 private:
  [[nodiscard]] bool is_changed(const std::string& field) const { return changed_.contains(name_key(field)); }

  void check_field(const std::string& name, bool is_needed) {
    constexpr std::size_t shortest = 4;
    const auto is_it = [&](const std::string& field) { return same_name(field, name); };
    if (name.empty() || std::ranges::any_of(fields_, is_it)) return;
    const auto meant = name.size() >= shortest || is_needed ? nearest_name(name, fields_) : std::nullopt;
    if (meant || is_needed)
      add(slips_, phrase("No unit has the field '{}'{}", name, meant ? phrase("; did you mean '{}'?", *meant) : "."));
  }

  /// Other words may say when or for whom a sum holds, so Murphy does only one that has its cell to itself.
  void check_words_each_turn(const std::string& cell) {
    const std::vector<std::string_view> words = split(cell, ' ');
    for (std::size_t i = 1; i < words.size(); ++i) {
      const bool is_amount = words[i].size() > 1 && is_one_of(words[i][0], "+-") &&
                             (is_digit(words[i][1]) || is_one_of(words[i][1], "dD{"));
      const bool is_value = words[i] == "=";
      const auto is_it = [&](const std::string& field) { return same_name(field, words[i - 1]); };
      if ((is_amount || is_value) && std::ranges::any_of(fields_, is_it))
        add(slips_, phrase("Each turn will read out '{}' and leave {} as it is. {}.", shortened(cell), words[i - 1],
                           is_amount ? "To have a sum done, give it that cell alone" : "To set it, use Change"));
    }
  }

  void doubt(const Words& nouns, const std::string& written) {
    for (const std::string& noun : nouns) {
      const auto meant = is_common_noun(noun) ? std::nullopt : nearest_name(noun, unit_nouns_);
      if (meant && *meant != noun)
        return add(slips_, phrase("No unit matches '{}'; did you mean '{}'?", written, *meant));
    }
    add(nouns_, phrase("'{}'", written));
  }

  static void add(Words& words, const std::string& word) {
    if (words.size() < limits::faults_listed && std::ranges::count(words, word) == 0) words.push_back(word);
  }

  const Pack* pack_;
  const State* state_;
  std::set<std::string> seen_;
  std::set<std::string> changed_;  // the keys of the fields that rows change
  Words fields_;
  Words unit_nouns_;
  Words nouns_;
  Words slips_;
  Words strangers_;  // the kinds that are in no group
  bool speaks_of_groups_ = false;
};

}  // namespace

Target whom_called(std::string_view words, const State& state, const Pack& pack) {
  const std::string text(trim(words));
  const Roster& roster = state.roster;
  const Words sides = sides_of(state, pack);
  if (const auto side = roster.called(text).empty() ? name_typed(text, sides) : find_side(sides, text))
    return {.words = text, .name = *side};
  std::optional<UnplacedError> no_unit;
  try {
    if (!roster.empty())
      return {.words = text,
              .units = roster.find_each({text}, roster.called(text).size() == 1 ? roster.lost() : UnitIds())};
  } catch (const UnplacedError& error) {
    if (!roster.called(text).empty()) throw;
    no_unit = error;
  }
  try {
    if (Target target = parse_target(text); is_surely_target(target, state, pack)) return target;
  } catch (const UnplacedError&) {
    const std::string first = lower(split(text, ' ').front());
    if (is_among(first, {"all", "each", "every", "random"}) ||
        (contains(text, " ") && reads_as_dice(first) && (no_unit || !parse_number(first))))
      throw;
  }
  if (const auto side = nearest_name(text, sides); side && no_unit && !contains(text, ":"))
    throw UnplacedError(unknown_name("side", text, sides));
  return no_unit ? throw UnplacedError(*no_unit) : Target{.words = text, .name = text};
}

std::string unmatched_nouns(const Pack& pack, std::span<const Pack* const> parts, const State& state) {
  if (state.roster.empty()) return "";
  Doubts doubts(pack, state);
  for (const Table& table : pack.named_tables()) {
    const bool is_own = std::ranges::count(parts, table.part, &Pack::name) > 0;
    if (table.when && is_own) doubts.check(table.when->subjects);
    for (const Row& row : table.rows) {
      if (!row.rule) continue;
      const RowRule& rule = *pack.effects[*row.rule].row;
      is_own ? doubts.check(rule) : doubts.note_groups(rule.target);
    }
  }
  // In the whole, a house rule's rows have joined another part's table.
  for (const Pack* part : parts) {
    for (const Table& table : part->named_tables()) {
      for (const Row& row : table.rows) {
        if (row.rule && !table.replaces.empty()) doubts.check(*part->effects[*row.rule].row);
      }
    }
  }
  return doubts.in_words();
}

}  // namespace murphy
