#include "running_rows.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "assembly.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/engine/effects.hpp"

namespace murphy {
namespace {

/// The rows of a pack that have rules, as they are written.
class WrittenRows {
 public:
  explicit WrittenRows(const Pack& pack) : json_(read_json_draft(pack.source).json) {
    for (const Table& table : pack.named_tables()) {
      for (const Row& row : table.rows) {
        if (row.rule && row.fields.empty()) tables_[row.offset] = table.name;
      }
    }
    find_in(json_);
  }

  /// With all that its running effects go by. Nothing for a row that takes any of that from elsewhere.
  [[nodiscard]] std::optional<Json> rule_of(const EffectRule& rule) const {
    const auto found = rule.row ? rows_.find(rule.offset) : rows_.end();
    if (found == rows_.end() || found->second->find("same_as") != nullptr) return std::nullopt;
    const Json& row = *found->second;
    Json kept = Json::of_texts(
        {{"of", rule.former_id.empty() ? tables_.at(rule.offset) : row.text_at("of")}, {"id", rule.name}});
    const auto keep = [&](std::string_view key) {
      // "then" may be steps, which have been run.
      if (const Json* member = row.find(key);
          member != nullptr && member->items.empty() && !member->is(Json::Kind::array))
        kept.put(key, *member);
    };
    for (const RuleColumn& column : rule_columns) {
      if (column.key != "if_none") keep(column.key);
    }
    std::ranges::for_each(std::array{"hidden", "hidden_rule"}, keep);
    return kept;
  }

 private:
  void find_in(const Json& json) {
    for (const Json& item : json.items) {
      const bool is_row = item.is(Json::Kind::object) && (tables_.contains(item.offset) || json.key == "retired");
      is_row ? static_cast<void>(rows_.emplace(item.offset, &item)) : find_in(item);
    }
  }

  Json json_;
  std::map<std::size_t, std::string> tables_;  // both by the rows' offsets
  std::map<std::size_t, const Json*> rows_;
};

}  // namespace

Words keep_running_rows(Pack& next, const Pack& old, const State& state) {
  const auto is_retired = [](const EffectRule& rule) { return !rule.former_id.empty(); };
  const auto is_of_row = [&](const Effect& effect) { return rule_of(effect, old).row.has_value(); };
  if (std::ranges::none_of(state.effects, is_of_row) && std::ranges::none_of(next.effects, is_retired)) return {};
  std::set<std::string> standing;
  for (const WrittenRows rows(next); const EffectRule& rule : next.effects) {
    if (const auto json = is_retired(rule) ? std::nullopt : rows.rule_of(rule)) standing.insert(json_text(*json));
  }
  Words titles;
  std::vector<Json> retired;
  std::set<std::size_t> seen;
  for (const WrittenRows rows(old); const Effect& effect : state.effects) {
    const EffectRule& rule = rule_of(effect, old);
    auto json = seen.insert(effect.rule).second ? rows.rule_of(rule) : std::nullopt;
    if (!json || !next.find_table(json->text_at("of")) || (!is_retired(rule) && standing.contains(json_text(*json))))
      continue;
    json->put("title", Json::of_text(effect.title));
    json->put("was", Json::of_text(rule.id));
    retired.push_back(std::move(*json));
    if (!is_retired(rule)) titles.push_back(effect.title.empty() ? effect.name : effect.title);
  }
  if (retired.empty() && std::ranges::none_of(next.effects, is_retired)) return {};
  Assembly assembly(next);
  assembly.retire(retired, next);
  next = assembly.pack();
  return titles;
}

}  // namespace murphy
