// What the first word of a line means.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/run_printer.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/import/builtin.hpp"
#include "murphy/pack/reserved.hpp"

namespace murphy {
namespace {

enum class Job : std::uint8_t { rolling, playing, units, mending, rules, games, tables, shell };
constexpr auto job_headings =
    std::to_array<std::string_view>({"Roll", "Play a saved game", "Named units", "Look back, or take back",
                                     "Change a game's rules", "Other games", "Packs and table files", "Your shell"});

struct Command {
  std::string_view name;
  Job job;
  // One of `own_actions` needs no more here.
  std::string_view arguments = {};
  std::string_view summary = {};
  void (*describe)(Invocation& call, Usage& usage) = own_command;
};

constexpr auto commands = std::to_array<Command>({
    {"roll", Job::rolling, "WHAT...",
     "Roll dice, or a table from a pack or from a note, spreadsheet, text or Foundry file.", roll_command},
    {"odds", Job::rolling, "WHAT",
     "The exact chances of dice or a table; or, with ACTION or PACK ACTION, the chance that each outcome happens at "
     "least once.",
     odds_command},
    {"new", Job::playing, "PACK|FILE", "Start a saved game, of a pack or of your own tables.", new_command},
    {"status", Job::mending, "",
     "Show how the saved game stands, and each effect in force under the name that 'end' takes.", status_command},
    {"log", Job::mending, "[--last [N]]",
     "Show what has happened in the saved game. With -f markdown, it is a battle report.", log_command},
    {"undo", Job::mending},
    {"redo", Job::mending},
    {"reroll", Job::mending},
    {"note", Job::playing},
    {"trigger", Job::playing, "HAPPENING",
     "Say that something has happened in the saved game, and see what it sets off.", trigger_command},
    {"end", Job::playing},
    {"list", Job::tables, "[PACK]", "List the packs, or the actions and tables of one pack or table file.",
     list_command},
    {"show", Job::tables, "[PACK[:TABLE]]", "Read the rules, tables and rulings of a pack, or of your game.",
     show_command},
    {"check", Job::tables, "FILE|PACK...", "Find every fault in packs, table files and saved games.", check_command},
    {"import", Job::tables, "FILE", "Print a table file as a JSON pack, to go on editing.", import_command},
    {"export", Job::tables, "PACK[:TABLE]",
     "Print a table as CSV, to edit and include as a house rule; or all the tables of a pack.", export_command},
    {"completions", Job::shell, "SHELL",
     "Print the script that completes commands, packs, actions and tables in bash, zsh or fish.", completions_command},
    {"repair", Job::games, "", "Go on with a damaged saved game from its last sound record.", repair_command},
    {"games", Job::games, "", "List the earlier games that were replaced here, newest first.", games_command},
    {"resume", Job::games, "N",
     "Go back to an earlier game, by its number in that list. The present one is kept in turn.", resume_command},
    {"turn", Job::playing},
    {"effect", Job::playing},
    {"draw", Job::playing},
    {"reshuffle", Job::playing},
    {"include", Job::rules},
    {"when", Job::rules},
    {"reload", Job::rules},
    {"units", Job::units, "[SIDE|NAME]", "List the named units in play, with their fields and the effects on them.",
     units_command},
    {"unit", Job::units, "add|lose|return|set|change|hide ...",
     "Add named units, take them out of play or bring them back, change their fields, or hide them.", unit_command},
    {"reveal", Job::units},
    {"pick", Job::playing},
    {"play", Job::playing, "", "Play the saved game at a prompt, or start one there.", play_command},
    {"serve", Job::playing, "",
     "Play the saved game from a phone or a browser, with live pages for the players and for each side.",
     serve_command},
});

const Command* find_command(std::string_view name) {
  const auto* found =
      std::ranges::find_if(commands, [&](const Command& command) { return same_name(command.name, name); });
  return found != commands.end() ? found : nullptr;
}

Usage usage_of(const Command& command, Invocation& call) {
  Usage usage{std::string(command.name), std::string(command.arguments), std::string(command.summary)};
  command.describe(call, usage);
  return usage;
}

bool is_game_action(std::string_view name, Invocation& call) {
  const OpenGame* game = call.game_at_hand();
  return game != nullptr && find_action(game->pack().actions, name) != nullptr;
}

/// A command that is newer than pack format 1 gives way to the saved game's action, or to a pack, of the same name.
bool is_taken(std::string_view name, Invocation& call) {
  return !is_reserved_command(name) && (is_game_action(name, call) || call.library().has_pack_file(std::string(name)));
}

std::string as_typed_here(const Command& command, Invocation& call) {
  return phrase("{}{}", is_taken(command.name, call) ? "--command " : "", command.name);
}

/// The game's own turn is listed with its actions.
std::vector<const Command*> commands_for(std::size_t job, Invocation& call) {
  std::vector<const Command*> found;
  for (const Command& command : commands) {
    if (command.job == static_cast<Job>(job) && (command.name != "turn" || !is_game_action("turn", call)))
      found.push_back(&command);
  }
  return found;
}

Sheet::Row help_row(const Command& command, Invocation& call) {
  const OwnAction* own = command.summary.empty() ? find_own_action(command.name) : nullptr;
  if (own == nullptr)
    return {{phrase("{} {}", as_typed_here(command, call), command.arguments), std::string(command.summary)}};
  const std::string& help = own->action.help;
  return {{phrase("{} {}", as_typed_here(command, call), arguments_of(*own)),
           as_sentence(help.substr(0, help.find(". ")))}};
}

/// Only names, so that it fits one screen.
Sheet prompt_page(Invocation& call) {
  Sheet::Grid grid;
  if (call.game_at_hand() != nullptr && !call.game_pack().actions.empty())
    grid.rows.push_back({{"This game's actions", join(names_of(call.game_pack().actions), ", ")}});
  for (std::size_t job = 0; job < static_cast<std::size_t>(Job::shell); ++job) {
    Words names;
    for (const Command* command : commands_for(job, call)) {
      if (command->name != "play") names.push_back(as_typed_here(*command, call));
    }
    grid.rows.push_back({{std::string(job_headings.at(job)), join(names, ", ")}});
  }
  return {
      "",
      {grid, Sheet::Paragraph{"Enter plays the usual next step, Tab completes a word, and 'quit' leaves. The game is "
                              "saved as it goes. For more on any of these, type it with --help."}}};
}

Sheet start_page(Invocation& call, bool in_full) {
  if (call.dialogue() != nullptr) return prompt_page(call);
  Sheet sheet{"Murphy rolls random events for tabletop wargames.", {}};
  const auto add = [&](std::string_view heading, std::vector<Sheet::Row> rows) {
    sheet.blocks.emplace_back(Sheet::Heading{std::string(heading), ""});
    sheet.blocks.emplace_back(Sheet::Grid{{}, std::move(rows)});
  };
  if (call.game_at_hand() != nullptr) {
    std::vector<Sheet::Row> rows;
    for (const Action& action : call.game_pack().actions) rows.push_back({{usage_of(action), action.help}});
    add(phrase("Actions in your saved game of {}", call.game_pack().title), std::move(rows));
  }
  add("Try", {{{"murphy 2d6+1", "Roll dice"}},
              {{"murphy muskets pregame", "Play one action of a pack; nothing is saved"}},
              {{"murphy roll notes.md:loot", "Roll a table from your own notes or spreadsheet"}},
              {{"murphy odds 4d6kh3", "Exact chances of dice, a table or an action"}},
              {{"murphy play", "Choose a pack and play a saved game, with Enter for each turn"}},
              {{"murphy serve --lan", "Do the same from your phone, with a page for the players"}}});
  for (std::size_t job = 0; in_full && job < job_headings.size(); ++job) {
    std::vector<Sheet::Row> rows;
    for (const Command* command : commands_for(job, call)) rows.push_back(help_row(*command, call));
    if (static_cast<Job>(job) == Job::rolling) rows.push_back({{"PACK ACTION", "Play one action, and save nothing."}});
    if (static_cast<Job>(job) == Job::playing)
      rows.insert(rows.begin() + 1, {{"ACTION", "Play one of its pack's actions."}});
    add(job_headings.at(job), std::move(rows));
  }
  sheet.blocks.emplace_back(
      Sheet::Paragraph{phrase("Packs: {}.\n{}", listed(call.pack_names()),
                              in_full ? "Every command, pack and action has its own --help; --version shows the "
                                        "version.\nThe manual starts at docs/first-evening.md, beside the README."
                                      : "For every command: murphy --help")});
  return sheet;
}

Words first_words(Invocation& call) {
  Words words = names_of(commands);
  for (const Words& more :
       {call.pack_names(), call.game_at_hand() != nullptr ? names_of(call.game_pack().actions) : Words()})
    std::ranges::copy_if(more, std::back_inserter(words),
                         [](const auto& word) { return find_command(word) == nullptr; });
  return words;
}

/// For a line with no word on it. Its help is the start page, which `run` prints.
Usage bare_usage(Invocation& call) {
  Usage usage{"murphy"};
  const bool in_full = call.purpose == Invocation::Purpose::help;
  if (in_full) call.purpose = Invocation::Purpose::run;
  const bool completes = call.purpose == Invocation::Purpose::complete;
  usage.groups = {
      {"", completes ? run_options() : options_named({"help", "version", "packs", "game", "color", "players", "as"})}};
  usage.suggest = [&call](std::size_t, const std::string&) { return first_words(call); };
  usage.run = [&call, in_full](const Parsed& parsed) {
    parsed.has("version") ? print("murphy " MURPHY_VERSION "\n") : print_help(start_page(call, in_full), call);
  };
  return usage;
}

/// An option that is not Murphy's own may or may not take a value, so what follows it cannot be read.
void check_leading_options(std::span<const CommandLine::Token> leading, const Options& known) {
  for (const auto& [word, is_option, holds_value] : leading) {
    if (!is_option || find_option(known, word) != nullptr) continue;
    const auto nearest = nearest_name(word.substr(2), names_of(known));
    fail_openly(Blame::command, "unknown option '{}'; {}", shortened(word),
                nearest ? phrase("did you mean '--{}'?", *nearest) : "a pack's own options go after its name");
  }
}

[[noreturn]] void refuse_first_word(const std::string& word, Invocation& call) {
  const std::string path = call.game_path();
  // Opening the game says what is wrong with it, if anything is.
  const Pack* pack = path_exists(path) || call.names_game() ? &call.game().pack() : nullptr;
  const Words packs = pack != nullptr ? Words() : builtins_with_action(word);
  if (!packs.empty()) {
    fail(Blame::file, openly({.message = phrase("there is no saved game at {} to play '{}' in", path, word),
                              .remedy = Remedy::start_game,
                              .subject = listed(packs, "or")}));
  }
  if (pack != nullptr && !call.for_players() && find_action(pack->happenings, word) != nullptr) {
    fail(Blame::command, "'{0}' is a happening; did you mean 'trigger {0}'?", word);
  }
  if (pack != nullptr && same_name(word, "report"))
    fail_openly(Blame::command, "unknown command 'report'; 'log' gives the battle report");
  if (pack != nullptr && find_own_action("unit " + word) != nullptr)
    fail_openly(Blame::command, "unknown command '{0}'; did you mean 'unit {0}'?", word);
  fail_openly(Blame::command, "{}",
              unknown_name(pack != nullptr ? "action, command or pack" : "command or pack", word, first_words(call)));
}

}  // namespace

Usage route(Invocation& call) {
  const Options leading =
      !call.line.tokens().empty() && call.line.tokens().front().is_option ? every_option() : Options();
  check_leading_options(call.line.before_word(leading), leading);
  const bool forced = call.line.take_flag("--command", leading);
  const auto word = call.line.peek_word(leading);
  if (!word) return bare_usage(call);
  const Command* command = find_command(*word);
  if (forced && command == nullptr)
    fail_openly(Blame::command, "{}", unknown_name("command", *word, names_of(commands)));
  if (command == nullptr && reads_as_dice(*word)) return usage_of(commands.front(), call);
  if (command != nullptr && (forced || !is_taken(*word, call))) {
    call.line.take_word(leading);
    return usage_of(*command, call);
  }
  if (is_game_action(*word, call)) {
    call.line.take_word(leading);
    const Forms forms = call.game_forms();
    return game_action_usage(call, *std::ranges::find_if(forms.actions, [&](const Form& form) {
                               return same_name(form.action->name, *word);
                             }));
  }
  const bool is_source = call.library().names_source(*word);
  if (is_source && *word != "-" && (call.library().has(*word) || !contains(*word, ":"))) {
    call.line.take_word(leading);
    return pack_usage(call, *word);
  }
  if (is_source || starts_like_dice(*word)) return usage_of(commands.front(), call);
  if (!same_name(*word, "help")) refuse_first_word(*word, call);
  call.line.take_word(leading);
  if (call.purpose == Invocation::Purpose::run) call.purpose = Invocation::Purpose::help;
  return route(call);
}

Words builtins_with_action(std::string_view name) {
  Words packs = builtin_names();
  std::erase_if(packs, [&](const std::string& pack) {
    return find_action(load_pack(builtin_source(pack).value_or(Source())).actions, name) == nullptr;
  });
  return packs;
}

std::string spelling_of_command(std::string_view name, Invocation& call) {
  return phrase("murphy {}{}", is_taken(name, call) ? "--command " : "", name);
}

}  // namespace murphy
