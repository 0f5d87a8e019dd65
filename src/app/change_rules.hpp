#pragma once

#include "murphy/app/library.hpp"
#include "murphy/app/request.hpp"
#include "murphy/game/game_file.hpp"

/// Taking more files into a saved game, or the same ones again.
namespace murphy {

/// The rules that a game is to go on under.
struct NewRules {
  Pack pack;
  Makeup makeup;
  Words command;
  std::string news;     ///< for the referee
  Words files;          ///< those that have just been read
  bool starts = false;  ///< a pack has joined, whose "start" steps are to run
};

/// What the game's present rules were made of, with each file by a path that holds from here.
Makeup makeup_in(const GameFile& file, const std::string& game_path);
/// As a record keeps it, with each file as it is reached from the game's folder.
Json saved_form(const Makeup& makeup, const std::string& game_path, const Library& library);

NewRules rules_after(const Reload& reload, Makeup makeup, const Pack& now, Library& library);
NewRules rules_after(const Extend& extend, Makeup makeup, const Pack& now, Library& library);

/// Notes in the state which file each of these packs is, so that another of the same name is not taken for it.
void note_homes(const Words& files, const std::string& game_path, Library& library, State& state);
/// For the referee: what was read of any `units`, what these files keep from the players, and which of their nouns
/// match no unit.
std::optional<Diagnostic> note_on(const Words& files, const Pack& whole, const State& state, const UnitList* units,
                                  Library& library);

}  // namespace murphy
