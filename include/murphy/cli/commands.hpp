#pragma once

#include <span>
#include <string>
#include <string_view>

#include "murphy/cli/library.hpp"
#include "murphy/cli/usage.hpp"

/// Each command takes its line without its own name, and throws an Error if it fails.
namespace murphy {

struct Command {
  std::string_view name;
  Usage (*usage)();
  void (*run)(const Words& line);
};

std::span<const Command> commands();
const Command* find_command(std::string_view name);

/// Runs a whole command line.
void dispatch(Words line);

/// Says what is wrong with a first word that means nothing. `actions` are those of the saved game.
[[noreturn]] void refuse_first_word(const std::string& word, const Words& line, Words actions);

/// `check` has printed its faults, and all that is left is the exit code.
struct CheckFailed {};

// roll.cpp and odds.cpp
Usage roll_usage();
void roll_command(const Words& line);
Usage odds_usage();
void odds_command(const Words& line);

// one_off.cpp
void pack_command(const std::string& name, Words line);
/// Takes an action's name out of the line. Null if there is none there.
const Action* take_action(const Pack& pack, std::string_view typed_pack, Words& line);
Usage one_off_usage(const Pack& pack, const Action& action, std::string_view prefix, const Options& own);

// play.cpp
Usage new_usage();
void new_command(const Words& line);
Usage note_usage();
void note_command(const Words& line);
Usage trigger_usage();
void trigger_command(const Words& line);
Usage end_usage();
void end_command(const Words& line);
Usage undo_usage();
void undo_command(const Words& line);
Usage reroll_usage();
void reroll_command(const Words& line);
void action_command(const std::string& name, const Words& line);
void logged_roll_command(const Words& line);
Usage game_action_usage(const Pack& pack, const Action& action, std::string_view prefix);

// review.cpp
Usage status_usage();
void status_command(const Words& line);
Usage log_usage();
void log_command(const Words& line);

// browse.cpp and check.cpp
Usage list_usage();
void list_command(const Words& line);
Usage show_usage();
void show_command(const Words& line);
Usage import_usage();
void import_command(const Words& line);
Usage check_usage();
void check_command(const Words& line);

// completions.cpp
Usage completions_usage();
void completions_command(const Words& line);

}  // namespace murphy
