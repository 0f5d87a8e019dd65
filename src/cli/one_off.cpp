// murphy PACK ACTION
#include "murphy/base/names.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/run_printer.hpp"
#include "murphy/pack/reserved.hpp"
#include "murphy/render/pack_sheets.hpp"

namespace murphy {
namespace {

[[noreturn]] void refuse_action(const Pack& pack, const std::string& name, const std::string& word) {
  const std::string unknown = unknown_name("action", word, names_of(pack.actions));
  if (pack.find_table(word)) {
    fail(Blame::command, {.message = phrase("'{0}' is a table, not an action. Write it as {1}:{0}", word, name),
                          .for_players = unknown});
  }
  if (pack.imported)
    fail(Blame::command, {.message = phrase("{} is a file of tables, and has no action '{}'", pack.source.name, word),
                          .for_players = unknown});
  if (is_reserved_command(word)) fail_openly(Blame::command, "'{0}' is a command, and comes first: murphy {0}", word);
  fail_openly(Blame::command, "{}", unknown);
}

Words examples_for(const Pack& pack, const std::string& name) {
  Words examples;
  for (const Action& action : pack.actions) {
    if (!action.example.empty() && !action.needs_game)
      examples.push_back(phrase("murphy {} {} {}", name, action.name, action.example));
  }
  if (!pack.actions.empty()) examples.push_back(phrase("murphy {} {} --help", name, pack.actions.front().name));
  const auto tables = pack.named_tables();
  const auto table = std::ranges::find_if(tables, [](const Table& each) { return !each.name.empty(); });
  if (table != tables.end()) examples.push_back(phrase("murphy roll {}:{}", name, table->name));
  if (!pack.actions.empty()) examples.push_back("murphy new " + name);
  return examples;
}

void play_once(Invocation& call, const OneOff& request, const Parsed& parsed) {
  const Pack& pack = call.pack(request.makeup);
  RunPrinter runs(
      call, parsed, phrase("{}: {} {}", pack.title, request.act.action, join(parsed.words, " ")), false,
      [&](const Offer& offer) { return call.spelling_of(offer, pack, request.makeup.name()); }, pack.title);
  Batch batch(request, call.library(), runs.luck(), runs.detail());
  runs.print(batch, true);
  const OpenGame* game = is_terminal(Stream::error) ? call.game_at_hand() : nullptr;
  if (game != nullptr && same_name(game->pack().name, pack.name)) {
    hint(phrase("This was not saved. To play it in the saved game here, type: murphy {}", request.act.action), call);
  }
}

}  // namespace

std::optional<Usage> one_off_usage(Invocation& call, const std::string& name, std::string_view prefix,
                                   const Options& own, std::function<void(const OneOff&, const Parsed&)> run) {
  const Makeup makeup = makeup_on_line(call, name);
  const Pack& pack = call.pack(makeup);
  const bool is_for_odds = prefix != name;
  const Options setup = options_of(fields_of(pack, pack.setup));
  const auto word = call.line.take_word(setup + every_option());
  if (!word) return std::nullopt;
  const Action* action = pack.action(*word);
  if (action == nullptr) refuse_action(pack, name, *word);
  const Form form{action, fields_of(pack, action->arguments)};
  if (action->needs_game && !is_for_odds && call.purpose != Invocation::Purpose::run)
    return game_action_usage(call, form);
  if (action->needs_game && !is_for_odds) {
    fail_openly(Blame::command,
                "'{0}' is for a saved game, where you type just 'murphy {0}'. To start one: murphy new {1}",
                action->name, name);
  }
  Usage usage = action_usage(form, prefix);
  usage.groups.push_back({"Setup", setup + options_named({"units", "turns", "include"})});
  usage.groups.push_back({"General", own});
  usage.run = [&call, &pack, makeup, action, run = std::move(run)](const Parsed& parsed) {
    const OneOff request{makeup, setup_from(parsed, pack, call), act_from(*action, parsed)};
    tell_remarks(request.setup.units, call);
    run(request, parsed);
  };
  return usage;
}

Usage pack_usage(Invocation& call, const std::string& name) {
  const auto run = [&call](const OneOff& request, const Parsed& parsed) { play_once(call, request, parsed); };
  if (auto usage = one_off_usage(call, name, name, options_named({"picks"}) + run_options(), run))
    return std::move(*usage);

  // With no action, the pack's help is all that there is to give.
  if (call.purpose == Invocation::Purpose::run) {
    const Words actions = names_of(call.pack(name).actions);
    if (!call.line.tokens().empty() && call.line.given(options_named({"packs", "players", "as"})).empty()) {
      if (actions.empty())
        fail_openly(Blame::command, "{0} has no actions. To roll a table of it: murphy roll {0}", name);
      fail_openly(Blame::command, "name an action of {}: {}", name, listed(actions, "or"));
    }
    call.purpose = Invocation::Purpose::help;
  }
  const Pack& pack = call.pack(name);
  Usage usage{name, pack.actions.empty() ? "" : "ACTION"};
  usage.groups = {{"Setup", options_of(fields_of(pack, pack.setup)) + options_named({"units"})}};
  if (call.purpose == Invocation::Purpose::complete) usage.groups.push_back({"", run_options()});
  usage.more = contents_sheet(pack).blocks;
  usage.examples = examples_for(pack, name);
  usage.suggest = [&pack](std::size_t, const std::string&) {
    Words names;
    for (const Action& action : pack.actions) {
      if (!action.needs_game) names.push_back(action.name);
    }
    return names;
  };
  return usage;
}

}  // namespace murphy
