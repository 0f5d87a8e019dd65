#pragma once

#include "murphy/app/own_actions.hpp"
#include "murphy/cli/invocation.hpp"

/// The commands. Each is a function that fills in a Usage: the options that it takes, and what it does with them. To
/// add one, write that function and give it a row in src/cli/route.cpp.
namespace murphy {

/// Takes from the line the words that say what is wanted, and gives the usage for the rest.
Usage route(Invocation& call);

/// Runs a whole command line, or prints its help, and reports any error. Gives the exit code. Throws only if the
/// output has been closed, or a person has broken off a question.
int run_line(Invocation& call);

/// How to start a command here: "murphy repair", or "murphy --command repair" where a pack has taken the name.
std::string spelling_of_command(std::string_view name, Invocation& call);
Words builtins_with_action(std::string_view name);
/// It fits 80 columns, also in a pipe.
void print_help(const Sheet& help, const Invocation& call);
/// Neither dice, nor a pack or file: only a saved game could give it a meaning.
bool is_bare_name(const std::string& word, Invocation& call);
/// Lets a bare name among these words mean a table of the saved game, if there is one.
bool allow_tables_of_game(const Words& words, Invocation& call);

/// A command has printed its own faults, and all that is left is the exit code.
struct Reported {
  Blame blame;
};

// roll.cpp
void roll_command(Invocation& call, Usage& usage);
Options table_options();
/// One thing to roll in each word, once "2d6 + 1" has been made one word.
Words join_dice(const Words& words, Invocation& call);
/// Packs, or the tables of one, for completion.
Words sources_starting(const std::string& start, Invocation& call);

// odds.cpp
void odds_command(Invocation& call, Usage& usage);

// one_off.cpp
Usage pack_usage(Invocation& call, const std::string& name);
/// Takes an action's name from the line, and gives its usage with these options of Murphy's. `run` is then given the
/// request. Nothing if the line names no action.
std::optional<Usage> one_off_usage(Invocation& call, const std::string& name, std::string_view prefix,
                                   const Options& own, std::function<void(const OneOff&, const Parsed&)> run);

// play.cpp
void new_command(Invocation& call, Usage& usage);
void trigger_command(Invocation& call, Usage& usage);
Usage game_action_usage(Invocation& call, const Form& form);
/// Makes a request of the saved game, asks whatever it needs to know, and prints what happened.
void play_and_print(Invocation& call, const Parsed& parsed, const Request& request);
/// With offers spelt as commands of the saved game.
View view_in_game(const Parsed& parsed, Invocation& call);
/// The options of every command on a saved game.
Options game_options();

/// That pack, with the files that the rest of the line includes. It is wanted before the line can be parsed, since
/// their options are among its own.
Makeup makeup_on_line(Invocation& call, const std::string& name, bool reads_tables = false);
/// The pack's setup options, and the files that --units names.
Setup setup_from(const Parsed& parsed, const Pack& pack, Invocation& call);
std::optional<UnitList> units_from(const Parsed& parsed, Invocation& call);
/// Tells the referee what was passed over in them, for a command that starts no game.
void tell_remarks(const std::optional<UnitList>& units, Invocation& call);
Act act_from(const Action& action, const Parsed& parsed);

// own_commands.cpp
/// For any of `own_actions`, which `usage` names.
void own_command(Invocation& call, Usage& usage);
void unit_command(Invocation& call, Usage& usage);
/// "TABLE [N]".
std::string arguments_of(const OwnAction& own);

// session.cpp
void play_command(Invocation& call, Usage& usage);

// serve.cpp
void serve_command(Invocation& call, Usage& usage);

// read_game.cpp
void units_command(Invocation& call, Usage& usage);
void status_command(Invocation& call, Usage& usage);
void log_command(Invocation& call, Usage& usage);

// browse.cpp
void list_command(Invocation& call, Usage& usage);
void show_command(Invocation& call, Usage& usage);
void import_command(Invocation& call, Usage& usage);

// export.cpp
void export_command(Invocation& call, Usage& usage);

// check.cpp
void check_command(Invocation& call, Usage& usage);
void repair_command(Invocation& call, Usage& usage);

// games.cpp
void games_command(Invocation& call, Usage& usage);
void resume_command(Invocation& call, Usage& usage);

// completions.cpp
void completions_command(Invocation& call, Usage& usage);
/// What may come after the words of that line. Nothing if they make no sense yet.
Words candidates(Invocation call, const std::string& start);

}  // namespace murphy
