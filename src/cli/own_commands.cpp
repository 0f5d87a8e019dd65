// Murphy's own commands on a saved game, each made from its description in the application layer.
#include "murphy/app/own_actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/cli/commands.hpp"

namespace murphy {
namespace {

Given given_to_own(const OwnAction& own, const Parsed& parsed) {
  Given given = parsed.options;
  auto word = parsed.words.begin();
  for (const Argument& argument : own.action.arguments) {
    if (!argument.positional || word == parsed.words.end()) continue;
    const bool is_last = std::none_of(&argument + 1, &own.action.arguments.back() + 1,
                                      [](const Argument& later) { return later.positional; });
    const auto end = own.typing.takes_rest && is_last ? parsed.words.end() : word + 1;
    given[argument.name].assign(std::exchange(word, end), end);
  }
  return given;
}

Usage usage_of(const OwnAction& own, Invocation& call) {
  const bool offers =
      call.purpose == Invocation::Purpose::complete || (call.purpose == Invocation::Purpose::run && call.has_person());
  const Form form =
      own.form(offers && !own.chosen.empty() && call.game_at_hand() != nullptr ? call.game_forms() : Forms());
  Usage usage = action_usage(form, "");
  for (Option& option : usage.groups.front().options) option.of_pack = false;
  usage.groups.push_back(
      {"General", (own.typing.rolls ? options_named({"dice", "card"}) : Options()) + game_options()});
  usage.arguments = arguments_of(own);
  if (own.typing.asks_for_all) usage.asks_for = usage.words.high;
  if (own.typing.takes_rest) usage.words.high = Range::open_high;
  if (own.typing.takes_rest && form.fields.front().argument->repeat)
    usage.suggest = [choices = form.fields.front().choices](std::size_t, const std::string&) { return choices; };
  usage.run = [&call, &own](const Parsed& parsed) {
    play_and_print(call, parsed, own.request(given_to_own(own, parsed)));
  };
  return usage;
}

}  // namespace

std::string arguments_of(const OwnAction& own) {
  const std::string arguments(trim(usage_of(own.action).substr(own.action.name.size())));
  if (!own.typing.takes_rest || !own.action.arguments.front().repeat) return replaced(arguments, "[NAME]", "[NAME...]");
  const Argument& several = own.action.arguments.front();
  return several.required || own.typing.asks_for_all ? several.placeholder + "..."
                                                     : phrase("[{}...]", several.placeholder);
}

void own_command(Invocation& call, Usage& usage) {
  usage = usage_of(*find_own_action(usage.command), call);
}

void unit_command(Invocation& call, Usage& usage) {
  const Words changes = {"add", "lose", "return", "set", "change", "hide"};
  const auto word = call.take_word_or_ask({"change", "CHANGE", "", 0, false, changes});
  if (const OwnAction* own = word ? find_own_action("unit " + *word) : nullptr) {
    usage = usage_of(*own, call);
    return;
  }
  if (call.purpose == Invocation::Purpose::run)
    fail_openly(Blame::command, "{}",
                word ? unknown_name("change", *word, changes)
                     : phrase("after unit, write {}. To list the units: murphy units", listed(changes, "or")));
  for (const auto& change : changes) {
    const OwnAction& own = *find_own_action("unit " + change);
    usage.positionals.push_back({"", phrase("{} {}", change, arguments_of(own)), own.action.help});
    usage.examples.push_back(phrase("murphy {} {}", own.action.name, own.action.example));
  }
  usage.suggest = [changes](std::size_t, const std::string&) { return Words(changes); };
}

}  // namespace murphy
