#pragma once

#include "murphy/app/library.hpp"
#include "murphy/app/reply.hpp"
#include "murphy/app/request.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/game/game_file.hpp"
#include "murphy/game/rules.hpp"

namespace murphy {

/// What a move works on. The state is a copy, so a move that throws changes nothing.
///
/// Where units are hidden, the move is carried out again for those who do not know of them, with `state` as they
/// believe it to be. So a name in the request is looked up in `truth`, and what is then not in `state` is passed over.
struct Board {
  const GameRules& rules;
  Library& library;
  Chance& chance;
  Events& events;
  State& state;
  const State& truth;    ///< as it was before the move
  const GameFile* file;  ///< null for a game that is only starting
  const Viewer& reader;  ///< of any error
  const std::string& path;
};

/// Does some work on a copy of the true state. If that throws an UnplacedError, whoever else reads the error is told
/// what the same work says of the game as he knows it, and so of no hidden unit.
void with_open_errors(const Board& board, const std::function<void(State&)>& work);
/// With its side as the game spells it. Throws an Error if there is no such side.
Audience audience_in_game(const Audience& audience, const Board& board);

/// What those words come to in the true game. Nothing if there are none.
std::optional<Target> whom_in_game(const std::string& words, const Board& board);
/// The file that a pack was read from, as it is reached from the game's folder. Empty if there is none.
std::string home_of(const Pack& pack, const Board& board);

void carry_out(const Move& move, const Board& board);

/// Runs some of the game's rules, leaving out what the move and the whole game leave out.
void interpret(const Board& board, Words without, const std::function<void(Interpreter&, const TableOptions&)>& run);

/// Runs the "start" steps of a new game, or of packs that have joined one.
void carry_out_start(const Steps& steps, const Board& board);

/// A record's events, after its remark for the referee.
LogEntry log_entry(Entry entry);

}  // namespace murphy
