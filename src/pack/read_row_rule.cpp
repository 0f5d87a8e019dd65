// The cells of an event table, on a row.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "reader.hpp"

namespace murphy {
namespace {

bool reads_target(const Template& text) {
  bool reads = false;
  for (const auto& hole : text.holes) {
    hole.formula.expr.walk([&](const Expr& part) {
      reads = reads || (part.as<Expr::Name>() != nullptr && part.as<Expr::Name>()->name == given_name::target);
    });
  }
  return reads;
}

template <class Known, class Parse>
auto parsed_once(const std::string& text, Known& known, Parse parse) {
  constexpr std::size_t most_kept = 1'000;
  if (const auto found = known.find(text); found != known.end()) return found->second;
  return known.size() < most_kept ? known.emplace(text, parse(text)).first->second : parse(text);
}

/// "Men -1" is a change, but "Fire at -1" and "Move halved" only say how things stand.
std::vector<Change> changes_meant_by(const std::string& words) try {
  if (std::ranges::none_of(words, is_digit) || limits::phrase_length.exceeded_by(words.size())) return {};
  std::vector<Change> changes = parse_changes(replaced(replaced(words, "{", ""), "}", ""));
  const bool counts = !changes.empty() && !contains(changes.front().field, " ") &&
                      (changes.front().how == Change::How::add || changes.front().how == Change::How::subtract);
  for (Change& change : changes) {
    change.recurs = true;
    change.needs_field = true;
  }
  return counts ? changes : std::vector<Change>();
} catch (const UnplacedError&) {
  return {};
}

/// What a row says once of a field, such as "lost at 0" or "(min 0)", holds when that field changes each turn too.
void keep_limits_each_turn(std::span<const Change> at_start, std::vector<Change>& each_turn) {
  const bool has_loss = std::ranges::count(each_turn, Change::How::lose, &Change::how) > 0;
  for (const Change& once : at_start) {
    const bool is_loss = once.how == Change::How::lose && once.if_field;
    const auto again = std::ranges::find_if(each_turn, [&](const Change& change) {
      return !change.field.empty() && change.whose == once.whose &&
             same_name(change.field, is_loss ? once.if_field->field : once.field);
    });
    if (again == each_turn.end()) continue;
    if (!is_loss && again->bounds == Change().bounds) again->bounds = once.bounds;
    if (is_loss && !has_loss) each_turn.emplace_back(once).recurs = true;
  }
}

class RuleReader {
 public:
  RuleReader(Reader& reader, const std::function<const Json*(std::string_view)>& member, const Table& table, Row& row)
      : reader_(&reader), member_(&member), table_(&table), row_(&row) {}

  EffectRule read() {
    EffectRule effect{.name = row_->id().empty() ? "event" : row_->id(), .offset = row_->offset};
    effect.id = phrase("{}:{}", table_->name, effect.name);
    effect.units.each = reader_->row_template(member("each"));
    effect.over = reader_->text(member("over"));
    add_sentence(row_->terms, as_sentence(effect.units.each.as_written()));

    phrase_in("target",
              [&](const std::string& text) { rule_.target = parsed_once(text, reader_->targets, parse_target); });
    phrase_in("starts", [&](const std::string& text) { rule_.starts = parse_delay(text); });
    phrase_in("lasts",
              [&](const std::string& text) { rule_.lasts = parsed_once(text, reader_->durations, parse_duration); });
    phrase_in("change", [&](const std::string& text) { rule_.changes = parse_changes(text); });
    phrase_in("then", [&](const std::string& text) { read_then(text); });
    phrase_in("each_turn", [&](const std::string& text) { read_each_turn(text); });
    phrase_in("group", [&](const std::string& text) {
      for (const std::string groups = replaced(text, ",", ";"); const std::string_view group : split(groups, ';')) {
        if (!slug(group).empty()) reader_->declare_effect(effect.groups.emplace_back(slug(group)));
      }
    });
    phrase_in("bluff",
              [&](const std::string&) { rule_.bluff = {std::nullopt, reader_->row_template(member("bluff"))}; });
    read_if_none();
    rule_.hides_words = reader_->flag(member("hidden"));
    rule_.hides_rule = reader_->flag(member("hidden_rule"));
    rule_.names_target =
        reads_target(row_->say.text) || reads_target(row_->say.title) || reads_target(effect.units.each);
    check_changes();

    for (const std::string* name :
         {rule_.starts ? &rule_.starts->happening : nullptr, rule_.lasts ? &rule_.lasts->happening : nullptr}) {
      if (name != nullptr && !name->empty())
        declare_happening(*name, row_->say.title.empty() ? effect.name : row_->say.title.as_written());
    }
    if (rule_.lasts && rule_.lasts->is_recalled) effect.remind = Expr{Expr::Constant{Value(true)}};
    effect.hidden = rule_.bluff.has_value();
    row_->disguised = row_->disguised || rule_.bluff || rule_.hides_words;
    reader_->declare_effect(effect.name);
    effect.row = std::move(rule_);
    return effect;
  }

 private:
  [[nodiscard]] const Json* member(std::string_view key) const { return (*member_)(key); }

  void declare_happening(const std::string& name, const std::string& title) {
    constexpr std::string_view lead = "It matters to ";
    constexpr std::size_t longest = 200;
    std::vector<Action>& all = reader_->pack().happenings;
    const auto known = std::ranges::find_if(all, [&](const Action& each) { return same_name(each.name, name); });
    if (known == all.end()) {
      if (limits::happenings.exceeded_by(all.size() + 1))
        fail_at(reader_->pack().source, row_->offset, describe(limits::happenings));
      return all.push_back({name, phrase("{}{}.", lead, title)});
    }
    if (known->help.starts_with(lead) && known->help.size() < longest && !contains(known->help, title))
      known->help.insert(known->help.size() - 1, ", " + title);
  }

  void phrase_in(std::string_view key, const std::function<void(const std::string&)>& parse) {
    const Json* json = member(key);
    if (json == nullptr) return;
    const std::string text = json->is(Json::Kind::number) ? std::to_string(json->number) : reader_->text(json);
    if (is_blank_phrase(text)) return;
    add_sentence(row_->terms,
                 phrase("{}: {}", std::ranges::find(rule_columns, key, &RuleColumn::key)->heading, as_sentence(text)));
    try {
      parse(text);
    } catch (const UnplacedError& error) {
      reader_->fault(*json, error.what());
    }
  }

  /// By its name, or by the heading that its name was made from.
  [[nodiscard]] std::optional<TableId> table_called(std::string_view name) const {
    if (const auto exact = reader_->find_table(name)) return exact;
    const auto by_heading = reader_->find_table(slug(name));
    return by_heading ? by_heading : reader_->find_table(with_article(slug(name)));
  }

  [[nodiscard]] std::vector<FollowUp> follow_ups_in(const std::string& text) const {
    return parse_follow_ups(text, [&](std::string_view name) { return table_called(name).has_value(); });
  }

  /// Nothing if there is no such table, which is a fault.
  std::optional<RowRule::Roll> roll_of(FollowUp next, const Json& at) {
    Pack& pack = reader_->pack();
    if (const auto table = table_called(next.name); table || next.name.empty())
      return RowRule::Roll{table.value_or(TableId()), std::move(next.times), next.modifier, !table,
                           std::move(next.test)};
    Words names = {"again", "twice", "reshuffle"};
    if (reader_->faults().size() < limits::faults_listed)
      std::ranges::move(names_of(pack.named_tables()), std::back_inserter(names));
    const Remedy remedy = pack.imported && !nearest_name(next.name, names) ? Remedy::include_file : Remedy::none;
    const Fault fault{at.offset, unknown_name("table", next.name, names), Severity::error, remedy};
    reader_->faults().push_back(fault);
    pack.loose_ends.emplace_back(slug(next.name), fault);
    return std::nullopt;
  }

  void read_then(const std::string& text) {
    const Json& at = *member("then");
    for (FollowUp& next : follow_ups_in(text)) {
      std::vector<RowRule::Roll>& rolls = next.deed == FollowUp::Deed::roll ? rule_.then : rule_.reshuffles;
      if (next.deed == FollowUp::Deed::end) {
        rule_.ends.push_back(slug(next.name));
        // That of a house rule is looked for once it joins a game.
        if (table_->replaces.empty()) reader_->use_effect(rule_.ends.back(), at);
      } else if (auto roll = roll_of(std::move(next), at)) {
        rolls.push_back(std::move(*roll));
      }
    }
  }

  /// None if the cell is words. It is, unless it names a table, starts with "roll on", or is a slip for a table's name.
  std::vector<FollowUp> rolls_meant_by(const std::string& text, bool may_be_again) const {
    if (limits::phrase_length.exceeded_by(text.size()) || contains(text, "{")) return {};
    if (table_called(text) || lower(text.substr(0, 8)) == "roll on ") return follow_ups_in(text);
    if (split(text.substr(0, text.find(" on ")), ' ').size() >= 4) return {};
    try {
      std::vector<FollowUp> all = follow_ups_in(text);
      const auto is_roll = [&](const FollowUp& next) {
        const bool is_again =
            may_be_again && next.name.empty() && (contains(lower(text), "again") || contains(lower(text), "roll"));
        return next.deed == FollowUp::Deed::roll && (is_again || table_called(next.name));
      };
      const bool is_slip = nearest_name(text, names_of(reader_->pack().named_tables())).has_value();
      return is_slip || std::ranges::all_of(all, is_roll) ? all : std::vector<FollowUp>();
    } catch (const UnplacedError&) {
      return {};
    }
  }

  void read_rolls_or_words(const Json& cell, std::vector<FollowUp> meant, std::vector<RowRule::Roll>& rolls,
                           Template& words) {
    if (meant.empty()) words = reader_->row_template(&cell);
    for (FollowUp& next : meant) {
      if (auto roll = roll_of(std::move(next), cell)) rolls.push_back(std::move(*roll));
    }
  }

  void read_each_turn(const std::string& text) {
    read_rolls_or_words(*member("each_turn"), rolls_meant_by(text, false), rule_.rolls_each_turn,
                        rule_.words_each_turn);
    std::vector<Change> changes = rule_.words_each_turn.empty() ? std::vector<Change>() : changes_meant_by(text);
    keep_limits_each_turn(rule_.changes, changes);
    std::ranges::move(changes, std::back_inserter(rule_.changes));
    if (!rule_.lasts) rule_.lasts = Duration();
  }

  void read_if_none() {
    const Json* cell = member("if_none");
    if (cell == nullptr) return;
    try {
      read_rolls_or_words(*cell, rolls_meant_by(cell->text, true), rule_.rolls_if_none, rule_.if_none);
    } catch (const UnplacedError& error) {
      reader_->fault(*cell, error.what());
    }
    if (!rule_.rolls_if_none.empty()) add_sentence(row_->terms, "If none: " + as_sentence(cell->text));
  }

  void check_changes() {
    const auto moves_unit = [](const Change& change) { return change.field.empty(); };
    if (rule_.target && rule_.target->is_side && std::ranges::any_of(rule_.changes_at_start(), moves_unit))
      reader_->fault(*member("change"), "a side cannot be lost or return. Give this row a target such as '1 unit'");
    // Only a unit that is out of play can return.
    const auto first_move = std::ranges::find_if(rule_.changes, moves_unit);
    if (rule_.target && first_move != rule_.changes.end() && first_move->how == Change::How::bring_back)
      rule_.target->is_lost = true;
  }

  Reader* reader_;
  const std::function<const Json*(std::string_view)>* member_;
  const Table* table_;
  Row* row_;
  RowRule rule_;
};

}  // namespace

void read_row_rule(Reader& reader, const std::function<const Json*(std::string_view)>& member, const Table& table,
                   Row& row) {
  EffectRule effect = RuleReader(reader, member, table, row).read();
  row.rule = reader.pack().effects.size();
  reader.pack().effects.push_back(std::move(effect));
}

void read_retired_row(Reader& reader, const Json& json) {
  if (!reader.expect(json, Json::Kind::object)) return;
  const auto table = reader.pack().find_table(reader.text(reader.require(json, "of")));
  const std::string former_id = reader.text(reader.require(json, "was"));
  if (!table || former_id.empty()) return reader.fault(json, R"("of" must name a table, and "was" a rule)");
  Row row{.offset = json.offset};
  row.say.outcome.words = reader.text(json.find("id"));
  row.say.title.words = reader.text(json.find("title"));
  read_row_rule(reader, [&](std::string_view key) { return json.find(key); }, reader.pack().table(*table), row);
  EffectRule& effect = reader.pack().effects.back();
  effect.former_id = former_id;
  effect.row->set_own_table(*table);
}

void settle_bluffs(Reader& reader, Table& table) {
  std::map<std::string, std::size_t> open_rows;
  for (const Row& row : table.rows) {
    RowRule* rule = row.rule ? &*reader.pack().effects[*row.rule].row : nullptr;
    if (rule == nullptr || !rule->bluff) continue;
    if (open_rows.empty()) {
      for (std::size_t i = 0; i < table.rows.size(); ++i) {
        if (!table.rows[i].disguised) open_rows.emplace(slug(table.rows[i].say.title.as_written()), i);
      }
      open_rows[""] = 0;
    }
    const std::string words = rule->bluff->words.as_written();
    if (const auto decoy = open_rows.find(slug(words)); decoy != open_rows.end() && !decoy->first.empty()) {
      rule->bluff->row = decoy->second;
      continue;
    }
    // Taken as words, a slip would tell the players that something is up.
    Words titles;
    for (const Row& other : std::span(table.rows).first(std::min(table.rows.size(), limits::faults_listed))) {
      if (!other.disguised) titles.push_back(other.say.title.as_written());
    }
    if (const auto nearest = nearest_name(words, titles))
      reader.faults().push_back(
          {row.offset, phrase("the bluff '{}' is no row's title; did you mean '{}'?", shortened(words), *nearest)});
  }
}

}  // namespace murphy
