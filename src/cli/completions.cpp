// The three shells' scripts only pass the line back here: murphy completions -- WORDS... CURRENT
#include "murphy/base/names.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/render/resources.hpp"

namespace murphy {
Words candidates(Invocation call, const std::string& start) try {
  call.purpose = Invocation::Purpose::complete;
  const Usage usage = route(call);
  const Options options = usage.options();
  const auto tokens = call.line.tokens();
  const bool awaits_value = !tokens.empty() && tokens.back().is_option &&
                            (!tokens.back().holds_value || tokens.back().text == "--color=always");
  const Option* open = awaits_value ? find_option(options, tokens.back().text) : nullptr;
  if (open != nullptr && !open->of_pack && is_among(open->name, {"as", "to"})) return call.game_forms().sides;
  if (open != nullptr && !open->placeholder.empty()) return open->choices;
  if (start.starts_with('-')) {
    Words names;
    for (const Option& option : options) names.push_back(option.spelling());
    return names;
  }
  std::size_t position = 0;
  while (call.line.take_word(options)) ++position;
  if (usage.suggest) return usage.suggest(position, start);
  return position < usage.positionals.size() ? usage.positionals[position].choices : Words();
} catch (const Error&) {
  return {};
}

namespace {

/// The shell has not yet expanded "~/" in the words that it is completing.
std::string with_home(const std::string& word) {
  return word.starts_with("~/") ? environment("HOME") + word.substr(1) : word;
}

void print_candidates(Words words) {
  const std::string typed = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  std::ranges::transform(words, words.begin(), with_home);
  // "--format=ma" is completed as "--format ma" would be.
  const std::size_t value_at = typed.starts_with("--") ? typed.find('=') + 1 : 0;
  if (value_at > 0) words.push_back(typed.substr(0, value_at - 1));
  const std::string start = with_home(typed.substr(value_at));
  const std::size_t home = start.size() + value_at - typed.size();
  std::string out;
  for (const auto& word : candidates(Invocation(words), start)) {
    if (!name_key(word).starts_with(name_key(start))) continue;
    out += typed.substr(0, value_at);
    append_one_line(out, home > 0 && word.size() > home ? "~" + word.substr(home + 1) : word);
    out += '\n';
  }
  print(out);
}

}  // namespace

void completions_command(Invocation& call, Usage& usage) {
  const auto shells = [](std::size_t, const std::string&) { return Words{"bash", "zsh", "fish"}; };
  usage.examples = {"source <(murphy completions bash)", "murphy completions fish | source"};
  usage.suggest = shells;
  if (call.starts_as_values) {
    usage.words = any_number;
    usage.run = [](const Parsed& parsed) { print_candidates(parsed.words); };
    return;
  }
  usage.words = {1, 1};
  usage.run = [shells](const Parsed& parsed) {
    const std::string_view script = resource("murphy." + lower(parsed.words[0]));
    if (script.empty()) fail_openly(Blame::command, "{}", unknown_name("shell", parsed.words[0], shells(0, "")));
    print(script);
  };
}

}  // namespace murphy
