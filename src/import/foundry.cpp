// Foundry VTT's RollTable exports, drawn as Foundry draws them.
#include <algorithm>

#include "foreign_dice.hpp"
#include "foundry_text.hpp"
#include "murphy/base/ranges.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/expr/reach.hpp"
#include "outline.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

std::string text_at(const Json& json, std::string_view key) {
  const Json* found = json.find(key);
  return found != nullptr && found->is(Json::Kind::text) ? found->text : "";
}

bool has_flag(const Json& json, std::string_view key, bool value) {
  const Json* found = json.find(key);
  return found != nullptr && found->is(Json::Kind::flag) && (found->number != 0) == value;
}

bool has_value(const Json& result, std::string_view key) {
  const Json* found = result.find(key);
  return found != nullptr && !found->is(Json::Kind::null) && !(found->is(Json::Kind::array) && found->items.empty());
}

void read_chance(const Json& result, bool by_weight, ImportedRow& row, ImportedTable& table) {
  if (by_weight || !has_value(result, "range")) {
    if (!has_value(result, "weight")) return;
    const Json& weight = *result.find("weight");
    if (!weight.is(Json::Kind::number)) table.refuse(weight.offset, "a weight must be a whole number");
    row.weight = weight.number;
    return;
  }
  const Json& range = *result.find("range");
  if (range.items.size() == 2 &&
      std::ranges::all_of(range.items, [](const Json& bound) { return bound.is(Json::Kind::number); })) {
    row.rolls = {to_text({{range.items[0].number, range.items[1].number}})};
  } else {
    table.refuse(range.offset, "a range must be two whole numbers, as in [1, 3]");
  }
}

void read_words(const Json& result, FoundryText& reader, Expand expand, ImportedRow& row, ImportedTable& table) {
  const std::string description = text_at(result, "description");
  const Prose name = reader.read(text_at(result, "name"), table, result.offset);
  const Prose prose = reader.read(description.empty() ? text_at(result, "text") : description, table, result.offset);
  row.title = name.open;
  row.cells = {prose.open};
  row.secret = trim(name.secret + " " + prose.secret);
  row.has_aside = !row.secret.empty();
  if (row.cells[0].empty() || row.cells[0] == row.title) row.cells[0] = std::exchange(row.title, {});
  CommentRemover().take_out(row, table);
  if (Prose title = without_comments(row.title); !title.secret.empty()) {
    row.title = std::move(title.open);
    extend(row.secret, " ", title.secret);
    row.has_aside = true;
  }
  row.is_secret = secret_start(row.title).has_value();

  // What a result points at has had three names over the years.
  const std::string uuid = text_at(result, "documentUuid");
  const std::string id = text_at(result, "resultId") + text_at(result, "documentId") + uuid.substr(uuid.rfind('.') + 1);
  if (const auto hole = id.empty() ? std::nullopt : reader.roll_on(id)) {
    row.cells = {*hole};
    row.title.clear();
  } else if (expand != Expand::none &&
             contains(text_at(result, "collection") + text_at(result, "documentCollection") + uuid, "RollTable")) {
    table.warn(result.offset, "this result links to a table in another file, so it stays text");
  }
}

/// Where only a d66's own numbers have rows, the rest of 66 sides would be rolled again, which comes to the same.
bool has_rows_of_d66(const ImportedTable& table) {
  const Ranges own = reach(parse_dice("d66").expr).value_or(Ranges());
  Ranges covered;
  for (const ImportedRow& row : table.rows) {
    for (const Range& range : row.rolls.empty() ? Ranges() : parse_ranges(row.rolls[0]).value_or(Ranges()))
      covered.push_back(range);
  }
  return merged(std::move(covered)) == own;
}

void read_results(const Json& exported, FoundryText& reader, Expand expand, ImportedTable& table) {
  const auto& results = exported.find("results")->items;
  const auto any_has = [&](std::string_view key) {
    return std::ranges::any_of(results, [&](const Json& each) { return has_value(each, key); });
  };
  const std::string formula(trim(text_at(exported, "formula")));
  const bool by_weight = !any_has("range") || (formula.empty() && any_has("weight"));
  std::int64_t drawn = 0;
  for (const Json& result : results) {
    if (!result.is(Json::Kind::object)) table.refuse(result.offset, "a result must be an object");
    drawn += has_flag(result, "drawn", true) ? 1 : 0;
    if (has_flag(result, "drawn", true)) continue;
    ImportedRow row{.offset = result.offset};
    read_chance(result, by_weight, row, table);
    read_words(result, reader, expand, row, table);
    table.rows.push_back(std::move(row));
  }
  if (drawn > 0) {
    const std::string why = phrase("{} marked as drawn, and left out", counted(drawn, "result is", "results are"));
    table.rows.empty() ? table.refuse(table.offset, why) : table.warn(table.offset, why);
  }
  table.reading.account =
      by_weight ? "Foundry's weights" : "Foundry's ranges, where a gap is rolled again and overlapping rows all apply";
  if (by_weight) return;
  table.overlap = Overlap::all;
  table.gap = Gap::reroll;
  if (formula.empty()) return;
  const auto dice =
      is_among(lower(formula), {"d66", "1d66"}) && has_rows_of_d66(table) ? formula : from_foundry(formula);
  dice ? table.dice.push_back(*dice) : table.refuse(exported.find("formula")->offset, cannot_roll(formula));
}

}  // namespace

bool is_foundry_export(const Json& json) {
  const Json& table = json.is(Json::Kind::array) && !json.items.empty() ? json.items.front() : json;
  const Json* results = table.find("results");
  if (results == nullptr || table.find("tables") != nullptr) return false;
  // Other programs' tables have "results" too, with keys of their own.
  const auto has_any = [](const Json& object, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return object.find(key) != nullptr; });
  };
  const auto is_foreign = [&](const Json& result) {
    const Json* range = result.find("range");
    return !has_any(result, {"text", "name", "description"}) ||
           has_any(result, {"roll", "rolls", "min", "from", "low", "roll_start", "chance"}) ||
           (range != nullptr && range->is(Json::Kind::text));
  };
  return has_any(table, {"formula", "_id", "_stats", "replacement"}) ||
         (results->is(Json::Kind::array) && table.find("dice") == nullptr &&
          (results->items.empty() || !is_foreign(results->items.front())));
}

Imported read_foundry(const Source& source, const Json& json, Expand expand) {
  const auto exports = json.is(Json::Kind::array) ? std::span(json.items) : std::span(&json, 1);
  Imported imported;
  HtmlParser parser;
  for (const Json& exported : exports) {
    const Json* results = exported.find("results");
    if (results == nullptr || !results->is(Json::Kind::array))
      fail_at(source, exported.offset, "a Foundry table needs a list of \"results\"");
    ImportedTable& table = imported.tables.emplace_back();
    table.offset = exported.offset;
    table.title = text_at(exported, "name");
    table.help = trim(decode_entities(without_tags(text_at(exported, "description"), parser).open));
    Outline outline = Outline().within(file_stem(source.name)).within(table.title);
    outline.prose(table.help);
    table.secret = outline.is_secret();
    table.repeats = !has_flag(exported, "replacement", false);
  }
  name_tables(imported.tables, source.name);
  std::map<std::string, std::string, std::less<>> names;
  for (std::size_t i = 0; i < exports.size(); ++i) {
    for (const char* key : {"_id", "name"}) names.emplace(text_at(exports[i], key), imported.tables[i].id);
  }
  names.erase("");
  FoundryText reader(std::move(names), expand, parser);
  for (std::size_t i = 0; i < exports.size(); ++i) read_results(exports[i], reader, expand, imported.tables[i]);
  return imported;
}

}  // namespace murphy
