#include "murphy/page/posted.hpp"

#include <algorithm>

#include "murphy/app/actions.hpp"
#include "murphy/app/given.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

using Kind = Json::Kind;

/// A text or a whole number, or a list of them, as it would be typed.
Words as_words(const Json& json, std::string_view name) {
  Words words;
  for (const Json& item : json.is(Kind::array) ? std::span(json.items) : std::span(&json, 1)) {
    if (!item.is(Kind::text) && !item.is(Kind::number))
      fail(Blame::command, "\"{}\" takes text or a whole number, or a list of them", shortened(name));
    words.push_back(item.is(Kind::text) ? item.text : std::to_string(item.number));
  }
  return words;
}

/// Nothing for a flag that is off.
std::optional<Words> values_for(const Argument& argument, const Json& json) {
  if (json.is(Kind::null)) return std::nullopt;
  if (argument.type == Argument::Type::flag) {
    const bool is_text = json.is(Kind::text) && is_among(json.text, {"", "true", "false"});
    if (!json.is(Kind::flag) && !is_text) fail(Blame::command, "\"{}\" is true or false", argument.name);
    return (is_text ? json.text != "false" : json.number != 0) ? std::optional(Words{""}) : std::nullopt;
  }
  Words words = as_words(json, argument.name);
  if (words.size() > 1 && !argument.list && !argument.repeat)
    fail(Blame::command, "\"{}\" takes one value", argument.name);
  if (argument.list && words.size() > 1) words = {join(words, ",")};
  return words.empty() ? std::nullopt : std::optional(std::move(words));
}

const std::vector<Argument>& options_of_any_action() {
  static const std::vector<Argument> options = {{.name = "without", .list = true}, {.name = "picks"}};
  return options;
}

}  // namespace

Posted::Posted(std::string_view body, const Words& members) try {
  // Each item takes far more memory than the comma that makes it.
  keep_within(limits::request_items, std::ranges::count(body, ','));
  Faults faults;
  json_ = parse_json(body, faults);
  if (!faults.empty()) throw UnplacedError(faults.front().message);
  if (!json_.is(Kind::object)) throw UnplacedError(R"(it must be an object, such as {"action": "turn"})");
  for (const Json& member : json_.items) {
    if (std::ranges::count(members, member.key) == 0) throw UnplacedError(unknown_name("member", member.key, members));
  }
} catch (const UnplacedError& error) {
  fail(Blame::command, "the request cannot be read: {}", error.what());
}

const Json* Posted::find(std::string_view member, Kind kind) const {
  const Json* found = json_.find(member);
  if (found == nullptr || found->is(Kind::null)) return nullptr;
  if (found->is(kind)) return found;
  const std::string_view wanted = kind == Kind::text ? "text" : (kind == Kind::flag ? "true or false" : "an object");
  fail(Blame::command, "\"{}\" must be {}", member, kind == Kind::number ? "a whole number" : wanted);
}

std::optional<std::int64_t> Posted::number(std::string_view member, Range bounds) const {
  const Json* found = find(member, Kind::number);
  return found != nullptr ? std::optional(whole_number(std::to_string(found->number), bounds, member)) : std::nullopt;
}

bool Posted::flag(std::string_view member) const {
  const Json* found = find(member, Kind::flag);
  return found != nullptr && found->number != 0;
}

std::string Posted::text(std::string_view member) const {
  const Json* found = find(member, Kind::text);
  return found != nullptr ? found->text : "";
}

Posted::Arguments Posted::arguments(std::span<const Argument> of_pack, std::span<const Argument> own,
                                    std::string_view skip) const {
  Arguments given;
  const Json* args = find("args", Kind::object);
  for (const Json& member : args != nullptr ? std::span(args->items) : std::span<const Json>()) {
    if (!skip.empty() && member.key == skip) continue;
    const auto theirs =
        std::ranges::find_if(of_pack, [&](const Argument& each) { return same_name(each.name, member.key); });
    const auto ours = std::ranges::find_if(own, [&](const Argument& each) {
      return same_name(without_own_prefix(each.name), without_own_prefix(member.key));
    });
    if (theirs == of_pack.end() && ours == own.end()) {
      Words names = names_of(of_pack);
      for (const Argument& each : own) names.emplace_back(without_own_prefix(each.name));
      fail(Blame::command, "{}", unknown_name("argument", member.key, names));
    }
    const bool is_theirs = theirs != of_pack.end();
    const Argument& argument = is_theirs ? *theirs : *ours;
    auto values = values_for(argument, member);
    if (values &&
        !(is_theirs ? given.of_pack : given.own).emplace(without_own_prefix(argument.name), std::move(*values)).second)
      fail(Blame::command, "\"{}\" is given twice", argument.name);
  }
  for (const Argument& argument : own) {
    if (argument.required && !given.own.contains(argument.name))
      fail(Blame::command, "\"{}\" is missing", argument.name);
  }
  return given;
}

Request Posted::trigger(const Pack& pack, std::string_view name) const {
  const Json* args = find("args", Kind::object);
  const Json* written = name.empty() && args != nullptr ? args->find("happening") : nullptr;
  const std::string wanted = written != nullptr ? join(as_words(*written, "happening"), " ") : std::string(name);
  const Action& happening = action_called(pack.happenings, wanted, "happening");
  const std::array own = {options_of_any_action().front(), Argument{.name = "for"}};
  Arguments given = arguments(happening.arguments, own, written != nullptr ? "happening" : "");
  return Trigger{happening.name, std::move(given.of_pack), list_in(given.own, "without"),
                 text_in(given.own, "for").value_or("")};
}

Request Posted::request(const Pack& pack) const {
  const Json* written = find("action", Kind::text);
  if (written == nullptr) fail(Blame::command, R"("action" is missing, as in {{"action": "turn"}})");
  const std::string_view name = trim(written->text);
  if (const Action* action = find_action(pack.actions, name)) {
    Arguments given = arguments(action->arguments, options_of_any_action());
    return Act{action->name, std::move(given.of_pack), list_in(given.own, "without"), picks_in(given.own)};
  }
  if (const std::size_t space = std::min(name.find(' '), name.size()); same_name(name.substr(0, space), "trigger"))
    return trigger(pack, trim(name.substr(space)));
  const OwnAction* own = find_own_action(without_own_prefix(name));
  if (own != nullptr && own->action.name != "reload") return own->request(arguments({}, own->action.arguments).own);
  if (find_action(pack.happenings, name) != nullptr) return trigger(pack, name);
  Words names = names_of(pack.actions);
  for (const OwnAction& each : own_actions()) {
    if (each.action.name != "reload" && find_action(pack.actions, each.action.name) == nullptr)
      names.push_back(each.action.name);
  }
  fail(Blame::command, "{}", unknown_name("action", name, names));
}

Answers Posted::answers() const {
  Given given;
  for (const auto& [member, option] : {std::pair("dice", "dice"), {"cards", "card"}, {"replies", "replies"}}) {
    if (const Json* json = json_.find(member); json != nullptr && !json->is(Kind::null))
      given[option] = as_words(*json, member);
  }
  Answers answers{typed_in(given), given.contains("replies") ? given.at("replies") : Words()};
  answers.typed.ask_decisions = answers.typed.retry = given.contains("replies");
  return answers;
}

}  // namespace murphy
