#include "house_rules.hpp"

#include <algorithm>

#include "assembly.hpp"
#include "murphy/app/preview.hpp"
#include "murphy/base/names.hpp"
#include "murphy/chance/cards.hpp"
#include "murphy/expr/reach.hpp"

namespace murphy {
namespace {

Json as_object(Json row) {
  if (row.is(Json::Kind::object)) return row;
  Json object = Json::of(Json::Kind::object);
  object.put("text", row.is(Json::Kind::number) ? Json::of_text(std::to_string(row.number)) : std::move(row));
  return object;
}

void drop_members(Json& object, std::initializer_list<std::string_view> keys) {
  std::erase_if(object.items, [&](const Json& member) { return is_among(member.key, keys); });
}

std::string title_key(const Row& row) {
  return slug(row.say.title.empty() ? row.say.text.as_written() : row.say.title.as_written());
}

std::string label_of(const Table& table, const Row& row) {
  return phrase("'{}'", shortened(row.say.title.empty() ? table.label_of(row) : row.say.title.as_written(), 40));
}

class Splicer {
 public:
  Splicer(const Table& house, const Table& old, const Json& old_json) : house_(&house), old_(&old) {
    for (const Json& row : old_json.find("rows")->items) {
      const Row& loaded = old.rows[rows_.size()];
      rows_.push_back({as_object(row), &loaded, loaded.ranges, loaded.cards});
    }
    if (const Json* fields = old_json.find("fields")) {
      for (const Json& field : fields->items) fields_.push_back(field.key);
    }
    last_number_ = old.segments.empty() ? 0 : old.segments.back().range.high;
  }

  void add(const Row& row, Json json) {
    Entry entry{as_object(std::move(json)), &row, row.ranges, row.cards, true};
    const bool has_key = old_->is_deck ? entry.json.find("card") != nullptr : entry.json.find("roll") != nullptr;
    const auto namesake = std::ranges::find_if(
        rows_, [&](const Entry& other) { return !other.is_new && title_key(*other.row) == title_key(row); });
    if (!has_key) take_key(entry, namesake != rows_.end() ? &*namesake : nullptr);
    const Entry* replaced = nullptr;
    for (Entry& other : rows_) {
      if (other.is_new || !gives_way(other, entry)) continue;
      if (replaced == nullptr || title_key(*other.row) == title_key(row)) replaced = &other;
      other.has_given_way = true;
    }
    inherit(entry, namesake != rows_.end() && (replaced == nullptr || title_key(*replaced->row) != title_key(row))
                       ? &*namesake
                       : replaced);
    if (replaced == nullptr) added_.push_back(label_of(*house_, row));
    const auto place = replaced != nullptr ? (replaced - rows_.data()) + 1 : std::ssize(rows_);
    rows_.insert(rows_.begin() + place, std::move(entry));
  }

  /// Those that are left, each with its roll or its cards spelt out. `gone` receives the others.
  std::vector<Json> rows(std::vector<Json>& gone) {
    std::vector<Json> all;
    for (Entry& entry : rows_) {
      const bool is_gone = has_gone(entry);
      if (!old_->is_deck) drop_members(entry.json, {"weight"});
      if (!old_->is_deck && !is_gone)
        set_member(entry.json, "roll", Json::of_text(old_->roll_text(*entry.row, entry.ranges)));
      if (old_->is_deck && !entry.cards.empty()) set_member(entry.json, "card", Json::of_words(entry.cards));
      const bool stays = is_gone && is_decoy(entry);
      if (stays) set_member(entry.json, old_->is_deck ? "card" : "roll", Json::of(Json::Kind::array));
      (is_gone && !stays ? gone : all).push_back(entry.json);
    }
    return all;
  }

  /// "replaces Fog and Rain, and adds Kraken".
  [[nodiscard]] std::string account() const {
    constexpr std::size_t longest = 300;
    Words replaced;
    for (const Entry& entry : rows_) {
      if (entry.has_given_way) replaced.push_back(label_of(*old_, *entry.row));
    }
    const bool is_all = replaced.size() > 2 && replaced.size() == old_->rows.size();
    std::string words =
        replaced.empty() ? "" : "replaces " + (is_all ? "every row" : shortened(listed(replaced), longest));
    extend(words, ", and ", added_.empty() ? "" : "adds " + shortened(listed(added_), longest));
    return words;
  }

  [[nodiscard]] std::int64_t last_number() const { return last_number_; }

 private:
  struct Entry {
    Json json;
    const Row* row;
    Ranges ranges;
    Words cards;
    bool is_new = false;
    bool has_given_way = false;
  };

  [[nodiscard]] bool has_gone(const Entry& entry) const {
    return old_->is_deck ? entry.cards.empty() && !entry.row->cards.empty() : entry.ranges.empty();
  }

  /// Without the row that it passes for, a bluff would be a bare title, and so give itself away.
  [[nodiscard]] bool is_decoy(const Entry& entry) const {
    const std::string title = title_key(*entry.row);
    const auto passes_for_it = [&](const Entry& other) {
      const Json* bluff = other.json.find("bluff");
      return bluff != nullptr && !has_gone(other) && slug(bluff->text) == title;
    };
    const auto stands_in = [&](const Entry& other) { return !has_gone(other) && title_key(*other.row) == title; };
    return std::ranges::any_of(rows_, passes_for_it) && std::ranges::none_of(rows_, stands_in);
  }

  /// A row with no roll or card of its own takes that of the row with its title, or else new ones.
  void take_key(Entry& entry, const Entry* namesake) {
    if (old_->is_deck) {
      entry.cards = namesake != nullptr ? namesake->cards : Words{card_name(house_->label_of(*entry.row))};
      if (const Json* weight = entry.json.find("weight")) set_member(entry.json, "copies", *weight);
      return drop_members(entry.json, {"weight", "roll"});
    }
    const Json* weight = entry.json.find("weight");
    if (namesake != nullptr) entry.ranges = namesake->ranges;
    if (namesake != nullptr) return;
    const std::int64_t first = calculate(Op::add, last_number_, 1);
    entry.ranges = {
        {first, last_number_ = calculate(Op::add, last_number_,
                                         weight != nullptr ? std::max<std::int64_t>(weight->number, 1) : 1)}};
  }

  [[nodiscard]] bool gives_way(Entry& other, const Entry& entry) const {
    if (old_->is_deck)
      return std::erase_if(other.cards,
                           [&](const std::string& card) { return std::ranges::count(entry.cards, card) > 0; }) > 0;
    if (other.row->is_natural != entry.row->is_natural) return false;
    const Ranges all = merged(other.ranges);
    other.ranges = difference(all, merged(entry.ranges));
    return other.ranges != all;
  }

  /// A spreadsheet has no column for these. A row that keeps its title is still the same row to the rest of its pack.
  void inherit(Entry& entry, const Entry* old) const {
    const bool is_same = old != nullptr && title_key(*old->row) == title_key(*entry.row);
    for (const Json& member : old != nullptr ? std::span(old->json.items) : std::span<const Json>()) {
      const bool stays =
          is_same && is_among(member.key, {"id", "tags", "aka", "ruling", "offer", "values", "drawn", "copies"});
      if ((stays || std::ranges::count(fields_, member.key) > 0) && entry.json.find(member.key) == nullptr)
        entry.json.put(member.key, member);
    }
    if (is_same && old->json.find("same_as") != nullptr && !old->row->id().empty())
      set_member(entry.json, "id", Json::of_text(old->row->id()));
    if (entry.json.find("id") == nullptr && !entry.row->id().empty())
      entry.json.put("id", Json::of_text(entry.row->id()));
  }

  const Table* house_;
  const Table* old_;
  std::vector<Entry> rows_;
  Words fields_;
  Words added_;
  std::int64_t last_number_ = 0;
};

/// A row that is the same as one that has gone keeps what it had.
void settle_loans(Json& json, const Table& lender, std::span<const Json> gone, std::span<const Json> left) {
  for (Json& item : json.items) settle_loans(item, lender, gone, left);
  const Json* link = json.is(Json::Kind::object) ? json.find("same_as") : nullptr;
  const auto is_lender = [&](const Json& row) {
    const Json* id = row.find("id");
    return id != nullptr &&
           (same_name(link->text, id->text) || same_name(link->text, phrase("{}:{}", lender.name, id->text)));
  };
  if (link == nullptr || std::ranges::any_of(left, is_lender)) return;
  const auto row = std::ranges::find_if(gone, is_lender);
  if (row == gone.end()) return;
  drop_members(json, {"same_as"});
  for (const Json& member : row->items) {
    if (json.find(member.key) == nullptr && !is_among(member.key, {"roll", "weight", "card", "copies"}))
      json.put(member.key, member);
  }
}

/// Only a row that is open above, or one of a table that has such rows already, is taken to be meant for a modifier.
void refuse_rows_past(const Formula& dice, const Table& house, const Table& old) {
  const auto totals = reach(dice.expr);
  if (!totals || totals->empty() || old.segments.empty() || house.segments.empty() || house.is_list) return;
  const std::int64_t most = totals->back().high;
  const Range last = house.segments.back().range;
  if (last.low <= most || last.high == Range::open_high || old.segments.back().range.high > most) return;
  throw UnplacedError(
      phrase("{} never rolls {}. Head the rolls with dice that do, such as d{}, or write {}+ for a row "
             "that only a modifier reaches",
             dice.text, last.low, last.high, last.low));
}

/// A few rows under a smaller die are more likely to have the wrong heading than to mean that the rest should go.
void refuse_smaller_dice(const Table& house, const Table& old) {
  const Ranges totals = reach(house.dice->expr).value_or(Ranges());
  const Ranges lost = difference(reach(old.dice->expr).value_or(Ranges()), totals);
  Ranges rows;
  for (const Segment& segment : house.segments) rows.push_back(segment.range);
  if (totals.empty() || lost.empty() || difference(totals, merged(rows)).empty()) return;
  throw UnplacedError(
      phrase("it is rolled on {0}, and {1} never gives {2}. Head the rolls {0}, or give a row for every "
             "roll of {1}",
             old.dice->text, house.dice->text, shortened(to_text(lost))));
}

}  // namespace

std::string splice_rows(const Table& house, const Json& house_json, const Table& old, Json& old_json, Json& part) {
  if (!old.roll_columns.empty() || !house.roll_columns.empty() || old.is_looked_up)
    throw UnplacedError("a house rule needs a table with one column of rolls or cards");
  if (house.is_deck && !old.is_deck) throw UnplacedError("that is rolled with dice, and these rows have cards");
  Splicer splicer(house, old, old_json);
  for (std::size_t i = 0; i < house.rows.size(); ++i) splicer.add(house.rows[i], house_json.find("rows")->items[i]);
  std::vector<Json> gone;
  Json rows = Json::of(Json::Kind::array);
  rows.items = splicer.rows(gone);
  const std::vector<Json> left = rows.items;
  set_member(old_json, "rows", std::move(rows));
  if (!old.is_deck && old.dice) {
    const bool has_grown = !old.segments.empty() && splicer.last_number() > old.segments.back().range.high &&
                           single_die(*old.dice) != nullptr;
    const bool names_dice = house.dice && !house.dice_inferred && !house.is_list;
    if (names_dice) refuse_smaller_dice(house, old);
    if (names_dice || !has_grown) refuse_rows_past(names_dice ? *house.dice : *old.dice, house, old);
    set_member(old_json, "dice",
               Json::of_text(names_dice ? house.dice->text
                                        : (has_grown ? phrase("1d{}", splicer.last_number()) : old.dice->text)));
  }
  for (const char* key : {"when", "secret"}) {
    if (const Json* member = house_json.find(key)) set_member(old_json, key, *member);
  }
  settle_loans(part, old, gone, left);
  return phrase("in {}, this {}", full_name(old), splicer.account());
}

RuleSheet rule_sheet(const Pack& whole, const std::string& name) {
  const Table& table = whole.table(table_called(whole, name));
  Draft draft = read_json_draft(whole.source);
  if (const Json* parts = draft.json.find("format") == nullptr ? draft.json.find("packs") : nullptr)
    draft.json = Json(
        parts->items.at(static_cast<std::size_t>(std::ranges::find(whole.parts, table.part) - whole.parts.begin())));
  // Its own part knows it by its bare name.
  if (Json* json = table_in(draft.json, full_name(table).substr(table.part.size() + 1))) json->key = table.name;
  return sheet_of_table(table, draft);
}

}  // namespace murphy
