// The commands that change a saved game. `murphy play` itself is in session.cpp.
#include "murphy/app/actions.hpp"
#include "murphy/app/doubts.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/prompter.hpp"
#include "murphy/render/standing.hpp"

namespace murphy {
namespace {

Options play_options() {
  return options_named({"dice", "card", "without"}) + game_options();
}

using Sender = std::function<Reply(const Answers&, std::optional<Revision>)>;

/// Sends a request until it has all its answers. The game is not locked while a person is being asked.
Saved send_with_answers(const Sender& send, const Parsed& parsed, const Viewer& reader, Prompter& prompter) {
  Answers answers{typed_from(parsed), {}, reader};
  for (std::optional<Revision> expected;;) {
    Reply reply = send(answers, expected);
    if (auto* saved = std::get_if<Saved>(&reply)) return std::move(*saved);
    const auto* needs = std::get_if<NeedsAnswer>(&reply);
    if (needs == nullptr)
      fail(Blame::file,
           "another command changed the game while this one waited for you, so nothing was saved. Type it again");
    expected = needs->revision;
    answers.replies.push_back(prompter.ask(needs->question, needs->so_far));
    for (auto& waiting : prompter.replies_waiting()) answers.replies.push_back(std::move(waiting));
  }
}

void send_and_print(Invocation& call, const Parsed& parsed, const std::function<std::int64_t()>& seed,
                    const Sender& send) {
  const View view = view_in_game(parsed, call);
  Prompter prompter(call, view);
  const Saved saved = send_with_answers(send, parsed, view.viewer, prompter);
  if (saved.warning) warn(*saved.warning, call);
  try {
    Printer printer(view, saved.entry.command, {1, seed_shown(view, seed(), saved.revision == 1), saved.entry.turn},
                    print);
    const std::vector<Event> events = saved.entry.told_to(view.viewer);
    const auto preamble = static_cast<std::size_t>(
        std::ranges::count_if(std::span(saved.entry.events).first(saved.preamble),
                              [&](const Event& event) { return event.audience().includes(view.viewer); }));
    printer.write(std::span(events).first(preamble));
    printer.write(prompter.untold(std::span(events).subspan(preamble)));
    if (view.format == Format::text) printer.write(cues_in_words(saved.cues));
    printer.finish();
  } catch (const Error& error) {
    fail_openly(Blame::file, "{}. The command was saved all the same: see it with murphy log --last", error.what());
  }
}

void start(Invocation& call, const Parsed& parsed, const std::string& name, const Pack& pack) {
  const NewGame request = new_game_of(name, setup_from(parsed, pack, call), parsed.options, seed_from(parsed));
  const std::string path = call.game_path();
  for (const Makeup::File& file : request.makeup.files) {
    for (const Diagnostic& doubt : doubts_about(call.library().select(file.name).pack)) warn(doubt, call);
  }
  send_and_print(
      call, parsed, [&] { return request.seed; },
      [&](const Answers& answers, std::optional<Revision>) {
        return start_game(request, path, answers, call.library());
      });
  hint(phrase("Saved in {}. Play with: {}{}", path, call.has_person() ? "" : "murphy ",
              std::ranges::all_of(pack.actions, [](const Action& action) { return action.name == "turn"; })
                  ? "turn | roll TABLE --log | draw TABLE | effect TEXT"
                  : join(names_of(pack.actions), " | ")),
       call);
}

/// "she-fires" may be typed as two words, or as "fires" if no other happening ends so.
std::string whole_happening(std::string name, const Words& names, CommandLine& line) {
  const auto is_it = [&](const std::string& each) { return same_name(each, name); };
  const auto goes_on = [&](const std::string& each) { return name_key(each).starts_with(name_key(name) + "-"); };
  // A happening's name leaves out the first word of "until the guns arrive".
  if (is_among(lower(name), {"the", "a", "an"}) && std::ranges::none_of(names, is_it) &&
      std::ranges::none_of(names, goes_on))
    name = line.take_word(every_option()).value_or(name);
  while (std::ranges::none_of(names, is_it) && std::ranges::any_of(names, goes_on)) {
    const auto more = line.take_word(every_option());
    if (!more) break;
    name += "-" + *more;
  }
  const auto ends_so = [&](const std::string& each) { return name_key(each).ends_with("-" + name_key(name)); };
  const bool is_short = std::ranges::none_of(names, is_it) && std::ranges::count_if(names, ends_so) == 1;
  return is_short ? *std::ranges::find_if(names, ends_so) : name_typed(name, names).value_or(name);
}

Options options_for_reading() {
  Options options;
  for (const std::string_view name : reading_options) {
    if (name != "corrections") options = options + options_named({name});
  }
  return options;
}

}  // namespace

View view_in_game(const Parsed& parsed, Invocation& call) {
  View view = view_from(parsed, call);
  view.spell = [&call](const Offer& offer) { return call.spelling_of(offer, call.game().pack()); };
  return view;
}

Options game_options() {
  return options_named({"players", "as", "format", "color", "game", "packs"});
}

Setup setup_from(const Parsed& parsed, const Pack& pack, Invocation& call) {
  return {given_to(pack.setup, parsed), units_from(parsed, call),
          number_in(parsed.options, "turns", {1, limits::argument})};
}

std::optional<UnitList> units_from(const Parsed& parsed, Invocation& call) {
  return parsed.has("units") ? std::optional(call.library().units(parsed.options.at("units"))) : std::nullopt;
}

void tell_remarks(const std::optional<UnitList>& units, Invocation& call) {
  if (units && !units->remarks.empty()) warn({.message = join(units->remarks, " "), .severity = Severity::note}, call);
}

Makeup makeup_on_line(Invocation& call, const std::string& name, bool reads_tables) {
  Options options = options_named({"include"});
  if (reads_tables) options = options + options_for_reading();
  const bool is_given = !call.line.given(options).empty();
  if (!is_given) return makeup_of({name});
  call.library().read_as(read_options_in(call.line.given(options)));
  const Pack& first = call.library().select(name).pack;
  Words taken = names_of(first.setup);
  for (const Action& action : reads_tables ? std::span<const Action>() : first.actions)
    std::ranges::move(names_of(action.arguments), std::back_inserter(taken));
  for (Option& option : options) option.shadowed = std::ranges::count(taken, option.name) > 0;
  Given given = call.line.given(options);
  std::erase_if(given, [](const auto& option) { return option.second.empty(); });
  return makeup_of({name}, given);
}

Act act_from(const Action& action, const Parsed& parsed) {
  return {action.name, given_to(action.arguments, parsed), list_in(parsed.options, "without"),
          picks_in(parsed.options)};
}

void play_and_print(Invocation& call, const Parsed& parsed, const Request& request) {
  const bool is_watched = std::holds_alternative<Move>(request) && view_from(parsed, call).format == Format::text;
  const Words edited = is_watched ? call.game().edited_files() : Words();
  send_and_print(
      call, parsed, [&] { return call.game().seed(); },
      [&](const Answers& answers, std::optional<Revision> expected) {
        return call.game().play(request, answers, call.library(), expected);
      });
  for (const std::string& file : edited) {
    warn({.message = phrase("{} has been saved again, but the game goes by its own copy", file),
          .severity = Severity::note,
          .remedy = Remedy::reload},
         call);
  }
}

Usage game_action_usage(Invocation& call, const Form& form) {
  Usage usage = action_usage(form, "");
  usage.groups.push_back({"General", options_named({"picks"}) + play_options()});
  usage.run = [&call, action = form.action](const Parsed& parsed) {
    play_and_print(call, parsed, Move(act_from(*action, parsed)));
  };
  return usage;
}

void new_command(Invocation& call, Usage& usage) {
  usage.groups = {{"Options", options_named({"units", "picks", "turns", "seed", "replace", "include", "each-turn"}) +
                                  play_options()},
                  {"For a table file", options_for_reading()}};
  const auto name = call.line.take_word(every_option());
  if (!name) {
    usage.summary += " Then type its actions by their bare names. 'murphy new PACK --help' shows a pack's setup.";
    usage.examples = {"murphy new snafu --sides Germany,Soviet",
                      "murphy new vietnam --squads A=10,B=9 --game patrol.jsonl"};
    usage.suggest = [&call](std::size_t, const std::string&) { return call.pack_names(); };
    usage.run = [&call](const Parsed&) {
      fail_openly(Blame::command, "name a pack: murphy new {}", listed(call.pack_names(), "or"));
    };
    return;
  }
  const Pack& pack = call.pack(makeup_on_line(call, *name, true));
  usage.command = "new " + *name;
  usage.arguments = "[--units FILE]";
  usage.summary = pack.help;
  usage.groups.insert(usage.groups.begin(), {"Setup", options_of(fields_of(pack, pack.setup))});
  usage.run = [&call, &pack, name](const Parsed& parsed) { start(call, parsed, *name, pack); };
}

void trigger_command(Invocation& call, Usage& usage) {
  usage.groups = {{"Options", options_named({"for"}) + play_options()}};
  usage.examples = {"murphy trigger grenade", "murphy trigger rallied --for Rifles"};
  if (call.purpose != Invocation::Purpose::run && call.game_at_hand() == nullptr) return;
  const std::vector<Form> happenings = call.game_forms().happenings;
  const Words names = names_of(call.game_pack().happenings);
  auto name = call.take_word_or_ask({"happening", "HAPPENING", "", 0, false, call.for_players() ? Words() : names});
  if (name) name = whole_happening(*name, names, call.line);
  const auto form =
      std::ranges::find_if(happenings, [&](const Form& each) { return name && same_name(each.action->name, *name); });
  if (form != happenings.end()) {
    usage = action_usage(*form, "trigger");
    usage.groups.push_back({"General", options_named({"for"}) + play_options()});
    usage.run = [&call, happening = form->action](const Parsed& parsed) {
      play_and_print(call, parsed,
                     Move(Trigger{happening->name, given_to(happening->arguments, parsed),
                                  list_in(parsed.options, "without"), text_in(parsed.options, "for").value_or("")}));
    };
    return;
  }
  if (call.purpose == Invocation::Purpose::run) {
    const std::string how = "say what has happened: murphy trigger ";
    if (!name)
      fail(Blame::command,
           {.message = how + (names.empty() ? "HAPPENING" : listed(names, "or")), .for_players = how + "HAPPENING"});
    action_called(call.game_pack().happenings, *name, "happening");
  }
  for (const Form& each : happenings) usage.positionals.push_back({"", usage_of(*each.action), each.action->help});
  usage.suggest = [names, name](std::size_t, const std::string&) { return name ? Words() : names; };
}

}  // namespace murphy
