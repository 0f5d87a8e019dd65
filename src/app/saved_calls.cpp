// Reads a move back out of a saved game.
#include "murphy/app/calls.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/app/roll_options.hpp"

namespace murphy {
namespace {

struct SavedWords {
  Words arguments;
  Given options;
};

/// The words are the command's name, its arguments, and then each option with its value. In format 1, an argument that
/// looked like an option went last, after "--", and a value that started with "--" was joined to its option by "=".
SavedWords read_words(std::span<const std::string> words) {
  SavedWords read;
  const auto is_option = [](const std::string& word) {
    return word.size() > 2 && word.starts_with("--") && is_letter(word[2]);
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "--") {
      read.arguments.insert(read.arguments.end(), words.begin() + static_cast<std::ptrdiff_t>(i) + 1, words.end());
      break;
    }
    const std::size_t equals = word.find('=');
    if (!is_option(word)) {
      read.arguments.push_back(word);
    } else if (equals != std::string::npos) {
      read.options[word.substr(2, equals - 2)].push_back(word.substr(equals + 1));
    } else {
      const bool has_value = i + 1 < words.size() && !words[i + 1].starts_with("--");
      read.options[word.substr(2)].push_back(has_value ? words[++i] : "");
    }
  }
  return read;
}

/// Format 2 had a shape for each of Murphy's own moves. This gives its name, and puts its arguments among the options.
std::string own_in_format_2(const Json& json, Given& options) {
  if (json.find("unit") != nullptr) return "unit " + json.text_at("unit");
  if (json.find("roll") != nullptr) options["what"] = json.words_at("roll");
  if (json.find("draw") != nullptr)
    options.insert({{"table", {json.text_at("draw")}}, {"without", json.words_at("without")}});
  if (json.find("pick") != nullptr) {
    const Words names = json.words_at("pick");
    options[names.empty() ? "picks" : "name"] = names.empty() ? Words{"random"} : names;
  }
  return json.items.front().key;
}

/// Format 1 kept "2d6 + 1" as three words.
Words joined_dice(const Words& words) {
  Words joined;
  for (const auto& word : words) {
    if (!joined.empty() && continues_dice(joined.back(), word)) {
      joined.back() += " " + word;
    } else {
      joined.push_back(word);
    }
  }
  return joined;
}

}  // namespace

Given options_in_words(std::span<const std::string> words) {
  return read_words(words).options;
}

Move move_from_saved(const Json& json) {
  const Json& members = json.at("with", Json::Kind::object);
  Given options;
  for (const Json& member : members.items) options[member.key] = members.words_at(member.key);
  if (json.find("trigger") != nullptr)
    return Trigger{json.text_at("trigger"), options, json.words_at("without"),
                   json.find("for") != nullptr ? json.text_at("for") : ""};
  if (json.find("act") != nullptr) {
    const Json* picks = json.find("random_picks");
    return Act{json.text_at("act"), options, json.words_at("without"),
               picks != nullptr ? std::optional(picks->number != 0) : std::nullopt};
  }
  const OwnAction* own =
      find_own_action(json.find("own") != nullptr ? json.text_at("own") : own_in_format_2(json, options));
  Request request = own != nullptr ? own->request(options) : Undo();
  return std::holds_alternative<Move>(request) ? std::get<Move>(std::move(request))
                                               : throw UnplacedError("it is no move of Murphy's");
}

Move move_from_format_1(const Words& command, const Pack& pack) {
  const bool triggers = command.front() == "trigger" && command.size() > 1;
  SavedWords read = read_words(std::span(command).subspan(triggers ? 2 : 1));
  if (command.front() == "roll") return roll_of(joined_dice(read.arguments), read.options);

  const std::string& name = command[triggers ? 1 : 0];
  const Action* action = find_action(triggers ? pack.happenings : pack.actions, name);
  if (action == nullptr) throw UnplacedError(phrase("'{}' is not one of its pack's actions", name));
  const Words without = list_in(read.options, "without");
  read.options.erase("without");
  read.options.erase("packs");
  auto word = read.arguments.begin();
  for (const Argument& argument : action->arguments) {
    if (argument.positional && word != read.arguments.end()) read.options[argument.name] = {*word++};
  }
  return triggers ? Move(Trigger{name, read.options, without}) : Move(Act{name, read.options, without});
}

}  // namespace murphy
