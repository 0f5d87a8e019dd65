#include "murphy/cli/slips.hpp"

#include <algorithm>

#include "murphy/base/platform.hpp"
#include "murphy/chance/cards.hpp"

namespace murphy {
namespace {

bool is_playing_card(const std::string& word) {
  const Words cards = standard_cards();
  return std::ranges::count(cards, card_name(word)) > 0;
}

void refuse_spaced_list(std::span<const CommandLine::Token> tokens, const Options& options) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Option* option = tokens[at].is_option ? find_option(options, tokens[at].text) : nullptr;
    if (option == nullptr || option->of_pack || !is_among(option->name, {"dice", "card"})) continue;
    const std::size_t last = at + (tokens[at].holds_value ? 0 : 1);
    if (last + 1 >= tokens.size()) continue;
    const std::string list = tokens[last].text.substr(last == at ? tokens[at].text.find('=') + 1 : 0);
    const std::string& next = tokens[last + 1].text;
    const std::string first(split(next, ',').front());
    if (same_name(list, "ask") || !(option->name == "dice" ? parse_number(first).has_value() : is_playing_card(first)))
      continue;
    fail_openly(Blame::command,
                "{0} is not read as a {1}. If it is one, use a comma: --{2} {3}{4}{0}. If not, put it before --{2}",
                next, option->name == "dice" ? "die" : "card", option->name, list, list.ends_with(',') ? "" : ",");
  }
}

void refuse_quoted_secrecy(std::span<const CommandLine::Token> tokens, const Options& options) {
  for (const std::string spelling : {"--secret", "--to"}) {
    const Option* option = find_option(options, spelling);
    if (option == nullptr || option->of_pack || std::ranges::count(tokens, spelling, &CommandLine::Token::text) > 0)
      continue;
    const auto holds_it = [&](const auto& token) {
      return contains(token.text + " ", " " + spelling + " ") || contains(token.text, " " + spelling + "=");
    };
    if (std::ranges::any_of(tokens, holds_it))
      fail_openly(Blame::command,
                  "{} is inside the quotes, so it would be part of the text. If a \" there stands for inches, write "
                  "'in' instead",
                  spelling);
  }
}

}  // namespace

void refuse_single_quotes(const Invocation& call) {
  if (platform::shell_takes_single_quotes || call.dialogue() != nullptr) return;
  const auto tokens = call.line.tokens();
  const auto first = std::ranges::find_if(tokens, [](const auto& token) { return token.text.starts_with('\''); });
  if (std::any_of(first, tokens.end(), [](const auto& token) { return token.text.ends_with('\''); }))
    fail_openly(Blame::command, "the Command Prompt takes single quotes as part of a word. Use double quotes");
}

void refuse_slips(const Options& options, const Invocation& call) {
  refuse_spaced_list(call.line.tokens(), options);
  refuse_quoted_secrecy(call.line.tokens(), options);
}

}  // namespace murphy
