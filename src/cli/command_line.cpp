#include "murphy/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"

namespace murphy {
namespace {

/// CLI11 takes "-d6" for an option and drops empty words. So every word that is no option goes in behind this byte,
/// which no command line can hold, and comes out as it was written.
constexpr char guard = '\0';

std::string unguarded(std::string_view value) {
  return std::string(value.substr(value.starts_with(guard) ? 1 : 0));
}

using Token = CommandLine::Token;

/// A bare --color means always, so it takes the next word only if that is one of its own.
bool is_bare_color(const Words& line, std::size_t at) {
  if (!same_name(line[at], "--color")) return false;
  return at + 1 == line.size() || !is_among(name_key(line[at + 1]), {"auto", "always", "never"});
}

/// The line as CLI11 wants it, last word first.
Words for_cli11(std::span<const Token> tokens) {
  Words words;
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    std::string& word = words.emplace_back(token->is_option ? token->text : guard + token->text);
    // "--format=" has an empty value, and "-f=json" means "-fjson".
    const std::size_t equals = token->is_option ? word.find('=') : std::string::npos;
    if (equals == 2) word[equals] = guard;
    if (equals > 2 && equals != std::string::npos) word.insert(equals + 1, 1, guard);
  }
  return words;
}

CLI::Option* declare(const Option& option, CLI::App& app) {
  Words names = {option.spelling()};
  if (contains(option.name, "-")) names.push_back("--" + replaced(names.front().substr(2), "-", "_"));
  if (!option.of_pack && !option.shadowed) names.push_back(phrase("--{}{}", own_prefix, option.name));
  if (option.letter != 0) names.push_back({'-', option.letter});
  const std::string all = join(names, ",");
  return option.placeholder.empty() ? app.add_flag(all)->take_all()
                                    : app.add_option(all)->expected(1)->allow_extra_args(false);
}

[[noreturn]] void refuse_option(const std::string& word, const Options& options, std::string_view command) {
  const Options all = every_option();
  if (const Option* elsewhere = find_option(all, word)) {
    const bool in_game = find_option(options, "--game") != nullptr;
    const std::string_view why =
        in_game && elsewhere->name == "seed" ? ": only 'new' takes a seed for a saved game" : "";
    fail_openly(Blame::command, "--{} does not go with '{}'{}", elsewhere->name, command, why);
  }
  Words names;
  for (const Option& option : options) names.push_back(option.spelling());
  fail_openly(Blame::command, "{}", unknown_name("option", word.substr(0, word.find('=')), names));
}

[[noreturn]] void refuse_missing_value(const Option& option) {
  fail_openly(Blame::command, "{0} needs a value: {0} {1}", option.spelling(), option.placeholder);
}

void add_option(const Option& option, const Words& results, Parsed& parsed) {
  Words& values = (option.of_pack ? parsed.pack_options : parsed.options)[option.name];
  for (const auto& result : results) {
    if (!option.placeholder.empty()) {
      if (result.starts_with("--")) refuse_missing_value(option);
      values.push_back(unguarded(result));
      continue;
    }
    // "--last=3" is "--last 3".
    const bool has_value = result.starts_with(guard);
    if (has_value && (option.name != "last" || option.of_pack))
      fail_openly(Blame::command, "{} takes no value", option.spelling());
    if (has_value) parsed.words.push_back(unguarded(result));
    values.emplace_back();
  }
  if (values.size() > 1 && !option.repeats && !option.placeholder.empty())
    fail_openly(Blame::command, "{} is given twice", option.spelling());
}

}  // namespace

bool is_option_word(std::string_view word) {
  if (word.size() < 2 || word[0] != '-') return false;
  const std::string_view name = word.substr(0, word.find('='));
  return is_letter(word[word.starts_with("--") && word.size() > 2 ? 2 : 1]) && !contains(name, " ") &&
         !starts_like_dice(word);
}

const Option* find_option(const Options& options, std::string_view word) {
  const std::string_view name = word.starts_with("--") ? word.substr(2, word.find('=') - 2) : "";
  const auto found = std::ranges::find_if(options, [&](const Option& option) {
    // "-format" is a slip, not -f with the value "ormat".
    if (name.empty()) return word.size() > 1 && word[1] == option.letter && !same_name(option.name, word.substr(1));
    if (name.starts_with(own_prefix)) return !option.of_pack && same_name(option.name, name.substr(own_prefix.size()));
    return !option.shadowed && same_name(option.name, name);
  });
  return found != options.end() ? &*found : nullptr;
}

void CommandLine::put_first(const Words& words) {
  std::vector<Token> scanned;
  bool options_ended = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "--" && !std::exchange(options_ended, true)) continue;
    if (options_ended || !is_option_word(word)) {
      scanned.push_back({word});
    } else if (word.starts_with("--command=")) {
      scanned.insert(scanned.end(), {{"--command", true}, {word.substr(word.find('=') + 1)}});
    } else {
      const std::string text = is_bare_color(words, at) ? "--color=always" : word;
      scanned.push_back({text, true, text.starts_with("--") ? contains(text, "=") : text.size() > 2});
    }
  }
  tokens_.insert(tokens_.begin(), scanned.begin(), scanned.end());
}

std::span<const Token> CommandLine::before_word(const Options& options) const {
  std::size_t at = 0;
  for (; at < tokens_.size() && tokens_[at].is_option; ++at) {
    const Option* option = find_option(options, tokens_[at].text);
    if (option != nullptr && !option->placeholder.empty() && !tokens_[at].holds_value) ++at;
  }
  return tokens().first(std::min(at, tokens_.size()));
}

std::optional<std::string> CommandLine::peek_word(const Options& options) const {
  const std::size_t at = before_word(options).size();
  return at < tokens_.size() ? std::optional(tokens_[at].text) : std::nullopt;
}

std::optional<std::string> CommandLine::take_word(const Options& options) {
  auto word = peek_word(options);
  if (word) tokens_.erase(tokens_.begin() + std::ssize(before_word(options)));
  return word;
}

bool CommandLine::take_flag(std::string_view spelling, const Options& options) {
  const auto end = tokens_.begin() + std::ssize(before_word(options));
  const auto flag = std::ranges::find(tokens_.begin(), end, spelling, &Token::text);
  if (flag == end) return false;
  tokens_.erase(flag);
  return true;
}

Given CommandLine::given(const Options& options) const {
  Given given;
  for (const Token& token : tokens_) {
    const Option* option = token.is_option ? find_option(options, token.text) : nullptr;
    if (option == nullptr) continue;
    Words& values = given[option->name];
    if (token.holds_value) {
      values.push_back(token.text.substr(contains(token.text, "=") ? token.text.find('=') + 1 : 2));
    } else if (!option->placeholder.empty() && &token != &tokens_.back() && !(&token + 1)->is_option) {
      values.push_back((&token + 1)->text);
    }
  }
  return given;
}

Parsed CommandLine::parse(const Options& options, std::string_view command) const {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.allow_windows_style_options(false);
  app.option_defaults()->ignore_case()->configurable(false)->take_all();
  // Each option is checked against all before it as it is declared, which is a good part of a short command's time.
  // So only those that the line mentions are.
  std::map<const Option*, const CLI::Option*> declared;
  for (const Token& token : tokens_) {
    const Option* option = token.is_option ? find_option(options, token.text) : nullptr;
    if (option != nullptr && !declared.contains(option)) declared[option] = declare(*option, app);
  }
  try {
    app.parse(for_cli11(tokens_));
  } catch (const CLI::Error& error) {
    const Option* last = find_option(options, tokens_.back().text);
    if (last != nullptr) refuse_missing_value(*last);
    fail_openly(Blame::command, "{}", error.what());
  }

  Parsed parsed;
  for (const auto& word : app.remaining()) {
    if (!word.starts_with(guard))
      refuse_option(replaced(word, std::string(1, guard), word.starts_with("--") ? "" : "="), options, command);
    parsed.words.push_back(unguarded(word));
  }
  for (const auto& [option, read] : declared) {
    if (read->count() > 0) add_option(*option, read->results(), parsed);
  }
  return parsed;
}

}  // namespace murphy
