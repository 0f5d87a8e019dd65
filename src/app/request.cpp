#include "murphy/app/request.hpp"

#include <algorithm>

#include "murphy/app/own_actions.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/overloaded.hpp"

namespace murphy {
namespace {

Given with_exclusions(Given options, const Words& without) {
  if (!without.empty()) options["without"] = {join(without, ",")};
  return options;
}

Given with_picks(Given options, std::optional<bool> at_random) {
  if (at_random) options["picks"] = {*at_random ? "random" : "players"};
  return options;
}

Words followed_by(Words words, const Words& more) {
  std::ranges::copy_if(more, std::back_inserter(words), [](const std::string& word) { return !word.empty(); });
  return words;
}

Words spelt(Words words, const Given& options) {
  for (const auto& [name, values] : options) {
    for (const auto& value : values) {
      words.push_back("--" + name);
      if (!value.empty()) words.push_back(value);
    }
  }
  return words;
}

Words spelt(Words words, const Action* action, Given arguments, const Words& without) {
  for (const Argument& argument : action != nullptr ? std::span(action->arguments) : std::span<const Argument>()) {
    const auto given = argument.positional ? arguments.find(argument.name) : arguments.end();
    if (given == arguments.end()) continue;
    words.insert(words.end(), given->second.begin(), given->second.end());
    arguments.erase(given);
  }
  return spelt(std::move(words), with_exclusions(std::move(arguments), without));
}

Given options_of(const OwnEffect& effect) {
  Given options;
  if (!effect.name.empty()) options["name"] = {effect.name};
  if (!effect.on.empty()) options["on"] = {effect.on};
  if (effect.from) options["from"] = {std::to_string(*effect.from)};
  if (effect.turns) options["turns"] = {std::to_string(*effect.turns)};
  if (effect.secret) options["secret"] = {""};
  return options;
}

Json saved_form(std::string_view kind, Json what, const Given& options) {
  Json json = Json::of(Json::Kind::object);
  json.put(kind, std::move(what));
  Json& members = json.put("with", Json::of(Json::Kind::object));
  for (const auto& [name, values] : options) members.put(name, Json::of_words(values));
  return json;
}

Json saved_form(std::string_view kind, const std::string& name, const Given& arguments, const Words& without) {
  Json json = saved_form(kind, Json::of_text(name), arguments);
  json.put("without", Json::of_words(without));
  return json;
}

}  // namespace

Words words_of(const Move& move, const Pack& pack) {
  return std::visit(
      Overloaded{
          [&](const Act& act) {
            return spelt(spelt({act.action}, find_action(pack.actions, act.action), act.arguments, act.without),
                         with_picks({}, act.picks_at_random));
          },
          [&](const Trigger& trigger) {
            return spelt({"trigger", trigger.happening}, find_action(pack.happenings, trigger.happening),
                         trigger.arguments, trigger.without);
          },
          [](const RollOf& roll) {
            Words words = roll.what;
            words.insert(words.begin(), "roll");
            words.emplace_back("--log");
            return spelt(std::move(words), options_of(roll));
          },
          [](const Note& note) {
            return note.is_public ? Words{"note", note.text, "--public"} : Words{"note", note.text};
          },
          [](const End& end) { return Words{"end", end.effect}; },
          [](NextTurn) { return Words{"turn"}; },
          [](const OwnEffect& effect) { return spelt({"effect", effect.text}, options_of(effect)); },
          [](const DrawRows& draw) {
            return spelt({"draw", draw.table, std::to_string(draw.count)}, with_exclusions({}, draw.without));
          },
          [](const Reshuffle& reshuffle) { return Words{"reshuffle", reshuffle.table}; },
          [](const AddUnit& add) { return followed_by({"unit", "add", add.side, add.name}, {add.kind}); },
          [](const LoseUnits& lose) { return followed_by({"unit", "lose"}, lose.names); },
          [](const SetUnit& set) {
            return followed_by({"unit", "set", set.name, set.field, set.value}, {set.is_secret ? "--secret" : ""});
          },
          [](const PickUnits& pick) {
            return followed_by({"pick"}, pick.at_random ? Words{"--picks", "random"} : pick.names);
          },
      },
      move);
}

Words words_of(const NewGame& request) {
  Given options = with_exclusions(request.setup.options, request.without);
  if (request.setup.units) options["units"].push_back(request.setup.units->source.name);
  if (request.turns) options["turns"].push_back(std::to_string(*request.turns));
  if (request.picks_at_random) options["picks"].emplace_back("random");
  if (request.each_turn) options["each-turn"] = {*request.each_turn};
  return spelt({"new", request.pack}, options);
}

std::string as_one_line(const Words& words) {
  Words quoted;
  for (const auto& word : words) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
      return is_alphanumeric(c) || !is_ascii(c) || is_one_of(c, "-+_,.:=/@%");
    });
    // Double quotes serve on Windows too, but a shell still reads some marks inside them.
    const bool needs_single = word.find_first_of("\"$`\\!") != std::string::npos;
    const std::string line = replaced(word, "\n", " ");
    quoted.push_back(
        plain ? word
              : phrase("{0}{1}{0}", needs_single ? '\'' : '"', needs_single ? replaced(line, "'", "'\\''") : line));
  }
  return join(quoted, " ");
}

Json saved_form(const Move& move) {
  return std::visit(
      Overloaded{
          [](const Act& act) {
            Json json = saved_form("act", act.action, act.arguments, act.without);
            if (act.picks_at_random) json.put("random_picks", Json::of_flag(*act.picks_at_random));
            return json;
          },
          [](const PickUnits& pick) { return saved_form("pick", Json::of_words(pick.names), {}); },
          [](const Trigger& trigger) {
            return saved_form("trigger", trigger.happening, trigger.arguments, trigger.without);
          },
          [](const RollOf& roll) { return saved_form("roll", Json::of_words(roll.what), options_of(roll)); },
          [](NextTurn) { return saved_form("turn", Json::of_flag(true), {}); },
          [](const DrawRows& draw) {
            return saved_form("draw", draw.table, {{"count", {std::to_string(draw.count)}}}, draw.without);
          },
          [](const AddUnit& add) {
            Given given = {{"side", {add.side}}, {"name", {add.name}}, {"kind", {add.kind}}};
            if (add.is_new_side) given["new-side"] = {""};
            return saved_form("unit", Json::of_text("add"), given);
          },
          [](const LoseUnits& lose) { return saved_form("unit", Json::of_text("lose"), {{"name", lose.names}}); },
          [](const SetUnit& set) {
            return saved_form("unit", Json::of_text("set"),
                              {{"name", {set.name}}, {"field", {set.field}}, {"value", {set.value}}});
          },
          [](const Note&) { return Json(); },
          [](const End&) { return Json(); },
          [](const OwnEffect&) { return Json(); },
          [](const Reshuffle&) { return Json(); },
      },
      move);
}

Move move_from_saved(const Json& json) {
  const Json& members = json.at("with", Json::Kind::object);
  Given options;
  for (const Json& member : members.items) options[member.key] = members.words_at(member.key);
  if (json.find("roll") != nullptr) return roll_of(json.words_at("roll"), options);
  if (json.find("turn") != nullptr) return NextTurn{};
  if (json.find("draw") != nullptr)
    return DrawRows{json.text_at("draw"), number_in(options, "count", {1, limits::deck_cards.most}).value_or(1),
                    json.words_at("without")};
  if (json.find("trigger") != nullptr) return Trigger{json.text_at("trigger"), options, json.words_at("without")};
  if (json.find("pick") != nullptr) return PickUnits{json.words_at("pick"), json.words_at("pick").empty()};
  if (const OwnAction* own = json.find("unit") != nullptr ? find_own_action("unit " + json.text_at("unit")) : nullptr)
    return std::get<Move>(own->request(options));
  const Json* picks = json.find("random_picks");
  return Act{json.text_at("act"), options, json.words_at("without"),
             picks != nullptr ? std::optional(picks->number != 0) : std::nullopt};
}

}  // namespace murphy
