#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/cli/batch.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/saved_game.hpp"
#include "murphy/render/resources.hpp"

namespace murphy {
namespace {

/// Works out what may come next on a line. The three shells' scripts only pass the line here.
class Completer {
 public:
  Completer(const Words& before, std::string current)
      : line_(before), current_(std::move(current)), library_(before), whole_line_(before) {}

  Words candidates() {
    const auto first = take_word(line_, every_option());
    if (!first) {
      usage_.groups.push_back({"", run_options()});
      add(names_of(commands()));
      add(library_.names());
      if (const auto rules = rules_at_hand(whole_line_)) add(names_of(rules->pack.actions));
    } else if (const Command* command = find_command(*first)) {
      usage_ = command->usage();
      after_command(command->name);
    } else if (const auto rules = rules_at_hand(whole_line_);
               rules && find_action(rules->pack.actions, *first) != nullptr) {
      after_action(game_action_usage(rules->pack, *find_action(rules->pack.actions, *first), ""));
    } else {
      after_pack(*first, run_options());
    }
    const Options options = usage_.options();
    const Option* open = line_.empty() || !is_option_word(line_.back()) ? nullptr : find_option(options, line_.back());
    if (open != nullptr && !open->placeholder.empty()) return open->choices;
    if (!current_.starts_with('-')) return words_;
    Words names;
    for (const Option& option : options) names.push_back("--" + option.name);
    return names;
  }

 private:
  void add(const Words& more) { words_.insert(words_.end(), more.begin(), more.end()); }

  void after_command(std::string_view name) {
    const bool takes_tables = name == "roll" || name == "odds" || name == "show";
    const auto second = take_word(line_, every_option());
    if (takes_tables && contains(current_, ":")) {
      const std::string source = current_.substr(0, current_.rfind(':'));
      for (const Table& table : library_.load(source).named_tables())
        words_.push_back(phrase("{}:{}", source, table.name));
    } else if (second && name == "odds" && library_.has(*second)) {
      after_pack(*second, usage_.groups.front().options);
    } else if (second && name == "new") {
      const Pack& pack = library_.load(*second);
      usage_.groups.push_back({"", options_of(pack, pack.setup)});
    } else if (takes_tables || name == "new" || name == "list" || name == "check") {
      add(library_.names());
    } else if (name == "completions") {
      add({"bash", "zsh", "fish"});
    } else if (name == "trigger" && !second) {
      add(names_of(Game::rules_of(game_path(whole_line_)).pack.happenings));
    } else if (name == "end" && !second) {
      add(names_of(Game(game_path(whole_line_), File::Access::read).state().effects));
    }
  }

  void after_pack(const std::string& name, const Options& own) {
    const Pack& pack = library_.load(name);
    if (const Action* action = take_action(pack, name, line_)) {
      after_action(one_off_usage(pack, *action, name, own));
      return;
    }
    usage_.groups = {{"", options_of(pack, pack.setup) + own}};
    for (const Action& action : pack.actions) {
      if (!action.needs_game) words_.push_back(action.name);
    }
  }

  void after_action(Usage usage) {
    usage_ = std::move(usage);
    std::size_t given = 0;
    for (Words rest = line_; take_word(rest, usage_.options());) ++given;
    if (given < usage_.positionals.size()) add(usage_.positionals[given].choices);
  }

  Words line_;
  std::string current_;
  Library library_;
  Words whole_line_;
  Usage usage_;
  Words words_;
};

void print_candidates(Words words) try {
  const std::string current = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  std::string out;
  for (const auto& word : Completer(words, current).candidates()) {
    if (!name_key(word).starts_with(name_key(current))) continue;
    append_one_line(out, word);
    out += '\n';
  }
  print(out);
} catch (const Error&) {
  print("");  // a line that makes no sense yet has nothing to offer
}

}  // namespace

Usage completions_usage() {
  return {"completions",
          "SHELL",
          "Print the script that completes commands, packs, actions and tables in bash, zsh or fish.",
          {},
          {},
          {"source <(murphy completions bash)", "murphy completions fish | source"}};
}

void completions_command(const Words& line) {
  // The scripts call back with: murphy completions -- WORDS... CURRENT
  if (!line.empty() && line.front() == "--") {
    print_candidates({line.begin() + 1, line.end()});
    return;
  }
  const Usage usage = completions_usage();
  const auto parsed = parse_or_help(line, usage);
  if (!parsed) return;
  expect_words(*parsed, usage, 1, 1);
  const std::string_view script = resource("murphy." + lower(parsed->words[0]));
  if (script.empty()) fail(Blame::command, "{}", unknown_name("shell", parsed->words[0], Words{"bash", "zsh", "fish"}));
  print(script);
}

}  // namespace murphy
