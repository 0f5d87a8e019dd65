// murphy play
#include <algorithm>

#include "murphy/app/calls.hpp"
#include "murphy/app/inspect.hpp"
#include "murphy/base/names.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/dialogue.hpp"

namespace murphy {
namespace {

/// A person's reply for one argument, as words of a command. He may go on with other options after it.
void add_reply(const Option& argument, bool positional, const std::string& reply, Words& line) {
  if (argument.placeholder.empty()) {
    if (is_among(lower(reply), {"y", "yes"})) line.push_back(argument.spelling());
    return;
  }
  Words words = words_in_line(reply);
  const auto end = std::ranges::find_if(words, is_option_word);
  Words values(words.begin(), end);
  // "3 3" and "A=10, B=9" are lists, and "Sgt Hale" is one name.
  const bool is_one_file = argument.placeholder == "FILE" && path_exists(join(values, " "));
  if ((!argument.repeats || is_one_file) && values.size() > 1)
    values = {replaced(join(values, argument.is_list ? "," : " "), ",,", ",")};
  for (std::string& value : values) {
    if (!positional) line.push_back(argument.spelling());
    line.push_back(std::move(value));
  }
  line.insert(line.end(), end, words.end());
}

/// The sides, and any option that is given once for each of them.
bool is_told_by_units(const Option& question, const Pack& pack) {
  if (!pack.units.sides || !question.of_pack) return false;
  const Argument& sides = pack.setup[*pack.units.sides];
  const Argument& own = *std::ranges::find(pack.setup, question.name, &Argument::name);
  const auto* source = !own.parts.empty() && own.parts[0].choices ? own.parts[0].choices->as<Expr::Name>() : nullptr;
  return &own == &sides || (!own.required && source != nullptr && source->name == sides.variable);
}

class Session {
 public:
  Session(Invocation& call, Given inherited)
      : call_(&call), inherited_(std::move(inherited)), dialogue_(call.style_for(Stream::error), !call.for_players()) {}

  /// False if a line from a pipe has failed.
  bool run() {
    if (dialogue_.has_person()) greet();
    for (bool goes_on = true; goes_on;) {
      try {
        goes_on = take_line();
      } catch (const LineEditor::Interrupted&) {
        continue;  // it drops the line or the question, and nothing has been saved
      }
    }
    return !has_failed_ || dialogue_.has_person();
  }

 private:
  Invocation invocation(const Words& words) { return {words, inherited_, &dialogue_}; }

  void say(std::string_view text) const {
    std::string out;
    call_->style_for(Stream::error).paragraph(out, "", Ink::quiet, text);
    write_stream(Stream::error, out);
  }

  void greet() {
    if (path_exists(call_->game_path())) {
      run_words({"status"});
    } else {
      if (!call_->for_players()) run_words({"list"});
      say("There is no game here yet. Type the name of a pack, or of a table file of your own, to start one.");
    }
    say("Tab completes, 'help' lists the commands, and 'quit' or Ctrl-D leaves.");
  }

  bool take_line() {
    Invocation here = invocation({});
    const Words pick = dialogue_.has_person() ? pick_without_choice(here) : Words();
    const auto line = dialogue_.read(
        dialogue_.has_person() ? prompt_for(here, pick) : "",
        [&](const Words& before, const std::string& start) { return candidates(invocation(before), start); });
    if (!line) return false;
    dialogue_.remember(*line);
    if (trim(*line).starts_with('#')) return true;
    Words words = words_in_line(*line);
    if (words.size() > 1 && words.front() == "murphy") words.erase(words.begin());
    // Another program may have started or replaced the game while this one waited.
    Invocation now = invocation({});
    const Pack* pack = now.game_at_hand() != nullptr ? &now.game().pack() : nullptr;
    const bool is_own_word = words.size() == 1 && (pack == nullptr || find_action(pack->actions, words[0]) == nullptr);
    if (is_own_word && is_among(lower(words[0]), {"quit", "exit", "q"})) return false;
    if (is_own_word && is_among(lower(words[0]), {"help", "?"})) words = {"--help"};
    try {
      if (words.empty() && pack != nullptr) words = pick.empty() ? next_step(*pack, now) : pick;
      if (dialogue_.has_person()) words = with_setup(std::move(words), now);
    } catch (const Error& error) {
      report(error, now);
      return true;
    }
    if (!words.empty()) run_words(words);
    return true;
  }

  /// The command that answers it, or nothing.
  static Words pick_without_choice(Invocation& here) try {
    if (here.game_at_hand() == nullptr) return {};
    OpenGame& game = here.game();
    Words line =
        forced_pick((here.for_players() ? PlayersView(game, here.viewer()).standing() : game.standing()).picks);
    if (!line.empty()) line.insert(line.begin(), {"--command", "pick", "--"});
    return line;
  } catch (const Error&) {
    return {};
  }

  static std::string prompt_for(Invocation& here, const Words& pick) try {
    if (here.game_at_hand() == nullptr) return path_exists(here.game_path()) ? "> " : "pack> ";
    const std::int64_t turn = here.game().turn();
    return phrase("{}{} [Enter: {}]> ", here.game().pack().name, turn > 0 ? phrase(", turn {}", turn) : "",
                  pick.empty() ? here.game().pack().next.action : "pick all");
  } catch (const Error&) {
    return "> ";
  }

  Words next_step(const Pack& pack, Invocation& here) {
    Words line = {pack.next.action};
    if (!dialogue_.has_person() || pack.next.ask.empty()) return line;
    for (const Form& form : here.game_forms().actions) {
      for (const Form::Field& field :
           form.action->name == pack.next.action ? form.fields : std::vector<Form::Field>()) {
        if (std::ranges::count(pack.next.ask, field.argument->name) == 0) continue;
        const Option option = options_of({&field, 1}, field.argument->positional).front();
        add_reply(option, field.argument->positional, dialogue_.ask_for(option), line);
      }
    }
    return line;
  }

  /// A pack's name alone where there is no game, or "new" with no more than that, is asked for its setup.
  Words with_setup(Words words, Invocation& here) {
    const bool has_game = path_exists(here.game_path());
    if (!has_game && words.size() == 1 && here.library().has(words[0])) words.insert(words.begin(), "new");
    if (words.empty() || words.size() > 2 || !same_name(words[0], "new") || is_option_word(words.back())) return words;
    if (words.size() == 1)
      add_reply({"pack", "PACK"}, true, dialogue_.ask_for({"pack", "PACK", "", 0, false, here.pack_names()}), words);
    if (words.size() == 1) return {};
    const Pack& pack = here.library().load(words[1]);
    const Option replace{"replace", "", "There is a game here already. Replace it?"};
    if (has_game) add_reply(replace, false, dialogue_.ask_for(replace), words);
    if (has_game && words.size() == 2) return {};
    say("Enter leaves an answer out.");
    Options questions = options_named({"units"}) + options_of(fields_of(pack, pack.setup));
    questions.front().shadowed = std::ranges::count(names_of(pack.setup), "units") > 0;
    if (pack.imported)
      (questions = options_named({"each-turn"}) + questions).front().choices = names_of(pack.own_tables());
    const Options every = questions + options_named({"replace"});
    for (const Option& question : questions) {
      if (std::ranges::count(words, "--units") == 0 || !is_told_by_units(question, pack))
        ask_until_right(question, pack, every, here, words);
    }
    // If the answers do not go together, the up arrow brings them all back to be mended.
    dialogue_.remember(as_one_line(words));
    return words.size() == 2 ? Words{"new", words[1], "--"} : words;
  }

  void ask_until_right(const Option& question, const Pack& pack, const Options& every, Invocation& here, Words& words) {
    for (;;) {
      Words longer = words;
      add_reply(question, false, dialogue_.ask_for(question), longer);
      try {
        const Parsed parsed =
            CommandLine({longer.begin() + 2, longer.end()}).parse(Usage{.groups = {{"", every}}}.options(), "new");
        if (const auto table = text_in(parsed.options, "each-turn")) table_called(pack, *table);
        Setup setup = setup_from(parsed, pack, here);
        ask_for_groups(setup, pack, [](const std::string&) { return true; });  // the true answers come at the start
        set_up(pack, setup);
      } catch (const Error& error) {
        // What is wrong may be only that a later answer is still to come.
        const std::string& option = error.diagnostics().front().option;
        const bool is_early = option != question.name && !option.empty() &&
                              std::ranges::count(longer, "--" + option) == 0 && question.of_pack;
        if (!is_early && (longer != words || question.required)) {
          report(error, here);
          continue;
        }
      }
      words = std::move(longer);
      return;
    }
  }

  void run_words(const Words& words) {
    Invocation line = invocation(words);
    has_failed_ = run_line(line) != 0 || has_failed_;
  }

  Invocation* call_;
  Given inherited_;
  Dialogue dialogue_;
  bool has_failed_ = false;
};

}  // namespace

void play_command(Invocation& call, Usage& usage) {
  usage.summary +=
      " It takes any command without the word 'murphy', and Enter alone plays the usual next step. From a pipe it "
      "reads one command a line.";
  usage.groups = {{"Options", game_options()}};
  usage.run = [&call](const Parsed& parsed) {
    if (call.dialogue() != nullptr) fail_openly(Blame::command, "this is the prompt already");
    view_from(parsed, call);
    call.shelves();
    call.check_side();
    if (!Session(call, parsed.options).run()) throw Reported{Blame::command};
  };
}

}  // namespace murphy
