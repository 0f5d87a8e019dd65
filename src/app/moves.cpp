// What each kind of move does to a game.
#include "moves.hpp"

#include "murphy/app/actions.hpp"
#include "murphy/engine/effects.hpp"
#include "replacements.hpp"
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
  Roller roller(board.chance, board.events, roll, Detail::words_and_dice);
  roller.use_game(board.rules.pack, board.state);
  for (const Target& target : targets) roller.roll(target);
}

void carry_out(const Note& note, const Board& board) {
  const std::string text(trim(note.text));
  if (text.empty()) fail_openly(Blame::command, "the note is empty");
  Event& event = board.events.add() = note.is_public ? Event::for_all(text) : Event::for_referee(text);
  event.literals = {text};
}

void carry_out(const End& end, const Board& board) {
  board.events.add() = end_effect(board.state, board.rules.pack, end.effect);
}

void carry_out(NextTurn /*next*/, const Board& board) {
  interpret(board, {}, [](Interpreter& interpreter, const TableOptions&) { interpreter.next_turn(); });
}

}  // namespace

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
  if (state.roster.picks_at_random)
    interpret(board, {},
              [&](Interpreter& interpreter, const TableOptions&) { interpreter.pick_at_random(newest_effect); });
  state.roster.picks_at_random = usually_at_random;
  if (state.turn > turn && state.turn > state.length.value_or(state.turn))
    board.events.add() =
        Event::for_all(phrase("The game was to last {}, so it should be over.", counted(*state.length, "turn")));
}

void carry_out_start(const Board& board) {
  check_exclusions(board.rules.without, std::array{&board.rules.pack});
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) {
    interpreter.run(board.rules.pack.start);
    if (board.state.roster.picks_at_random) interpreter.pick_at_random(0);
  });
}

LogEntry log_entry(Entry entry) {
  if (!entry.remark.empty()) {
    entry.events.insert(entry.events.begin(), Event::for_referee(entry.remark));
    entry.events.front().literals = {entry.remark};
  }
  const bool takes_back = !entry.remark.empty() || std::ranges::any_of(entry.events, replaces_another);
  return {entry.state.turn, as_one_line(entry.command), std::move(entry.events), takes_back};
}

}  // namespace murphy
