#include "murphy/app/odds.hpp"

#include <algorithm>

#include "murphy/app/actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/pack/references.hpp"
#include "targets.hpp"

namespace murphy {
namespace {

/// The pack's own spelling of a value's name.
std::string value_called(const std::string& word, const Words& names) {
  const auto found = std::ranges::find_if(names, [&](const auto& name) { return same_name(name, word); });
  if (found != names.end()) return std::ranges::count(names, word) > 0 ? word : *found;
  const std::string_view how =
      names.empty() ? R"(. To give an event one, add "values": ["NAME"] to the step that says it)" : "";
  fail(Blame::command, {.message = unknown_name("value", word, names).append(how), .option = "of"});
}

/// The table of an action that starts a turn, rolls that, and does nothing else.
std::optional<TableId> only_table_rolled(const Action& action) {
  const Steps& steps = action.steps;
  if (steps.size() != 2 || steps[0].as<verb::NextTurn>() == nullptr || steps[1].condition || steps[1].loop)
    return std::nullopt;
  const auto* roll = steps[1].as<verb::Table>();
  const bool is_plain = roll != nullptr && !roll->row && !roll->modifier && !roll->column && !roll->without;
  return is_plain ? roll->table.named_table() : std::nullopt;
}

/// The names of the values that a few plays of the action give.
Words values_given_by(const Pack& pack, const Play& play, const TableOptions& tables) {
  constexpr int plays = 5;
  SeededChance chance{Generator(0)};
  Events events;
  Interpreter interpreter(pack, chance, events, tables, Detail::outcomes);
  for (int i = 0; i < plays; ++i) interpreter.play(play);
  Words names = value_names(pack);
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::none_of(events.all(),
                                [&](const Event& event) { return find_in(event.values, name) != nullptr; });
  });
  return names;
}

OddsReply odds_of_action(const OddsOf& request, const Pack& pack, const Play& play, const Words& without,
                         const Trials& trials) {
  ActionQuery query{{without}};
  if (request.value) query.value = value_called(*request.value, value_names(pack));
  OddsReply reply{request.trials ? estimated_odds(pack, play, query, trials)
                                 : exact_odds(pack, play, query, trials.progress)};
  reply.subject = query.value.value_or("");
  const auto& lines = reply.odds.lines;
  if (query.value && lines.size() == 1 && lines.front().outcome == Odds::no_value) {
    reply.warning = {.message = phrase("no event of '{}' has the value '{}'", play.action->name, *query.value),
                     .severity = Severity::warning};
  } else if (const auto table = lines.empty() ? only_table_rolled(*play.action) : std::nullopt;
             table && pack.table(*table).repeats && !pack.table(*table).is_deck) {
    // Its rows have no outcomes, as in a game of a table file, so the rows themselves are counted.
    const RowPicker picker(pack, *table, {without});
    reply.odds = request.trials ? estimated_odds(pack, picker, 1, trials) : exact_odds(picker, 1, trials.progress);
  } else if (lines.empty()) {
    reply.warning = {.message = phrase("'{}' has no outcome to count", play.action->name),
                     .severity = Severity::warning,
                     .remedy = Remedy::count_a_value,
                     .subject = shortened(listed(values_given_by(pack, play, query.tables), "or"), 300)};
  }
  return reply;
}

}  // namespace

OddsReply work_out(const OddsOf& request, Library& library, const Progress& progress) {
  const Trials trials{request.trials.value_or(0), static_cast<std::uint64_t>(request.seed), progress};
  if (const auto* one_off = std::get_if<OneOff>(&request.what)) {
    const Pack& pack = library.load(one_off->pack);
    return odds_of_action(request, pack, prepare(*one_off, pack), one_off->act.without, trials);
  }
  if (const auto* game = std::get_if<InGame>(&request.what))
    return odds_of_action(request, *game->pack, game->play, game->without, trials);
  const auto& roll = std::get<RollOf>(request.what);
  if (roll.what.size() != 1) fail_openly(Blame::command, "odds are of one thing at a time");
  const Target target = std::move(read_targets(roll, library).front());
  if (const auto* dice = std::get_if<Formula>(&target))
    return {request.trials ? estimated_odds(*dice, trials) : exact_odds(*dice, progress)};
  const auto& [pack, picker, for_others] = std::get<TableRoll>(target);
  const std::int64_t rows = roll.tables.unique.value_or(1);
  return {request.trials ? estimated_odds(*pack, picker, rows, trials) : exact_odds(picker, rows, progress),
          std::nullopt, picker.choice().working};
}

}  // namespace murphy
