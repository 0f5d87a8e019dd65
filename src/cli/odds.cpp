#include "murphy/app/odds.hpp"

#include "murphy/app/doubts.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/prompter.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/render/odds.hpp"

namespace murphy {
namespace {

Options odds_options() {
  return options_named({"trials", "seed", "without", "format", "color", "packs"});
}

void print_odds(Invocation& call, const Parsed& parsed, OddsOf::What what, std::string_view title) {
  const View view = view_from(parsed, call);
  const OddsOf request{std::move(what), number_in(parsed.options, "trials", {1, limits::count}), seed_from(parsed),
                       text_in(parsed.options, "of"),
                       number_in(parsed.options, "times", {1, limits::plays}).value_or(1)};
  OddsReply reply;
  {
    ProgressLine progress(request.trials ? "Trials run" : "Budget for exact odds used");
    reply = work_out(request, call.library(), progress.callback());
  }
  const std::string heading = request.times > 1 ? phrase("{}, {} times", title, request.times) : std::string(title);
  if (reply.warning) warn(*reply.warning, call);
  print(odds_text(reply.odds, reply.subject.empty() ? heading : phrase("{}: {}", heading, reply.subject),
                  request.trials ? std::optional(request.seed) : std::nullopt, view.format, view.style));
}

Usage odds_in_game(Invocation& call, const Action& action) {
  Usage usage = action_usage({&action, fields_of(call.game_pack(), action.arguments)}, "odds");
  usage.groups.push_back({"General", options_named({"of", "times", "picks", "game"}) + odds_options()});
  usage.run = [&call, &action](const Parsed& parsed) {
    const Act act = act_from(action, parsed);
    print_odds(call, parsed, call.game().situation(act), trim(phrase("{} {}", act.action, join(parsed.words, " "))));
  };
  return usage;
}

Usage odds_of_draw(Invocation& call) {
  Usage usage{"odds draw", "TABLE", "The chances of the next draw from a table of the saved game.", {1, 1}};
  usage.groups = {{"Options", options_named({"game", "format", "color"})}};
  usage.run = [&call](const Parsed& parsed) {
    const View view = view_from(parsed, call);
    print(odds_text(call.game().odds_of_draw(parsed.words[0]), "draw " + parsed.words[0], std::nullopt, view.format,
                    view.style));
  };
  return usage;
}

/// The usage of `odds PACK ACTION` or `odds ACTION`, if that is what the line says.
std::optional<Usage> odds_of_action(Invocation& call) {
  const Options known = every_option();
  const CommandLine whole_line = call.line;
  const auto name = call.line.take_word(known);
  const bool completes = call.purpose == Invocation::Purpose::complete;
  if (name && !reads_as_dice(*name) && *name != "-" && call.library().has(*name) &&
      (completes || call.line.peek_word(known))) {
    const auto run = [&call](const OneOff& request, const Parsed& parsed) {
      print_odds(call, parsed, request,
                 trim(phrase("{} {} {}", request.makeup.name(), request.act.action, join(parsed.words, " "))));
      const OpenGame* game = is_terminal(Stream::error) ? call.game_at_hand() : nullptr;
      if (game != nullptr && same_name(game->pack().name, call.pack(request.makeup.name()).name))
        hint(phrase("These are the odds in a new game. For the saved game here, type: murphy odds {}",
                    request.act.action),
             call);
    };
    if (auto usage =
            one_off_usage(call, *name, "odds " + *name, options_named({"of", "times", "picks"}) + odds_options(), run))
      return usage;
    if (completes) return pack_usage(call, *name);
  }
  const bool is_bare = name && is_bare_name(*name, call);
  const bool may_be_action = is_bare && call.game_at_hand() != nullptr;
  if (const Words packs = is_bare && !may_be_action && !completes ? builtins_with_action(*name) : Words();
      !packs.empty())
    fail_openly(Blame::command, "there is no saved game here, so name the pack too: murphy odds {} {}", packs.front(),
                *name);
  if (const Action* action = may_be_action ? find_action(call.game_pack().actions, *name) : nullptr)
    return odds_in_game(call, *action);
  static const Action turn{"turn", "The next turn."};
  if (may_be_action && same_name(*name, "turn")) return odds_in_game(call, turn);
  if (may_be_action && same_name(*name, "draw") && call.line.peek_word(known)) return odds_of_draw(call);
  call.line = whole_line;
  return std::nullopt;
}

/// In a saved game, a name that stands for nothing is more likely a slip for an action or a table than for dice.
void check_name_in_game(const std::string& name, Invocation& call) {
  if (!is_bare_name(name, call) || call.game_at_hand() == nullptr || call.library().is_table_of_game(name)) return;
  Words known;
  for (const Action& action : call.game_pack().actions) known.push_back(action.name);
  for (const Table& table : call.game_pack().own_tables()) {
    if (call.game_pack().action(table.name) == nullptr) known.push_back(table.name);
  }
  if (nearest_name(name, known) || !nearest_name(name, call.library().names()))
    fail(Blame::command, "{}", unknown_name("action or table", name, known));
}

}  // namespace

void odds_command(Invocation& call, Usage& usage) {
  if (auto of_action = odds_of_action(call)) {
    usage = std::move(*of_action);
    return;
  }
  usage.words = one_or_more;
  usage.groups = {{"Options", odds_options() + options_named({"game"})},
                  {"For a table", table_options() + options_named({"include"})},
                  {"For an action", options_named({"of", "times"})}};
  usage.examples = {"murphy odds 4d6kh3", "murphy odds notes.md:weather --mod +1", "murphy odds snafu pregame 2"};
  usage.suggest = [&call](std::size_t, const std::string& start) { return sources_starting(start, call); };
  usage.run = [&call](const Parsed& parsed) {
    if (parsed.has("of"))
      fail_openly(Blame::command, "--of is for an action, as in: murphy odds PACK ACTION --of NAME");
    const Words words = join_dice(parsed.words, call);
    allow_tables_of_game(words, call);
    check_name_in_game(words.front(), call);
    Usage{.command = "odds", .arguments = "WHAT", .words = {1, 1}}.check_words(words);
    RollOf roll = roll_of(words, parsed.options);
    if (parsed.has("include")) roll.includes = parsed.options.at("include");
    for (const Diagnostic& doubt : doubts_about(roll, call.library())) warn(doubt, call);
    print_odds(call, parsed, roll, words.front());
  };
}

}  // namespace murphy
