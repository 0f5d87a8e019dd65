#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/cli/options.hpp"

namespace murphy {
namespace {

// CLI11 splits "[1,2]", mangles "[[a]]", drops empty words and takes "-d6" for an option, differently in each version.
// So every value goes in behind a byte that no command line can hold, and comes out as it was typed.
std::string shielded(std::string_view value) {
  return std::string(1, '\0').append(value);
}
std::string unshielded(const std::string& value) {
  return value.substr(1);
}

/// The value written within the word: "--format=json", "-n5".
std::optional<std::string> attached_value(std::string_view word) {
  const std::size_t start =
      word.starts_with("--") ? word.find('=') + 1 : (word.size() > 2 ? (word[2] == '=' ? 3 : 2) : 0);
  return start > 0 ? std::optional(std::string(word.substr(start))) : std::nullopt;
}

/// True if the word after this option is its value. A bare --color means always.
bool takes_next(const Option& option, const Words& line, std::size_t at) {
  if (option.placeholder.empty() || attached_value(line[at]) || at + 1 == line.size()) return false;
  const auto is_next = [&](const std::string& choice) { return same_name(choice, line[at + 1]); };
  return option.name == "color" ? std::ranges::any_of(option.choices, is_next)
                                : !line[at + 1].starts_with("--") || !is_option_word(line[at + 1]);
}

[[noreturn]] void refuse_option(const std::string& word, const Options& options, std::string_view command) {
  const Options all = every_option();
  if (const Option* elsewhere = find_option(all, word)) {
    const bool in_game = find_option(options, "--game") != nullptr;
    const std::string_view why =
        in_game && elsewhere->name == "seed" ? ": only 'new' takes a seed for a saved game" : "";
    fail(Blame::command, "--{} does not go with '{}'{}", elsewhere->name, command, why);
  }
  Words names;
  for (const Option& option : options) names.push_back("--" + option.name);
  fail(Blame::command, "{}", unknown_name("option", word.substr(0, word.find('=')), names));
}

/// The line with each option in its one spelling, and each value shielded.
Words normalised(const Words& line, const Options& options, std::string_view command) {
  Words out;
  bool options_ended = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == "--" && !std::exchange(options_ended, true)) continue;
    if (options_ended || !is_option_word(line[i])) {
      out.push_back(shielded(line[i]));
      continue;
    }
    const Option* option = find_option(options, line[i]);
    if (option == nullptr) refuse_option(line[i], options, command);
    auto value = takes_next(*option, line, i) ? line[++i] : attached_value(line[i]);
    if (option->name == "color" && !value) value = "always";
    if (!option->placeholder.empty() && !value)
      fail(Blame::command, "--{0} needs a value: --{0} {1}", option->name, option->placeholder);
    if (option->placeholder.empty() && value && option->name != "last")
      fail(Blame::command, "--{} takes no value", option->name);
    out.push_back("--" + option->name);
    if (value) out.push_back(shielded(*value));
  }
  return out;
}

}  // namespace

bool is_option_word(std::string_view word) {
  if (word.size() < 2 || word[0] != '-') return false;
  const std::string_view name = word.substr(0, word.find('='));
  return is_letter(word[word.starts_with("--") && word.size() > 2 ? 2 : 1]) && !contains(name, " ") &&
         !starts_like_dice(word);
}

const Option* find_option(const Options& options, std::string_view word) {
  const auto found = std::ranges::find_if(options, [&](const Option& option) {
    if (word.starts_with("--")) return same_name(option.name, word.substr(2, word.find('=') - 2));
    // "-format" is a slip, not -f with the value "ormat".
    return word.size() > 1 && word[1] == option.letter && !same_name(option.name, word.substr(1));
  });
  return found != options.end() ? &*found : nullptr;
}

std::optional<std::size_t> find_word(const Words& line, const Options& options) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == "--") return i + 1 < line.size() ? std::optional(i + 1) : std::nullopt;
    if (!is_option_word(line[i])) return i;
    const Option* option = find_option(options, line[i]);
    if (option != nullptr && takes_next(*option, line, i)) ++i;
  }
  return std::nullopt;
}

std::optional<std::string> take_word(Words& line, const Options& options) {
  const auto at = find_word(line, options);
  if (!at) return std::nullopt;
  std::string word = std::move(line[*at]);
  line.erase(line.begin() + static_cast<std::ptrdiff_t>(*at));
  return word;
}

Words values_in(const Words& line, std::string_view name) {
  Words values;
  for (std::size_t i = 0; i < line.size() && line[i] != "--"; ++i) {
    if (!line[i].starts_with("--") || !same_name(line[i].substr(2, line[i].find('=') - 2), name)) continue;
    if (auto value = attached_value(line[i])) {
      values.push_back(std::move(*value));
    } else if (i + 1 < line.size()) {
      values.push_back(line[++i]);
    }
  }
  return values;
}

bool asks_for_help(const Words& line) {
  return std::any_of(line.begin(), std::ranges::find(line, "--"),
                     [](const auto& word) { return word == "-h" || same_name(word, "--help"); });
}

Parsed parse_line(const Words& line, const Options& options, std::string_view command) {
  Words words = normalised(line, options, command);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  // Only the options that were typed are declared, which is a good part of a short command's time.
  std::vector<std::pair<const Option*, const CLI::Option*>> declared;
  for (const Option& option : options) {
    const std::string name = "--" + option.name;
    if (std::ranges::count(words, name) == 0 || find_option(options, name) != &option) continue;
    CLI::Option* added =
        option.placeholder.empty() ? app.add_flag(name) : app.add_option(name)->expected(1)->allow_extra_args(false);
    declared.emplace_back(&option, added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
  }
  try {
    std::ranges::reverse(words);
    app.parse(std::move(words));
  } catch (const CLI::Error& error) {
    fail(Blame::command, "{}", error.what());
  }

  Parsed parsed;
  for (const auto& word : app.remaining()) parsed.words.push_back(unshielded(word));
  for (const auto& [option, found] : declared) {
    Words& values = parsed.options[option->name];
    for (const auto& result : found->results()) values.push_back(option->placeholder.empty() ? "" : unshielded(result));
    if (values.size() > 1 && !option->repeats && !option->placeholder.empty())
      fail(Blame::command, "--{} is given twice", option->name);
  }
  return parsed;
}

}  // namespace murphy
