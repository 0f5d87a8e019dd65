#include "export_row.hpp"

#include <algorithm>

#include "cells.hpp"
#include "event_columns.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "rule_phrases.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

/// A template with "[[2d6]]" for "{2d6}". Nothing if a hole has more than dice or a target in it.
std::optional<std::string> with_brackets(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
    if (is_doubled || text[0] != '{') {
      out += text[0];
      text.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    const std::size_t end = text.find('}');
    const std::string_view hole = trim(text.substr(1, end - 1));
    if (end == std::string_view::npos || !(is_among(hole, {"target", "enemy"}) || reads_as_dice(hole)))
      return std::nullopt;
    out += phrase("[[{}]]", hole);
    text.remove_prefix(end + 1);
  }
  return out;
}

/// True if a table file's reader would not take these words as they stand.
bool has_file_marks(const std::string& words, bool is_secret) {
  return contains(words, "[[") || contains(words, "`dice") || contains(words, " ### ") || unguarded(words) != words ||
         without_comments(words).open != trim(words) || is_footer(words) || (!is_secret && secret_start(words));
}

class RowExporter {
 public:
  explicit RowExporter(const Json& table) : table_(&table) {}

  void take(const Json& member) {
    const std::string& key = member.key;
    const Json* fields = table_->find("fields");
    const bool is_rule = std::ranges::count(rule_columns, key, &RuleColumn::key) > 0;
    if (fields != nullptr && fields->find(key) != nullptr) {
      refuse("fields");
    } else if (is_among(key, {"do", "call"}) || (key == "then" && !member.is(Json::Kind::text))) {
      refuse(key == "call" ? "a call" : "steps");
    } else if (key == "cells") {
      for (const Json& cell : member.items) row_.cells.push_back(words_of(cell));
    } else if (is_among(key, {"hidden", "hidden_rule"})) {
      if (member.number != 0) row_.by_key[key] = "yes";
    } else if (is_rule || is_among(key, {"title", "text", "each", "secret"})) {
      const bool is_phrase = is_rule && (!holds_words(key) || key == "over");
      if (std::string words = is_phrase ? text_of(member) : words_of(member); !words.empty())
        row_.by_key[key] = std::move(words);
    } else if (!is_among(key, {"roll", "weight", "card", "copies", "drawn", "id", "tags", "aka", "values", "ruling",
                               "paper", "offer", "same_as"})) {
      refuse(phrase("\"{}\"", key));
    }
  }

  RowCells finish() {
    const auto has = [&](std::string_view key) { return row_.by_key.contains(key); };
    if (row_.cells.empty() && !has("title") && !has("text") && !has("secret")) refuse("no words");
    if (row_.by_key.erase("hidden_rule") == 0) return std::move(row_);
    if (std::ranges::none_of(rule_columns, has, &RuleColumn::key)) refuse("\"hidden_rule\"");
    for (const RuleColumn& column : rule_columns) {
      if (const auto cell = row_.by_key.find(column.key); cell != row_.by_key.end())
        cell->second = phrase("||{}||", cell->second);
    }
    return std::move(row_);
  }

 private:
  static std::string text_of(const Json& json) {
    return json.is(Json::Kind::number) ? std::to_string(json.number) : json.text;
  }

  std::string words_of(const Json& json) {
    const auto words = with_brackets(text_of(json));
    if (!words) refuse("an expression");
    if (has_file_marks(text_of(json), json.key == "secret")) refuse("words that a table file takes for marks");
    return words.value_or("");
  }

  void refuse(std::string why) {
    if (row_.obstacle.empty()) row_.obstacle = std::move(why);
  }

  const Json* table_;
  RowCells row_;
};

}  // namespace

RowCells cells_of_row(const Json& row, const Json& table, Lenders& lenders) {
  RowExporter exporter(table);
  if (!row.is(Json::Kind::object)) {
    Json text = row;
    text.key = "text";
    exporter.take(text);
  }
  for (const Json& member : row.items) exporter.take(member);
  const Json* link = row.find("same_as");
  if (const Json* lender = link != nullptr ? lenders.find(link->text, table) : nullptr) {
    for (const Json& member : lender->items) {
      if (row.find(member.key) == nullptr) exporter.take(member);
    }
  }
  return exporter.finish();
}

const std::vector<Json>& rows_in(const Json& table) {
  return table.is(Json::Kind::object) ? table.find("rows")->items : table.items;
}

}  // namespace murphy
