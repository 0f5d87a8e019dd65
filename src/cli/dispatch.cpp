// Running one command line, from its words to its exit code.
#include <algorithm>

#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/dialogue.hpp"
#include "murphy/cli/slips.hpp"

namespace murphy {
namespace {

void ask_for_missing(const Usage& usage, Dialogue& dialogue, Parsed& parsed) {
  while (std::ssize(parsed.words) < std::max(usage.words.low, parsed.has("picks") ? 0 : usage.asks_for)) {
    const std::size_t place = parsed.words.size();
    const Option wanted =
        place < usage.positionals.size() ? usage.positionals[place] : Option{lower(usage.arguments), usage.arguments};
    const std::string reply = dialogue.ask_for(wanted);
    if (reply.empty()) return;
    const Words words = words_in_line(reply);
    const bool takes_several = usage.words.high == Range::open_high;
    for (const auto& word : takes_several ? words : Words{join(words, wanted.is_list ? "," : " ")})
      parsed.words.push_back(word);
  }
  for (const Option& option : usage.options()) {
    if (!option.required || parsed.pack_options.contains(option.name)) continue;
    if (const Words words = words_in_line(dialogue.ask_for(option)); !words.empty())
      parsed.pack_options[option.name] = option.repeats ? words : Words{join(words, " ")};
  }
}

void dispatch(Invocation& call) {
  for (const auto& token : call.line.tokens()) {
    if (!is_utf8(token.text)) fail_openly(Blame::command, "the command line is not UTF-8 text");
  }
  refuse_single_quotes(call);
  const Usage usage = route(call);
  if (call.purpose == Invocation::Purpose::help) {
    print_help(usage.help(), call);
    return;
  }
  const Options options = usage.options();
  Parsed parsed = call.line.parse(options, usage.command);
  call.settle_viewer(parsed);
  if (call.for_players() && find_option(options, "--players") == nullptr)
    fail_openly(Blame::command, "--{} does not go with '{}'", call.viewer().side().empty() ? "players" : "as",
                usage.command);
  for (const auto& [name, values] : call.inherited()) {
    if (name != "game" && find_option(options, "--" + name) != nullptr) parsed.options.emplace(name, values);
  }
  refuse_slips(options, call);
  if (call.has_person()) ask_for_missing(usage, *call.dialogue(), parsed);
  usage.check_words(parsed.words, parsed.has("for") || !parsed.pack_options.empty());

  usage.run(parsed);
}

int complain(const Error& error, Invocation& call) {
  report(error, call);
  return static_cast<int>(error.blame());
}

}  // namespace

void print_help(const Sheet& help, const Invocation& call) {
  constexpr std::size_t widest = 80;
  Style style = call.style_for(Stream::out);
  style.width = style.width > 0 ? std::min(style.width, widest) : widest;
  print(sheet_text(help, Format::text, style));
}

int run_line(Invocation& call) try {
  dispatch(call);
  return 0;
} catch (const Reported& reported) {
  return static_cast<int>(reported.blame);
} catch (const Error& error) {
  return complain(error, call);
} catch (const std::bad_alloc&) {
  return complain({Blame::file, {openly({"there is not enough memory for this"})}}, call);
} catch (const std::exception& error) {
  return complain({Blame::file, {{error.what()}}}, call);
}

}  // namespace murphy
