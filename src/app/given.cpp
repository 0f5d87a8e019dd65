#include "murphy/app/given.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

[[noreturn]] void refuse_value(std::string_view option, std::string message) {
  fail(Blame::command, openly({.message = std::move(message), .option = std::string(option)}));
}

}  // namespace

std::optional<std::string> text_in(const Given& options, std::string_view name) {
  const auto found = options.find(name);
  return found != options.end() && !found->second.empty() ? std::optional(found->second.front()) : std::nullopt;
}

Words list_in(const Given& options, std::string_view name) {
  Words items;
  const auto found = options.find(name);
  if (found == options.end()) return items;
  for (const auto& given : found->second) {
    for (const auto item : split(given, ',')) {
      if (trim(item).empty()) refuse_value(name, phrase("there is an empty value in '{}'", shortened(given)));
      items.emplace_back(trim(item));
    }
  }
  return items;
}

std::int64_t whole_number(std::string_view word, Range bounds, std::string_view option) {
  const auto number = parse_number(trim(word));
  if (number && bounds.holds(*number)) return *number;
  refuse_value(option, phrase("'{}' is not a whole number within the limits, {} to {}", shortened(word), bounds.low,
                              bounds.high));
}

std::optional<std::int64_t> number_in(const Given& options, std::string_view name, Range bounds) {
  const auto word = text_in(options, name);
  return word ? std::optional(whole_number(*word, bounds, name)) : std::nullopt;
}

Typed typed_in(const Given& options) {
  const auto take_ask = [](Words& words) {
    const bool asks = !words.empty() && same_name(words.back(), "ask");
    if (asks) words.pop_back();
    return asks;
  };
  Typed typed{list_in(options, "dice"), list_in(options, "card")};
  typed.ask_dice = take_ask(typed.dice);
  typed.ask_cards = take_ask(typed.cards);
  return typed;
}

std::optional<std::size_t> choice_in(const Given& options, std::string_view name, const Words& choices) {
  const auto word = text_in(options, name);
  if (!word) return std::nullopt;
  const auto found = std::ranges::find_if(choices, [&](const auto& choice) { return same_name(choice, *word); });
  if (found == choices.end()) refuse_value(name, unknown_name("value", *word, choices));
  return found - choices.begin();
}

std::string_view without_own_prefix(std::string_view name) {
  return name.substr(name.starts_with(own_prefix) ? own_prefix.size() : 0);
}

Audience audience_in(const Given& options, Audience usual) {
  const auto side = text_in(options, "to");
  if (!side)
    return options.contains("secret") ? Audience::referee()
                                      : (options.contains("public") ? Audience() : std::move(usual));
  if (trim(*side).empty()) refuse_value("to", "name a side");
  if (options.contains("secret") || options.contains("public"))
    refuse_value("to", phrase("this is for one side, so it cannot also be {}",
                              options.contains("secret") ? "for the referee alone" : "public"));
  return Audience::of_side(std::string(trim(*side)));
}

}  // namespace murphy
