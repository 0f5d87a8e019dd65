#include "house_rules.hpp"

#include <algorithm>
#include <map>

#include "assembly.hpp"
#include "claims.hpp"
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

/// Stands among a row's cards for all those that no row names.
constexpr std::string_view other_cards = "other";

/// True of a row that only says something, and says it to all.
bool only_speaks(const Json& row) {
  const auto does_more = [](const Json& member) {
    return std::ranges::count(rule_columns, member.key, &RuleColumn::key) > 0 ||
           is_among(member.key, {"hidden", "hidden_rule", "effect", "do", "call", "cells", "same_as", "looks_like"});
  };
  return std::ranges::none_of(row.items, does_more) && (row.find("title") != nullptr || row.find("text") != nullptr);
}

/// A row that looks like another borrows its text, but not its "each", so all its words go into the text.
void make_lender(Json& row, const std::string& id) {
  set_member(row, "id", Json::of_text(id));
  if (row.find("each") == nullptr) return;
  std::string text = row.find("text") != nullptr ? as_sentence(row.find("text")->text) : "";
  add_sentence(text, as_sentence(row.find("each")->text));
  set_member(row, "text", Json::of_text(text));
  drop_members(row, {"each"});
}

class Splicer {
 public:
  Splicer(const Table& house, const Json& house_json, const Table& old, const Json& old_json)
      : house_(&house), old_(&old), old_rows_(entries_of(old, old_json)), new_rows_(entries_of(house, house_json)) {
    if (const Json* fields = old_json.find("fields")) {
      for (const Json& field : fields->items) fields_.push_back(field.key);
    }
    last_number_ = old.segments.empty() ? 0 : old.segments.back().range.high;
    find_namesakes();
    give_way();
    for (Entry& entry : new_rows_) {
      const bool keeps_title = entry.replaced != nullptr && entry.replaced->title == entry.title;
      inherit(entry, entry.namesake == nullptr || keeps_title ? entry.replaced : entry.namesake);
    }
    settle_disguises();
  }

  /// Those that are left, each with its roll or its cards spelt out. `gone` receives the others.
  std::vector<Json> rows(std::vector<Json>& gone) const {
    std::vector<Json> all;
    for (const Entry* entry : in_order()) {
      Json json = entry->json;
      const bool is_gone = has_gone(*entry);
      if (!old_->is_deck) drop_members(json, {"weight"});
      if (!old_->is_deck && !is_gone)
        set_member(json, "roll", Json::of_text(old_->roll_text(*entry->row, entry->ranges)));
      if (old_->is_deck && !entry->cards.empty()) set_member(json, "card", Json::of_words(entry->cards));
      if (entry->is_decoy) set_member(json, old_->is_deck ? "card" : "roll", Json::of(Json::Kind::array));
      (is_gone && !entry->is_decoy ? gone : all).push_back(std::move(json));
    }
    return all;
  }

  /// "replaces Fog and Rain, and adds Kraken".
  [[nodiscard]] std::string account() const {
    constexpr std::size_t longest = 300;
    Words replaced;
    Words decoys;
    for (const Entry& entry : old_rows_) {
      if (entry.heir != nullptr) replaced.push_back((has_gone(entry) ? "" : "part of ") + label_of(*old_, *entry.row));
      if (entry.heir != nullptr && entry.is_decoy) decoys.push_back(label_of(*old_, *entry.row));
    }
    Words added;
    for (const Entry& entry : new_rows_) {
      if (entry.replaced == nullptr) added.push_back(label_of(*house_, *entry.row));
    }
    const bool is_all =
        replaced.size() > 2 && std::ranges::all_of(old_rows_, [&](const Entry& entry) { return has_gone(entry); });
    std::string words =
        replaced.empty() ? "" : "replaces " + (is_all ? "every row" : shortened(listed(replaced), longest));
    extend(words, ", and ", added.empty() ? "" : "adds " + shortened(listed(added), longest));
    if (!decoys.empty()) words += phrase(". Now {} comes up only as a bluff", shortened(listed(decoys, "or"), longest));
    return words;
  }

  [[nodiscard]] std::int64_t last_number() const { return last_number_; }

 private:
  struct Entry {
    Json json;
    const Row* row;
    std::string title;
    Ranges ranges;
    Words cards;
    // Of an old row: a new one that has taken some of its place, and whether it stays for bluffs alone.
    Entry* heir = nullptr;
    bool is_decoy = false;
    // Of a new row: the old one with its title, and the one after which it is to stand.
    const Entry* namesake = nullptr;
    const Entry* replaced = nullptr;
  };

  static std::vector<Entry> entries_of(const Table& table, const Json& json) {
    std::vector<Entry> entries;
    entries.reserve(table.rows.size());
    for (const Json& written : json.find("rows")->items) {
      const Row& row = table.rows[entries.size()];
      entries.push_back({as_object(written), &row, title_key(row), row.ranges, row.cards});
      if (table.other_cards_row == entries.size() - 1) entries.back().cards.emplace_back(other_cards);
    }
    return entries;
  }

  /// Where rows go by their titles alone and several share one, they pair off in order.
  void find_namesakes() {
    std::multimap<std::string_view, const Entry*> by_title;
    for (const Entry& entry : old_rows_) by_title.emplace(entry.title, &entry);
    for (Entry& entry : new_rows_) {
      const auto first = by_title.lower_bound(entry.title);
      if (first != by_title.end() && first->first == entry.title) entry.namesake = first->second;
      if (entry.json.find(old_->is_deck ? "card" : "roll") != nullptr) continue;
      if (entry.namesake != nullptr) by_title.erase(first);
      take_key(entry);
    }
  }

  /// A row with no roll or card of its own takes that of the row with its title, or else new ones.
  void take_key(Entry& entry) {
    const Json* weight = entry.json.find("weight");
    if (old_->is_deck) {
      entry.cards = entry.namesake != nullptr ? entry.namesake->cards : Words{card_name(house_->label_of(*entry.row))};
      if (weight != nullptr) set_member(entry.json, "copies", *weight);
      drop_members(entry.json, {"weight", "roll"});
    } else if (entry.namesake != nullptr) {
      entry.ranges = entry.namesake->ranges;
    } else {
      const std::int64_t first = calculate(Op::add, last_number_, 1);
      last_number_ =
          calculate(Op::add, last_number_, weight != nullptr ? std::max<std::int64_t>(weight->number, 1) : 1);
      entry.ranges = {{first, last_number_}};
    }
  }

  /// Takes from the old rows each roll or card that a new one has. A natural roll is apart from the others.
  void give_way() {
    std::map<bool, Claims> claims;
    for (std::size_t i = 0; const Entry& entry : new_rows_)
      claims[entry.row->is_natural].add(i++, entry.ranges, entry.cards);
    for (Entry& entry : old_rows_) {
      const Claims& rivals = claims[entry.row->is_natural];
      Claims::Takers takers;
      if (old_->is_deck) entry.cards = rivals.unclaimed(entry.cards, takers);
      if (!old_->is_deck) entry.ranges = rivals.unclaimed(entry.ranges, takers);
      if (std::ranges::count(entry.cards, other_cards) > 0) hand_on_other_cards(entry, rivals, takers);
      for (const std::size_t taker : takers) {
        Entry& newer = new_rows_[taker];
        if (newer.replaced == nullptr || newer.title == entry.title) newer.replaced = &entry;
        if (entry.heir == nullptr || !only_speaks(entry.heir->json)) entry.heir = &newer;
      }
    }
  }

  /// A row for the other cards has lost its place too, once each of them has a new row.
  void hand_on_other_cards(Entry& entry, const Claims& rivals, Claims::Takers& takers) {
    Words cards = old_->cards;
    std::erase_if(cards, [&](const std::string& card) { return old_->row_of_card.contains(card); });
    if (cards.empty() || !rivals.unclaimed(cards, takers).empty()) return;
    std::erase(entry.cards, other_cards);
    new_rows_[*takers.begin()].cards.emplace_back(other_cards);
  }

  /// Each new row follows the one that it replaces. Those that replace none come last.
  [[nodiscard]] std::vector<const Entry*> in_order() const {
    std::map<const Entry*, std::vector<const Entry*>> followers;
    for (const Entry& entry : new_rows_) followers[entry.replaced].push_back(&entry);
    std::vector<const Entry*> all;
    for (const Entry& entry : old_rows_) {
      all.push_back(&entry);
      std::ranges::copy(followers[&entry], std::back_inserter(all));
    }
    std::ranges::copy(followers[nullptr], std::back_inserter(all));
    return all;
  }

  [[nodiscard]] bool has_gone(const Entry& entry) const {
    return old_->is_deck ? entry.cards.empty() && entry.heir != nullptr : entry.ranges.empty();
  }

  /// A row that passes for one that has gone would give itself away, as nothing else has those words. So it passes for
  /// the row in that one's place, if that is quiet. Otherwise the old row stays, or a bluff would be a bare title.
  void settle_disguises() {
    std::map<std::string, Entry*> by_title;
    std::map<std::string, Entry*> by_id;
    std::vector<Entry*> left;
    for (auto* rows : {&old_rows_, &new_rows_}) {
      for (Entry& entry : *rows) {
        if (has_gone(entry)) {
          by_title.emplace(entry.title, &entry);
          by_id.emplace(name_key(entry.row->id()), &entry);
        } else {
          left.push_back(&entry);
        }
      }
    }
    for (const Entry* entry : left) {
      by_title.erase(entry->title);
      if (const Json* id = entry->json.find("id")) by_id.erase(name_key(id->text));
    }
    for (Entry* entry : left) {
      const Json* bluff = entry->json.find("bluff");
      if (const auto old = bluff != nullptr ? by_title.find(slug(bluff->text)) : by_title.end();
          old != by_title.end()) {
        if (const Json* heir = stand_in_for(*old->second))
          set_member(entry->json, "bluff", *heir->find(heir->find("title") != nullptr ? "title" : "text"));
      }
      const Json* link = entry->json.find("looks_like");
      if (const auto old = link != nullptr ? by_id.find(name_key(link->text)) : by_id.end(); old != by_id.end()) {
        if (Json* heir = stand_in_for(*old->second)) make_lender(*heir, link->text);
      }
    }
  }

  /// Null if the row must stay as its own decoy.
  static Json* stand_in_for(Entry& gone) {
    gone.is_decoy = gone.heir == nullptr || !only_speaks(gone.heir->json);
    return gone.is_decoy ? nullptr : &gone.heir->json;
  }

  /// A spreadsheet has no column for these. A row that keeps its title is still the same row to the rest of its pack.
  void inherit(Entry& entry, const Entry* old) const {
    const bool is_same = old != nullptr && old->title == entry.title;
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
  std::vector<Entry> old_rows_;
  std::vector<Entry> new_rows_;
  Words fields_;
  std::int64_t last_number_ = 0;
};

/// The rows that have gone and left none with their id, by the keys of the names that "same_as" may give them.
using LostLenders = std::map<std::string, const Json*>;

LostLenders lost_lenders(const Table& table, std::span<const Json> gone, std::span<const Json> left) {
  const auto links_to = [&](const Json& row) {
    const Json* id = row.find("id");
    return id != nullptr ? Words{name_key(id->text), name_key(phrase("{}:{}", table.name, id->text))} : Words();
  };
  LostLenders lenders;
  for (const Json& row : gone) {
    for (const std::string& link : links_to(row)) lenders.emplace(link, &row);
  }
  for (const Json& row : left) {
    for (const std::string& link : links_to(row)) lenders.erase(link);
  }
  return lenders;
}

/// A row that is the same as one that has gone keeps what it had.
void settle_loans(Json& json, const LostLenders& lenders) {
  for (Json& item : json.items) settle_loans(item, lenders);
  const Json* link = json.find("same_as");
  const auto lender = link != nullptr ? lenders.find(name_key(link->text)) : lenders.end();
  if (lender == lenders.end()) return;
  drop_members(json, {"same_as"});
  for (const Json& member : lender->second->items) {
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
  const Splicer splicer(house, house_json, old, old_json);
  std::vector<Json> gone;
  Json rows = Json::of(Json::Kind::array);
  rows.items = splicer.rows(gone);
  const LostLenders lenders = lost_lenders(old, gone, rows.items);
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
  if (!lenders.empty()) settle_loans(part, lenders);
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
