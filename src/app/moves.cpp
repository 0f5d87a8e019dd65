// What each kind of move does to a game.
#include "moves.hpp"

#include "murphy/app/actions.hpp"
#include "murphy/app/calls.hpp"
#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/sides.hpp"
#include "replacements.hpp"
#include "secret_moves.hpp"
#include "table_games.hpp"
#include "targets.hpp"
#include "unit_moves.hpp"

namespace murphy {
namespace {

void carry_out(const Act& act, const Board& board) {
  const Action& action = action_called(board.rules.pack.actions, act.action, "action");
  Record arguments = bind_arguments(board.rules.pack, action.arguments, act.arguments, board.state);
  interpret(board, act.without, [&](Interpreter& interpreter, const TableOptions&) {
    interpreter.run(action.steps, std::move(arguments));
  });
}

void carry_out(const Trigger& trigger, const Board& board) {
  const Action& happening = action_called(board.rules.pack.happenings, trigger.happening, "happening");
  Record arguments = bind_arguments(board.rules.pack, happening.arguments, trigger.arguments, board.state);
  interpret(board, trigger.without, [&](Interpreter& interpreter, const TableOptions&) {
    interpreter.trigger(happening, std::move(arguments));
  });
}

void carry_out(const RollOf& roll, const Board& board) {
  const std::vector<Target> targets = read_targets(roll, board.library);
  const Audience audience = audience_in_game(roll.audience, board);
  Roller roller(board.chance, board.events, roll, Detail::words_and_dice);
  roller.use_game(board.rules.pack, board.state, audience);
  for (const Target& target : targets) roller.roll(target);
  if (audience.is_everyone()) return;
  for (Event& event : board.events.all()) event.confine_to(audience);
  if (!board.chance.is_replay()) check_kept_among(audience, board);
}

void carry_out(const Note& note, const Board& board) {
  const std::string text(trim(note.text));
  if (text.empty()) fail_openly(Blame::command, "the note is empty");
  Event& event = board.events.add() = Event::for_all(text);
  event.confine_to(audience_in_game(note.audience, board));
  event.literals = {text};
}

void carry_out(const End& end, const Board& board) {
  const Effect* named = effect_called(end.effect, board.truth, board.rules.pack);
  if (named == nullptr) {
    fail(Blame::command, {.message = unknown_name("effect", end.effect, names_of(board.truth.effects)),
                          .for_players = phrase("unknown effect '{}'", shortened(end.effect))});
  }
  if (const Effect* effect = effect_with(named->id, board.state))
    board.events.add() = end_effect(board.state, board.rules.pack, *effect);
}

void carry_out(NextTurn /*next*/, const Board& board) {
  interpret(board, {}, [](Interpreter& interpreter, const TableOptions&) { interpreter.next_turn(); });
}

/// Answers the picks that are left to dice, among them all that are newer than that effect if picks are random.
void let_dice_pick(const Board& board, std::int64_t newest_effect) {
  if (!next_pick(board.state, board.rules.pack, 0)) return;
  const std::int64_t after = board.state.roster.picks_at_random ? newest_effect : board.state.effects_started;
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) { interpreter.pick_at_random(after); });
}

}  // namespace

void with_open_errors(const Board& board, const std::function<void(State&)>& work) try {
  State copy = board.truth;
  work(copy);
} catch (const UnplacedError& error) {
  Diagnostic diagnostic{error.what()};
  try {
    State known = as_known_to(Viewer::of_side(board.reader.side()), board.truth, board.rules.pack);
    work(known);
  } catch (const UnplacedError& open) {
    diagnostic.for_players = open.what();
  }
  fail(Blame::command, std::move(diagnostic));
}

Audience audience_in_game(const Audience& audience, const Board& board) {
  return audience.side.empty() ? audience
                               : Audience::of_side(side_called(audience.side, board.truth, board.rules.pack, "to"));
}

void interpret(const Board& board, Words without, const std::function<void(Interpreter&, const TableOptions&)>& run) {
  check_exclusions(without, std::array{&board.rules.pack});
  without.insert(without.end(), board.rules.without.begin(), board.rules.without.end());
  const TableOptions options{without};
  Interpreter interpreter(board.rules.pack, board.chance, board.events, options);
  interpreter.reset(board.state, true);
  run(interpreter, options);
  board.state = std::move(interpreter.position().state);
}

void carry_out(const Move& move, const Board& board) {
  State& state = board.state;
  const bool usually_at_random = state.roster.picks_at_random;
  if (const auto* act = std::get_if<Act>(&move)) choose_how_to_pick(act->picks_at_random, state);
  const std::int64_t turn = state.turn;
  const std::int64_t newest_effect = state.effects_started;
  std::visit([&](const auto& kind) { carry_out(kind, board); }, move);
  let_dice_pick(board, newest_effect);
  state.roster.picks_at_random = usually_at_random;
  if (state.turn > turn && state.turn > state.length.value_or(state.turn))
    board.events.add() =
        Event::for_all(phrase("The game was to last {}, so it should be over.", counted(*state.length, "turn")));
}

void carry_out_start(const Board& board) {
  check_exclusions(board.rules.without, std::array{&board.rules.pack});
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) { interpreter.run(board.rules.pack.start); });
  let_dice_pick(board, 0);
}

LogEntry log_entry(Entry entry) {
  if (!entry.remark.empty()) {
    entry.events.insert(entry.events.begin(), Event::for_referee(entry.remark));
    entry.events.front().literals = {entry.remark};
  }
  const bool takes_back = !entry.remark.empty() || std::ranges::any_of(entry.events, replaces_another);
  return {entry.state.turn, as_one_line(entry.command), std::move(entry.events),
          takes_back,       std::move(entry.tellings),  is_among(entry.command.front(), {"new", "note", "unit"})};
}

std::vector<Event> LogEntry::told_to(const Viewer& viewer) const {
  auto telling =
      std::ranges::find_if(tellings, [&](const Telling& each) { return same_name(each.side, viewer.side()); });
  if (telling == tellings.end()) telling = std::ranges::find(tellings, "", &Telling::side);
  std::vector<Event> heard;
  std::ranges::copy_if(telling == tellings.end() || viewer.is_referee() ? events : telling->events,
                       std::back_inserter(heard),
                       [&](const Event& event) { return event.audience().includes(viewer); });
  return heard;
}

}  // namespace murphy
