#include "rollables.hpp"

#include <algorithm>

#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/pack/references.hpp"

namespace murphy {
namespace {

TableRoll read_table_roll(const std::string& word, const RollOf& request, Library& library) try {
  library.read_as(request.reading);
  const auto selection = library.select_to_roll(word, request.includes);
  const Pack& pack = selection.pack;
  const TableId id = only_table(selection, word);
  if (request.reading.expand && !pack.imported)
    fail(Blame::command,
         openly({.message = "this is for a table file. A pack says for itself what is rolled", .option = "expand"}));
  if (!request.reading.columns.empty() && !pack.imported)
    fail(Blame::command, openly({.message = "this is for a table file, and not a pack", .option = "columns"}));
  TableOptions options = request.tables;
  std::ranges::move(library.left_out_of(pack), std::back_inserter(options.without));
  const Words headings = pack.table(id).headings();
  const auto is_column = [&](const std::string& heading) { return slug(heading) == slug(*options.column); };
  const bool names_field = !request.whom.empty() && options.column && !headings.empty() &&
                           std::ranges::any_of(*options.column, is_letter) && std::ranges::none_of(headings, is_column);
  const auto by_field = names_field ? std::optional(options) : std::nullopt;
  if (names_field) options.column = headings.front();
  TableRoll roll{&pack, RowPicker(pack, id, options), options.shared(), false, by_field};
  // A fault further on is refused now, not on the one roll in twenty that gets there.
  for (const TableId next : tables_reached(pack, {id})) {
    if (next.index != id.index) RowPicker(pack, next, {{}, request.tables.overlap, request.tables.gap});
    roll.has_rules = roll.has_rules ||
                     std::ranges::any_of(pack.table(next).rows, [](const Row& row) { return row.rule.has_value(); });
  }
  return roll;
} catch (const UnplacedError& error) {
  fail(Blame::command, "{}", error.what());
}

}  // namespace

Rollable read_rollable(const std::string& word, const RollOf& request, Library& library) {
  // No dice hold a dot or a colon. Not trying saves an exception, the first of which costs milliseconds.
  const bool may_be_dice = starts_like_dice(word) && word.find_first_of(".:") == std::string::npos;
  if (!may_be_dice && (library.names_source(word) || library.is_table_of_game(word)))
    return read_table_roll(word, request, library);
  try {
    return parse_dice(word);
  } catch (const UnplacedError& error) {
    if (library.has(word) || library.is_table_of_game(word)) return read_table_roll(word, request, library);
    const auto nearest = starts_like_dice(word) ? std::nullopt : nearest_name(word, library.names());
    if (nearest) fail(Blame::command, "'{}' is neither dice nor a table; did you mean the pack '{}'?", word, *nearest);
    fail_in_request(word, error);
  }
}

std::vector<Rollable> read_rollables(const RollOf& request, Library& library) {
  std::vector<Rollable> rollables;
  std::vector<const Pack*> packs;
  for (const auto& word : request.what) {
    // "notes.md weather" is a likely slip for "notes.md:weather".
    const bool is_table =
        !packs.empty() && packs.back()->find_table(word) && !library.has(word) && !library.is_table_of_game(word);
    if (is_table && !starts_like_dice(word))
      fail(Blame::command, "join a table to its file or pack with a colon, as in SOURCE:{}", word);
    rollables.push_back(read_rollable(word, request, library));
    if (const auto* table = std::get_if<TableRoll>(&rollables.back())) packs.push_back(table->pack);
  }
  check_options(request, packs);
  if (request.listing.any() && packs.size() == rollables.size()) {
    fail(Blame::command, openly({.message = "this is for dice, and only tables are rolled here",
                                 .option = request.listing.sorted ? "sort" : "tally"}));
  }
  return rollables;
}

void check_options(const RollOf& request, std::span<const Pack* const> packs) {
  if (!packs.empty()) {
    check_exclusions(request.tables.without, packs);
  } else if (const Given options = options_of(RollOf{{}, request.tables, request.reading}); !options.empty()) {
    fail(Blame::command,
         openly({.message = "this is for a table, and only dice are rolled here", .option = options.begin()->first}));
  }
}

}  // namespace murphy
