#include "murphy/engine/state.hpp"

#include <algorithm>

#include "murphy/base/json_writer.hpp"
#include "murphy/engine/event.hpp"

namespace murphy {
namespace {

/// "@table" marks a table, so a record's own key of that spelling is saved with one more @.
bool looks_like_table_key(std::string_view key) {
  return key.ends_with(table_key) && key.find_first_not_of('@') == key.size() - table_key.size() + 1;
}

void write_saved(JsonWriter& out, const Value& value);

void write_saved(JsonWriter& out, const Record& record) {
  out.value([&] {
    for (const auto& [key, field] : record) write_saved(out.key(looks_like_table_key(key) ? "@" + key : key), field);
  });
}

void write_saved(JsonWriter& out, const Value& value) {
  if (value.is(Value::Kind::record)) return write_saved(out, value.record());
  if (!value.is(Value::Kind::list)) return write_json(out, value);
  out.each(value.list(), [&](const Value& item) { write_saved(out, item); });
}

Value restored(const Json& json, const Pack& pack);

Record restored_record(const Json& json, const Pack& pack) {
  Record record;
  for (const Json& item : json.items) {
    const bool escaped = looks_like_table_key(item.key) && item.key != table_key;
    record.emplace_back(item.key.substr(escaped ? 1 : 0), restored(item, pack));
  }
  return record;
}

Value restored(const Json& json, const Pack& pack) {
  if (json.is(Json::Kind::array)) {
    List items;
    for (const Json& item : json.items) items.push_back(restored(item, pack));
    return Value(std::move(items));
  }
  if (!json.is(Json::Kind::object)) return from_json(json);
  // Format 1 saved a record's "@table" as it was, so whatever cannot be a table is such a record.
  const Json* table = json.items.size() == 1 ? json.find(table_key) : nullptr;
  const bool is_table = table != nullptr && table->is(Json::Kind::number) && table->number >= 0 &&
                        table->number < std::ssize(pack.tables);
  return is_table ? Value(TableId{static_cast<std::size_t>(table->number)}) : Value(restored_record(json, pack));
}

void write_choosing(JsonWriter& out, const Effect::Choosing& choosing) {
  out.member("picker", static_cast<std::int64_t>(choosing.picker)).member("noun", choosing.noun);
  out.member("among", choosing.among).member_if_any("lost", choosing.is_among_lost).member("each", choosing.each);
  if (choosing.hit) out.member("hit", *choosing.hit);
  out.member_if_any("over", choosing.is_over);
}

UnitId unit_in(const Json& number, const Roster& roster) {
  if (!number.is(Json::Kind::number) || !Range{0, std::ssize(roster.all()) - 1}.holds(number.number))
    throw UnplacedError("an effect is on no unit of the game");
  return static_cast<UnitId>(number.number);
}

UnitIds units_at(const Json& json, std::string_view key, const Roster& roster) {
  UnitIds units;
  for (const Json& unit : json.at(key, Json::Kind::array).items) units.push_back(unit_in(unit, roster));
  return units;
}

Effect::Choosing choosing_from_json(const Json& json, const Roster& roster) {
  const auto picker = std::min(json.count_at("picker"), static_cast<std::int64_t>(Picker::referee));
  Effect::Choosing choosing{
      static_cast<Picker>(picker), json.text_at("noun"), {}, json.find("lost") != nullptr, json.text_at("each")};
  choosing.among = units_at(json, "among", roster);
  choosing.is_over = json.find("over") != nullptr;
  if (json.find("hit") == nullptr) return choosing;
  choosing.hit.emplace();
  for (const Json& place : json.at("hit", Json::Kind::array).items) choosing.hit->push_back(place.number);
  return choosing;
}

/// Formats 1 and 2 gave the place where the rule is written.
std::size_t rule_called(const Json* saved, const Pack& pack) {
  const auto is_it = [&](std::size_t index) {
    const EffectRule& rule = pack.effect(index);
    return saved->is(Json::Kind::text) ? rule.id == saved->text
                                       : static_cast<std::int64_t>(rule.offset) == saved->number;
  };
  for (std::size_t index = own_effect(true); saved != nullptr && index != pack.effects.size(); ++index) {
    if (is_it(index)) return index;  // the referee's own come first, and then the count wraps round to 0
  }
  throw UnplacedError("an effect is not one of its pack's");
}

void write_effect(JsonWriter& out, const Effect& effect) {
  out.member("id", effect.id).member("rule", effect.rule_id).member("name", effect.name);
  write_saved(out.key("who"), effect.who);
  out.member_if_any("rolled_for", effect.rolled_for);
  if (effect.hidden_cause) out.member("cause", *effect.hidden_cause);
  out.member("title", effect.title).member("text", effect.text).member("secret", effect.secret);
  write_saved(out.key("kept"), effect.kept);
  out.member("copies", effect.copies).member_if_any("starts_on", effect.starts_on);
  out.member_if_any("last_turn", effect.last_turn).member_if_any("cut_short", effect.cut_short);
  out.member_if_any("to_pick", effect.to_pick).member_if_any("revealed", effect.is_revealed);
  out.member_if_any("referee_only", effect.audience.is_referee_only).member_if_any("to", effect.audience.side);
  if (effect.recalled) out.member("recalled_from", effect.recalled->first).member("every", effect.recalled->every);
  out.member_if_any("awaits", effect.awaits).member_if_any("unnamed", effect.unnamed);
  if (effect.choosing) out.member("choosing", [&] { write_choosing(out, *effect.choosing); });
  if (effect.on.empty()) return;
  out.key("on").each(effect.on, [&](const Effect::Mark& mark) {
    out.value([&] { out.member("unit", mark.unit).member("text", mark.text); });
  });
}

void write_effects(JsonWriter& out, const std::vector<Effect>& effects) {
  out.key("effects").each(effects, [&](const Effect& effect) { out.value([&] { write_effect(out, effect); }); });
}

Effect effect_from_json(const Json& json, const Pack& pack, const Roster& roster) {
  Effect effect;
  effect.id = json.count_at("id");
  effect.rule = rule_called(json.find("rule"), pack);
  effect.rule_id = pack.effect(effect.rule).id;
  effect.name = json.text_at("name");
  if (const Json* who = json.find("who")) effect.who = restored(*who, pack);
  if (json.find("rolled_for") != nullptr) effect.rolled_for = json.text_at("rolled_for");
  if (const Json* cause = json.find("cause")) effect.hidden_cause = unit_in(*cause, roster);
  effect.title = json.text_at("title");
  effect.text = json.text_at("text");
  effect.secret = json.text_at("secret");
  effect.kept = restored_record(json.at("kept", Json::Kind::object), pack);
  effect.copies = json.count_at("copies");
  if (json.find("starts_on") != nullptr) effect.starts_on = json.count_at("starts_on");
  if (json.find("last_turn") != nullptr) effect.last_turn = json.count_at("last_turn");
  effect.cut_short = json.find("cut_short") != nullptr;
  if (json.find("to_pick") != nullptr) effect.to_pick = json.count_at("to_pick");
  if (const Json* choosing = json.find("choosing")) effect.choosing = choosing_from_json(*choosing, roster);
  if (json.find("unnamed") != nullptr) effect.unnamed = json.words_at("unnamed");
  effect.awaits = json.find("awaits") != nullptr;
  if (const auto& row = pack.effect(effect.rule).row; effect.awaits && !(row && row->starts))
    throw UnplacedError("an effect waits for nothing");
  if (effect.to_pick > 0 && !effect.choosing && !effect.who.has_name()) throw UnplacedError("a pick has no side");
  if (json.find("every") != nullptr)
    effect.recalled = {json.count_at("recalled_from"), std::max<std::int64_t>(json.count_at("every"), 1)};
  effect.is_revealed = json.find("revealed") != nullptr;
  effect.audience = {json.find("referee_only") != nullptr, json.find("to") != nullptr ? json.text_at("to") : ""};
  if (json.find("on") == nullptr) return effect;
  for (const Json& mark : json.at("on", Json::Kind::array).items) {
    effect.on.push_back({unit_in(mark.at("unit", Json::Kind::number), roster), mark.text_at("text")});
  }
  return effect;
}

std::vector<Effect> effects_in(const Json& json, const Pack& pack, const Roster& roster) {
  std::vector<Effect> effects;
  for (const Json& effect : json.at("effects", Json::Kind::array).items)
    effects.push_back(effect_from_json(effect, pack, roster));
  return effects;
}

/// Gives a value to each of these names.
Record saved_in(const Json& json, const Pack& pack, Record names) {
  const Record saved = restored_record(json.at("saved", Json::Kind::object), pack);
  for (auto& [name, value] : names) {
    const Value* found = find_in(saved, name);
    if (found == nullptr) throw UnplacedError(phrase("the saved value '{}' is missing", name));
    value = *found;
  }
  return names;
}

void write_beliefs(JsonWriter& out, const std::vector<Belief>& beliefs) {
  out.key("beliefs").each(beliefs, [&](const Belief& belief) {
    out.value([&] {
      write_saved(out.member("side", belief.side).key("saved"), belief.saved);
      write_effects(out, belief.effects);
    });
  });
}

void write_side(JsonWriter& out, const SideFields& side) {
  write_fields(out.member("side", side.side), side.fields);
  if (side.untold.empty()) return;
  out.key("untold").each(side.untold, [&](const SideFields::Untold& each) {
    out.value([&] {
      out.member("units", each.units)
          .member("field", each.field)
          .member("to", each.hearer)
          .member("amount", each.amount);
    });
  });
}

SideFields side_from_json(const Json& json, const Roster& roster) {
  SideFields side{json.text_at("side"), fields_from_json(json)};
  if (json.find("untold") == nullptr) return side;
  for (const Json& each : json.at("untold", Json::Kind::array).items) {
    side.untold.push_back({units_at(each, "units", roster), each.text_at("field"), each.text_at("to"),
                           each.at("amount", Json::Kind::number).number});
  }
  return side;
}

void read_pile(const Json& json, const Table& deck, Pile& pile) {
  pile.left = Cards(json.words_at("left"));
  pile.discards = Cards(json.words_at("discards"));
  for (const Cards* cards : {&pile.left, &pile.discards}) {
    if (!std::ranges::all_of(cards->kinds(),
                             [&](const auto& kind) { return deck.row_for_card(kind.name).has_value(); })) {
      throw UnplacedError(phrase("the deck '{}' holds a card that is not its own", deck.name));
    }
  }
}

}  // namespace

State blank_state(const Pack& pack) {
  State state;
  state.saved = pack.saved;
  for (const Argument& option : pack.setup) state.saved.emplace_back(option.variable, Value());
  for (const Table& table : pack.named_tables()) {
    if (table.is_deck) state.piles.push_back({table.name, Cards(table.cards), {}});
  }
  return state;
}

void note_literals_of_units(State& state) {
  for (const Unit& unit : state.roster.all()) {
    for (const std::string* typed : {&unit.side, &unit.name, &unit.kind}) note_literal(state.literals, *typed);
  }
}

void write_json(JsonWriter& out, const State& state) {
  out.value([&] {
    out.member("turn", state.turn);
    write_saved(out.key("saved"), state.saved);
    out.member("piles", [&] {
      for (const Pile& pile : state.piles)
        out.member(pile.deck,
                   [&] { out.member("left", pile.left.each_copy()).member("discards", pile.discards.each_copy()); });
    });
    write_effects(out, state.effects);
    out.member("effects_started", state.effects_started).member("typed", state.literals);
    out.member_if_any("units", state.roster).member_if_any("random_picks", state.roster.picks_at_random);
    out.member_if_any("length", state.length);
    if (!state.side_fields.empty()) {
      out.key("sides").each(state.side_fields,
                            [&](const SideFields& each) { out.value([&] { write_side(out, each); }); });
    }
    if (!state.beliefs.empty()) write_beliefs(out, state.beliefs);
    if (!state.homes.empty()) {
      out.member("homes", [&] {
        for (const auto& [pack, file] : state.homes) out.member(pack, file);
      });
    }
    if (state.drawn.empty()) return;
    out.member("drawn", [&] {
      for (const auto& [table, rows] : state.drawn) out.member(table, rows.each_copy());
    });
  });
}

State state_from_json(const Json& json, const Pack& pack) {
  State state = blank_state(pack);
  state.turn = json.count_at("turn");
  state.saved = saved_in(json, pack, std::move(state.saved));
  auto pile = state.piles.begin();
  for (const Table& table : pack.named_tables()) {
    if (table.is_deck)
      read_pile(json.at("piles", Json::Kind::object).at(table.name, Json::Kind::object), table, *pile++);
  }
  if (json.find("units") != nullptr) state.roster = Roster::from_json(json.at("units", Json::Kind::array));
  state.roster.picks_at_random = json.find("random_picks") != nullptr;
  if (json.find("length") != nullptr) state.length = json.count_at("length");
  if (json.find("sides") != nullptr) {
    for (const Json& side : json.at("sides", Json::Kind::array).items)
      state.side_fields.push_back(side_from_json(side, state.roster));
  }
  state.effects = effects_in(json, pack, state.roster);
  if (json.find("beliefs") != nullptr) {
    for (const Json& belief : json.at("beliefs", Json::Kind::array).items)
      state.beliefs.push_back(
          {belief.text_at("side"), saved_in(belief, pack, state.saved), effects_in(belief, pack, state.roster)});
  }
  state.effects_started = json.count_at("effects_started");
  state.literals = json.words_at("typed");
  if (json.find("homes") != nullptr) {
    for (const Json& home : json.at("homes", Json::Kind::object).items) state.homes[home.key] = home.text;
  }
  if (json.find("drawn") == nullptr) return state;
  const Json& drawn = json.at("drawn", Json::Kind::object);
  for (const Json& table : drawn.items) state.drawn[table.key] = Cards(drawn.words_at(table.key));
  return state;
}

}  // namespace murphy
