#include <algorithm>
#include <array>

#include "murphy/base/names.hpp"
#include "murphy/pack/coverage.hpp"
#include "murphy/pack/reserved.hpp"
#include "reader.hpp"

namespace murphy {
namespace {

/// Its id; or else its title, if that is always the same; or else its card, if it has just one.
std::string usual_effect_name(const Row& row, const Json* card) {
  if (!row.id().empty()) return row.id();
  const std::string title = row.say.title.holes.empty() ? slug(row.say.title.words) : "";
  return title.empty() && card != nullptr && card->is(Json::Kind::text) ? slug(card->text) : title;
}

const Keys row_keys = {"roll",    "weight", "card",   "copies", "drawn",       "id",      "title",
                       "text",    "secret", "cells",  "tags",   "aka",         "values",  "call",
                       "do",      "effect", "then",   "paper",  "ruling",      "same_as", "looks_like",
                       "target",  "lasts",  "starts", "change", "each_turn",   "group",   "bluff",
                       "if_none", "over",   "each",   "hidden", "hidden_rule", "offer"};
const Keys public_keys = {"title", "text", "cells", "call", "do", "then", "paper"};

struct FieldRule {
  std::string name;
  Value::Kind kind = Value::Kind::unknown;
  bool required = false;
  Value usual;
};

/// A field is declared by the name of its type, with "?" if it may be left out, or else by its default.
FieldRule read_field_rule(Reader& reader, const Json& json) {
  if (is_reserved_field(json.key)) {
    reader.fault_at_key(json, phrase("\"{}\" is a row's own key, and cannot be a field", json.key));
  }
  reader.declare(json.key, json);
  reader.declare_field(json.key);
  if (!json.is(Json::Kind::text)) {
    Value usual = reader.constant(json);
    return {json.key, usual.kind(), false, usual};
  }
  Json type = json;
  const bool optional = type.text.ends_with('?');
  if (optional) type.text.pop_back();
  const auto kind = reader.choice(&type, {"flag", "number", "text", "table", "list", "record"});
  return {json.key, kind ? static_cast<Value::Kind>(*kind + 1) : Value::Kind::unknown, !optional, {}};
}

/// Reads the rows of one table. What a row leaves out it may borrow from another.
class RowReader {
 public:
  RowReader(Reader& reader, const Json& json, const Table& table) : reader_(&reader), json_(&json), table_(&table) {
    for (const Json& field : reader.items(json.find("fields"), Json::Kind::object)) {
      fields_.push_back(read_field_rule(reader, field));
    }
    for (const FieldRule& field : fields_) field_names_.emplace_back(field.name);
    if (table.is_deck) reader.view.emplace_back("card");
    has_events_ = reader.flag(json.find("events"));
  }

  Row read(const Json& json) {
    Row row;
    row.offset = json.offset;
    if (!json.is(Json::Kind::object)) {
      row.say.text =
          json.is(Json::Kind::number) ? Template{std::to_string(json.number), {}} : reader_->row_template(&json);
      return row;
    }
    reader_->expect_object(json, row_keys, field_names_);
    const ViewMark mark(*reader_);
    own_ = &json;
    find_lender(row);
    read_names(row);
    row.fields.reserve(fields_.size());
    for (const FieldRule& field : fields_) read_field(field, row);
    if (const Json* call = get("call")) row.before.push_back(read_call_step(*reader_, *call));
    for (Step& step : read_steps(*reader_, get("do"))) row.before.push_back(std::move(step));
    for (const Json& offer : Reader::one_or_more(rule_member("offer")))
      row.before.push_back(read_offer_step(*reader_, offer));
    read_words(row);
    read_rule(row);
    for (const Json& effect : Reader::one_or_more(get("effect"))) {
      row.after.push_back(read_effect_step(*reader_, effect, usual_effect_name(row, json.find("card"))));
      if ((row.disguised || table_->is_secret) && !reader_->flag(effect.find("hidden"))) {
        reader_->fault(effect, phrase(R"({}, so its effect must be "hidden")",
                                      row.disguised ? "this row looks like another" : "this row's table is secret"));
      }
      // Formats 1 and 2 know a rule by its offset, and one that is borrowed under another name is another rule.
      const bool is_renamed =
          json.find("effect") == nullptr && json.find("id") != nullptr && effect.find("name") == nullptr;
      if (is_renamed && effect.is(Json::Kind::object))
        reader_->pack().effects.back().offset = json.offset + row.after.size();
    }
    for (Step& step : read_steps(*reader_, rule_member("then") == nullptr ? get("then") : nullptr))
      row.after.push_back(std::move(step));
    return row;
  }

 private:
  [[nodiscard]] const Json* get(std::string_view key) const {
    const Json* found = own_->find(key);
    if (found != nullptr || lender_ == nullptr) return found;
    return !only_public_ || is_among(key, public_keys) ? lender_->find(key) : nullptr;
  }

  /// A field of the table's own comes first, and "then" may be steps.
  [[nodiscard]] const Json* rule_member(std::string_view key) const {
    const Json* found = std::ranges::count(field_names_, key) == 0 ? get(key) : nullptr;
    return found != nullptr && key == "then" && !found->is(Json::Kind::text) ? nullptr : found;
  }

  void read_rule(Row& row) {
    const auto is_rule = [&](const Json& member) {
      const auto is_its = [&](const RuleColumn& column) { return same_bytes(column.key, member.key); };
      return (std::ranges::any_of(rule_columns, is_its) || is_among(member.key, {"each", "hidden"})) &&
             rule_member(member.key) != nullptr;
    };
    const bool has_rule = std::ranges::any_of(own_->items, is_rule) ||
                          (lender_ != nullptr && std::ranges::any_of(lender_->items, is_rule));
    row.is_named_by_title = row.id().empty() && (has_rule || has_events_) && !slug(row.say.title.words).empty();
    if (row.is_named_by_title) row.say.outcome.words = slug(row.say.title.words);
    if (has_rule) read_row_rule(*reader_, [&](std::string_view key) { return rule_member(key); }, *table_, row);
  }

  void find_lender(Row& row) {
    lender_ = nullptr;
    const Json* looks_like = own_->find("looks_like");
    const Json* link = looks_like != nullptr ? looks_like : own_->find("same_as");
    row.disguised = only_public_ = looks_like != nullptr;
    if (link == nullptr) return;

    lender_ = reader_->lenders->find(reader_->text(link), *json_);
    if (lender_ == nullptr || lender_ == own_ || lender_->find("same_as") != nullptr ||
        lender_->find("looks_like") != nullptr) {
      reader_->fault(*link, phrase(R"(no row to borrow from: "{}" takes ID or TABLE:ID, of a row that borrows nothing)",
                                   link->key));
      lender_ = nullptr;
    }
    if (lender_ != nullptr && only_public_) doubt_disguise(*link);
    for (const auto key : public_keys) {
      if (const Json* own = own_->find(key); own != nullptr && only_public_) {
        reader_->fault_at_key(*own, phrase(R"(a row that looks like another has no "{}" of its own)", key));
      }
    }
  }

  void doubt_disguise(const Json& link) {
    const auto is_open = [&](const Json& effect) { return !reader_->flag(effect.find("hidden")); };
    const bool has_words = std::ranges::any_of(public_keys, [&](auto key) { return lender_->find(key) != nullptr; });
    if (has_words && std::ranges::none_of(Reader::one_or_more(lender_->find("effect")), is_open)) return;
    reader_->fault(
        link,
        has_words
            ? R"(the players can tell these rows apart, since only that one starts its effect. Start it under "then")"
            : R"(the players can tell these rows apart, since that one shows only its id. Give it a "text")",
        Severity::warning);
  }

  void read_names(Row& row) {
    row.say.outcome.words = reader_->text(get("id"));
    row.aka = reader_->words(get("aka"));
    row.paper = reader_->text(get("paper"));
    row.ruling = join(reader_->words(own_->find("ruling")), " ");
    for (const Json& tag : Reader::one_or_more(get("tags"))) {
      row.tags.push_back(reader_->text(&tag));
      if (reader_->tags.empty() || reader_->tags.contains(tag.text)) continue;
      reader_->fault(tag, unknown_name("tag", tag.text, Words(reader_->tags.begin(), reader_->tags.end())));
    }
  }

  void read_field(const FieldRule& field, Row& row) {
    const Json* json = get(field.name);
    if (json == nullptr && lender_ != nullptr) json = lender_->find(field.name);  // its words may read it
    Value value = field.usual;
    if (json == nullptr) {
      if (field.required) reader_->require(*own_, field.name);
    } else if (field.kind == Value::Kind::table) {
      const std::size_t faults = reader_->faults().size();
      const auto table = reader_->expression(json).named_table();
      if (table) value = Value(*table);
      if (!table && faults == reader_->faults().size()) reader_->fault(*json, "expected a table, as in \"@weather\"");
    } else {
      constexpr std::array kinds = {Json::Kind::null, Json::Kind::flag,  Json::Kind::number, Json::Kind::text,
                                    Json::Kind::text, Json::Kind::array, Json::Kind::object};
      const bool any_kind = field.kind == Value::Kind::unknown;
      if (any_kind || reader_->expect(*json, kinds.at(static_cast<std::size_t>(field.kind))))
        value = reader_->constant(*json);
    }
    row.fields.emplace_back(field.name, std::move(value));
  }

  void read_words(Row& row) {
    row.say.title = reader_->row_template(get("title"));
    row.say.text = reader_->row_template(get("text"));
    row.say.secret = reader_->row_template(get("secret"));
    for (const Json* values : {json_->find("values"), get("values")}) {
      for (const Json& value : reader_->items(values, Json::Kind::object)) {
        row.say.values.emplace_back(value.key, Expr{Expr::Constant{reader_->constant(value)}});
      }
    }
    const Json* cells = get("cells");
    for (const Json& cell : reader_->items(cells)) row.cells.push_back(reader_->row_template(&cell));
    if (cells != nullptr && (row.cells.size() != table_->columns.size() || !row.say.text.empty())) {
      reader_->fault(*cells,
                     phrase(R"("cells" stands in place of "text", with one for each of the table's {} "columns")",
                            table_->columns.size()));
      row.cells.clear();
    }
    const Keys contents = {"text", "title", "id", "secret", "cells", "call", "do", "then", "same_as", "looks_like"};
    if (std::ranges::none_of(contents, [&](auto key) { return get(key) != nullptr; })) reader_->require(*own_, "text");
  }

  Reader* reader_;
  const Json* json_;
  const Table* table_;
  std::vector<FieldRule> fields_;
  std::vector<std::string_view> field_names_;
  const Json* own_ = nullptr;
  const Json* lender_ = nullptr;
  bool only_public_ = false;
  bool has_events_ = false;
};

void read_heading(Reader& reader, const Json& json, Table& table) {
  const Keys deck_keys = {"cards", "drawn"};
  const Keys table_keys = {"dice", "overlap", "gap", "reference", "repeats"};
  reader.expect_object(json,
                       {"title", "help", "rows", "columns", "fields", "values", "ruling", "hidden", "secret", "when",
                        "events", "replaces", "secret_rolls"},
                       table.is_deck ? deck_keys : table_keys);
  table.is_secret = reader.flag(json.find("secret"));
  table.is_hidden = table.is_secret || reader.flag(json.find("hidden"));
  table.repeats = json.find("repeats") == nullptr || reader.flag(json.find("repeats"));
  if (!table.repeats && table.is_inline)
    reader.fault_at_key(*json.find("repeats"),
                        R"(a table that remembers its rows needs a name: put it under "tables")");
  table.title = reader.text(json.find("title"));
  table.help = reader.text(json.find("help"));
  table.is_reference = reader.flag(json.find("reference"));
  table.has_secret_rolls = reader.flag(json.find("secret_rolls"));
  table.columns = reader.words(json.find("columns"));
  table.overlap = static_cast<Overlap>(reader.choice(json.find("overlap"), {"refuse", "first", "all"}).value_or(0));
  table.gap = static_cast<Gap>(reader.choice(json.find("gap"), {"refuse", "reroll", "down", "up"}).value_or(0));
  table.replaces = reader.text(json.find("replaces"));
  reader.ruling(json, table.heading());
  const Json* when = json.find("when");
  if (when == nullptr || !reader.expect(*when, Json::Kind::text)) return;
  if (table.is_inline) reader.fault_at_key(*when, R"(a table with "when" needs a name: put it under "tables")");
  try {
    table.when = parse_schedule(when->text);
  } catch (const UnplacedError& error) {
    reader.fault(*when, error.what());
  }
}

}  // namespace

Table read_table(Reader& reader, const Json& json, Table table) {
  table.offset = json.offset;
  const bool bare = json.is(Json::Kind::array);
  if (!bare && !reader.expect(json, Json::Kind::object)) return table;
  if (!bare) read_heading(reader, json, table);
  const Json* written = bare ? &json : reader.require(json, "rows");
  const auto rows = reader.items(written);
  if (rows.empty()) {
    if (written != nullptr && written->is(Json::Kind::array)) reader.fault(*written, "a table needs at least one row");
    return table;
  }

  const ViewMark mark(reader);
  RowReader row_reader(reader, json, table);
  table.rows.reserve(rows.size());
  for (const Json& row : rows) table.rows.push_back(row_reader.read(row));
  (table.is_deck ? read_cards : read_rolls)(reader, json, rows, table);
  table.segments = segments_of(table.rows);
  settle_bluffs(reader, table);
  return table;
}

}  // namespace murphy
