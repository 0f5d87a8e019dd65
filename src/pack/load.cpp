#include "murphy/pack/load.hpp"

#include <algorithm>

#include "murphy/expr/reach.hpp"
#include "murphy/pack/coverage.hpp"
#include "murphy/pack/references.hpp"
#include "pack_reader.hpp"

namespace murphy {

namespace {

/// The pack itself; or, in a game of several files, each of those that it lists.
Faults read_parts(const Draft& draft, Pack& pack) {
  Faults faults = draft.faults;
  const Json* listed = draft.json.find("format") == nullptr ? draft.json.find("packs") : nullptr;
  std::deque<PackReader> readers;
  for (const Json& json : listed != nullptr ? std::span(listed->items) : std::span(&draft.json, 1)) {
    if (!Reader(pack, faults, "").expect(json, Json::Kind::object)) return faults;
    readers.emplace_back(draft, json, pack, faults).read_names();
  }
  for (PackReader& reader : readers) reader.read_heads(readers);
  std::vector<PartSteps> parts;
  parts.reserve(readers.size());
  for (PackReader& reader : readers) parts.push_back(reader.read_rules());
  link_rules(pack);
  combine(std::move(parts), pack);
  for (auto& [table, fault] : check_references(pack))
    (pack.imported && table ? pack.tables[table->index].faults : faults).push_back(std::move(fault));
  if (pack.tables.empty() && pack.actions.empty())
    faults.push_back({draft.json.offset, R"(a pack needs "tables" or "actions")"});
  return faults;
}

}  // namespace

void end_with_export(Faults& faults, const Source& file) {
  if (std::ranges::any_of(faults, [](const Fault& fault) { return fault.remedy != Remedy::none; })) return;
  Fault& last =
      *std::ranges::max_element(faults, {}, [](const Fault& each) { return std::tie(each.offset, each.message); });
  last.remedy = Remedy::export_cells;
  last.subject = file.name;
}

Draft read_json_draft(Source source) {
  Draft draft{std::move(source), {}, {}, std::nullopt};
  try {
    draft.json = parse_json(draft.source.text, draft.faults);
  } catch (const UnplacedError& error) {
    fail_at(draft.source, error.offset().value_or(0), error.what());
  }
  return draft;
}

namespace {

Pack load_with_source(const Draft& draft, Source source) {
  Pack pack;
  pack.source = std::move(source);
  pack.imported = draft.readings.has_value();
  pack.remarks = read_parts(draft, pack);
  if (!has_error(pack.remarks)) return pack;

  // The pack is refused, so this is the one chance to tell of its gaps and overlaps too.
  Faults all = pack.remarks;
  for (const Table& table : pack.tables) {
    const bool rows_read = std::ranges::none_of(table.rows, [](const Row& row) { return row.ranges.empty(); });
    if (!rows_read || !table.dice) continue;
    const Ranges totals = table.without_naturals(reach(table.dice->expr).value_or(Ranges()), *table.dice);
    for (const GapOrOverlap& trouble :
         gaps_and_overlaps(table, table.scale.numbers_for(totals, 0, {}), table.overlap, table.gap)) {
      all.push_back(describe(table, trouble));
    }
  }
  throw Error(Blame::file, locate(pack.source, std::move(all)));
}

Pack load_json(Source json, bool is_of_game) {
  Draft draft = read_json_draft(std::move(json));
  draft.is_of_game = is_of_game;
  Source source = std::exchange(draft.source, {});
  return load_with_source(draft, std::move(source));
}

}  // namespace

Pack load_pack(const Draft& draft) {
  return load_with_source(draft, draft.source);
}

Pack load_pack(Source json) {
  return load_json(std::move(json), false);
}

Pack load_rules(Source json) {
  return load_json(std::move(json), true);
}

}  // namespace murphy
