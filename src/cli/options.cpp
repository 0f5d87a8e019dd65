#include "murphy/cli/options.hpp"

#include <algorithm>
#include <array>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

struct Builtin {
  std::string_view name;
  std::string_view placeholder;
  std::string_view help;
  std::string_view choices = {};
  char letter = 0;
  bool repeats = false;
};

constexpr auto builtins = std::to_array<Builtin>({
    {"seed", "N", "Repeat a run: the same seed gives the same dice"},
    {"dice", "FACES", "Use dice thrown on the table, as in 3,3,6 or total:7; or 'ask' for each", "ask", 0, true},
    {"card", "CARDS", "Use cards drawn at the table, as in 9C,AS; or 'ask' for each", "ask", 0, true},
    {"count", "N", "Do N independent runs; N may be dice, such as 1d3", "", 'n'},
    {"without", "TAG,...", "Roll again on rows with these tags or outcomes", "", 0, true},
    {"players", "", "Show only what the players may see"},
    {"as", "SIDE", "Show only what this side may see"},
    {"format", "F", "text, plain, markdown, json, csv or html", "text plain markdown json csv html", 'f'},
    {"output", "FILE", "Save the output in this file, as UTF-8", "", 'o'},
    {"color", "WHEN", "auto, always or never", "auto always never"},
    {"packs", "DIR", "Look for packs in this folder first", "", 0, true},
    {"game", "FILE", "The saved game (default: $MURPHY_GAME, or murphy-game.jsonl)"},
    {"mod", "N", "Add N to the table's dice"},
    {"using", "DICE", "Roll these dice instead of the table's own"},
    {"column", "NAME", "Use this column: its heading, a ratio such as 14:5, or a number"},
    {"columns", "LIST", "Say what each column of the file is: rolls, weight, result, secret, skip or an event column"},
    {"shift", "N", "Move N columns to the right of that one"},
    {"row", "ROW", "Look up this total or row, with no dice"},
    {"expand", "WHAT", "In a row's text, roll 'none', what is 'marked', or 'all' dice and links", "none marked all"},
    {"unique", "N", "Roll N different rows"},
    {"overlap", "RULE", "Where rows overlap, take the 'first' or 'all'", "first all"},
    {"gap", "RULE", "Where no row covers the roll, 'reroll', or take the nearest row 'down' or 'up'", "reroll down up"},
    {"from", "KIND", "What the file is: markdown, csv, tsv, text, xlsx, ods, docx, html, foundry or json",
     "markdown csv tsv text xlsx ods docx html foundry json"},
    {"label", "TEXT", "Say what the roll is for"},
    {"sort", "", "List the dice in rising order"},
    {"tally", "", "Say how many dice show each face"},
    {"of", "NAME", "The chances of each value that the events give for NAME"},
    {"each", "FILE", "Roll each line of a file, or of standard input for -"},
    {"log", "", "Record the roll in the saved game"},
    {"no-log", "", "Do not record it, even at the prompt"},
    {"secret", "", "With --log, keep the result from the players"},
    {"to", "SIDE", "With --log, tell only this side"},
    {"trials", "N", "Estimate from N runs, with 95% intervals"},
    {"replace", "", "Start this game in place of the one that is there, which is kept"},
    {"each-turn", "TABLE", "Roll this table every turn", "", 0, true},
    {"include", "FILE", "Play this pack or file of tables along with it, or these house rules", "", 0, true},
    {"for", "WHOM", "A side or a unit, or a target such as \"each side\" or \"d3 vehicles\""},
    {"times", "N", "The chance of each outcome at least once in N plays, such as a game's turns"},
    {"turns", "N", "How many turns the game is to last"},
    {"units", "FILE", "Name the units, from a file with the columns Side, Name and Kind; or SIDE=FILE for an army list",
     "", 0, true},
    {"picks", "WHO", "Units are picked by the 'players', or at 'random'", "players random"},
    {"last", "", "Only the last command, or with a number the last N"},
    {"lost", "", "List the units that are out of play"},
    {"follow", "", "Go on to print each new command as it is saved"},
    {"public", "", "Let the players see it too"},
    {"help", "", "Show this help", "", 'h'},
    {"version", "", "Show the version"},
    {"command", "", "Take the next word as one of Murphy's commands, even if a pack has that name"},
});

Option option_from(const Builtin& builtin) {
  Option option{std::string(builtin.name), std::string(builtin.placeholder),
                std::string(builtin.help), builtin.letter,
                builtin.repeats,           {}};
  if (builtin.choices.empty()) return option;
  for (const auto choice : split(builtin.choices, ' ')) option.choices.emplace_back(choice);
  return option;
}

}  // namespace

Options options_named(std::initializer_list<std::string_view> names) {
  Options options;
  options.reserve(names.size());
  for (const auto name : names) options.push_back(option_from(*std::ranges::find(builtins, name, &Builtin::name)));
  return options;
}

Options every_option() {
  Options options;
  std::ranges::transform(builtins, std::back_inserter(options), option_from);
  return options;
}

Options operator+(Options some, const Options& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

std::string Option::spelling() const {
  return phrase("--{}{}", shadowed ? own_prefix : "", name);
}

}  // namespace murphy
