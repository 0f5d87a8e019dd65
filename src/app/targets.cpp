#include "targets.hpp"

#include <algorithm>

#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/pack/references.hpp"

namespace murphy {
namespace {

TableRoll read_table_roll(const std::string& word, const RollOf& request, Library& library) try {
  library.read_as(request.reading);
  const auto selection = library.select_to_roll(word);
  const Pack& pack = selection.pack;
  const TableId id = only_table(selection, word);
  if (request.reading.expand && !pack.imported)
    fail(Blame::command,
         openly({.message = "this is for a table file. A pack says for itself what is rolled", .option = "expand"}));
  TableOptions options = request.tables;
  std::ranges::move(library.left_out_of(pack), std::back_inserter(options.without));
  TableRoll roll{&pack, RowPicker(pack, id, options), options.shared()};
  // A fault further on is refused now, not on the one roll in twenty that gets there.
  for (const TableId next : tables_reached(pack, {id})) {
    if (next.index != id.index) RowPicker(pack, next, {{}, request.tables.overlap, request.tables.gap});
  }
  return roll;
} catch (const UnplacedError& error) {
  fail(Blame::command, "{}", error.what());
}

}  // namespace

Target read_target(const std::string& word, const RollOf& request, Library& library) {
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

std::vector<Target> read_targets(const RollOf& request, Library& library) {
  std::vector<Target> targets;
  std::vector<const Pack*> packs;
  for (const auto& word : request.what) {
    // "notes.md weather" is a likely slip for "notes.md:weather".
    const bool is_table =
        !packs.empty() && packs.back()->find_table(word) && !library.has(word) && !library.is_table_of_game(word);
    if (is_table && !starts_like_dice(word))
      fail(Blame::command, "join a table to its file or pack with a colon, as in SOURCE:{}", word);
    targets.push_back(read_target(word, request, library));
    if (const auto* table = std::get_if<TableRoll>(&targets.back())) packs.push_back(table->pack);
  }
  check_options(request, packs);
  if (request.listing.any() && packs.size() == targets.size()) {
    fail(Blame::command, openly({.message = "this is for dice, and only tables are rolled here",
                                 .option = request.listing.sorted ? "sort" : "tally"}));
  }
  return targets;
}

void check_options(const RollOf& request, std::span<const Pack* const> packs) {
  if (!packs.empty()) {
    check_exclusions(request.tables.without, packs);
  } else if (const Given options = options_of({{}, request.tables, request.reading}); !options.empty()) {
    fail(Blame::command,
         openly({.message = "this is for a table, and only dice are rolled here", .option = options.begin()->first}));
  }
}

Roller::Roller(Chance& chance, Events& events, const RollOf& request, Detail detail)
    : chance_(&chance),
      events_(&events),
      rows_(request.tables.unique.value_or(1)),
      detail_(detail),
      label_(request.label),
      for_dice_(chance, events, detail, request.listing) {}

void Roller::roll_table(const TableRoll& roll) {
  const auto& [pack, picker, options] = roll;
  Seat& seat = seats_[pack];
  if (!seat.interpreter) {
    const bool needs_options = std::ranges::any_of(pack->setup, &Argument::required);
    seat = {needs_options ? blank_state(*pack) : set_up(*pack, {}),
            std::make_unique<Interpreter>(*pack, *chance_, *events_, options, detail_)};
  }
  const bool remembers = game_ != nullptr && (pack == game_pack_ || pack->imported || !picker.table().repeats);
  if (remembers) seat.state.drawn = game_->drawn;
  seat.interpreter->reset(pack == game_pack_ ? *game_ : seat.state, remembers);
  seat.interpreter->position().audience = audience_;
  seat.interpreter->roll_table(picker, rows_);
  const State& after = seat.interpreter->position().state;
  if (pack == game_pack_) *game_ = after;
  if (remembers) game_->drawn = after.drawn;
}

void Roller::label(std::span<Event> events) const {
  for (Event& event : events) {
    std::string own = std::exchange(event.title, label_);
    note_literal(event.literals, label_);
    if (!event.bare.empty()) continue;
    std::string& words = event.hidden ? event.secret : event.text;
    extend(own, ": ", words);
    words = std::move(own);
  }
}

}  // namespace murphy
