#include "murphy/cli/usage.hpp"

#include <algorithm>

namespace murphy {
namespace {

Sheet::Grid grid_of(const Options& options, bool positional) {
  Sheet::Grid grid;
  for (const Option& option : options) {
    const std::string letter = option.letter != 0 ? phrase("-{}, ", option.letter) : "";
    const std::string spelling =
        positional ? option.placeholder : phrase("{}{} {}", letter, option.spelling(), option.placeholder);
    grid.rows.push_back({{std::string(trim(spelling)), option.help}});
  }
  return grid;
}

std::string help_for(const Argument& argument, const Words& choices) {
  Words parts;
  if (!argument.help.empty())
    parts.push_back(argument.help.ends_with('.') ? argument.help.substr(0, argument.help.size() - 1) : argument.help);
  if (!choices.empty()) parts.push_back(listed(choices, "or"));
  std::string help = join(parts, ": ");
  if (argument.usual) help += phrase(" (default {})", *argument.usual);
  return std::string(trim(help));
}

/// A pack keeps a name that Murphy has too.
Options yielding_to_pack(Options options, const std::vector<Usage::Group>& groups) {
  for (Option& option : options) {
    for (const Usage::Group& group : groups) {
      const auto takes_name = [&](const Option& other) {
        return other.of_pack && !option.of_pack && other.name == option.name;
      };
      option.shadowed = option.shadowed || std::ranges::any_of(group.options, takes_name);
    }
  }
  return options;
}

}  // namespace

Options Usage::options() const {
  Options all;
  for (const Group& group : groups) all.insert(all.end(), group.options.begin(), group.options.end());
  return yielding_to_pack(std::move(all), groups);
}

Sheet Usage::help() const {
  Sheet sheet{std::string(trim(phrase("murphy {} {}", command, arguments))), {}};
  const auto add = [&](const std::string& heading, Sheet::Block block) {
    sheet.blocks.emplace_back(Sheet::Heading{heading, ""});
    sheet.blocks.push_back(std::move(block));
  };
  if (!summary.empty()) sheet.blocks.emplace_back(Sheet::Paragraph{summary});
  sheet.blocks.insert(sheet.blocks.end(), more.begin(), more.end());
  if (std::ranges::any_of(positionals, [](const Option& each) { return !each.help.empty(); }))
    add("Arguments", grid_of(positionals, true));
  for (const Group& group : groups) {
    if (!group.options.empty()) add(group.heading, grid_of(yielding_to_pack(group.options, groups), false));
  }
  if (!examples.empty()) add("Examples", Sheet::Paragraph{"  " + join(examples, "\n  ")});
  return sheet;
}

void Usage::check_words(const Words& given, bool has_options) const {
  if (words.holds(std::ssize(given))) return;
  const std::string right(trim(phrase("murphy {} {}", command, arguments)));
  if (std::ssize(given) < words.low) {
    const std::string missing = given.size() < positionals.size() ? positionals[given.size()].placeholder : "something";
    fail_openly(Blame::command, "{} is missing. Write: {}", missing, right);
  }
  fail_openly(
      Blame::command, "unexpected '{}'. Write: {}{}", shortened(given[static_cast<std::size_t>(words.high)]), right,
      positionals.empty() && !has_options ? "" : "\nA name with a space needs quotes, and a list needs commas: 3,3");
}

Options options_of(std::span<const Form::Field> fields, bool positional) {
  Options options;
  for (const auto& [argument, choices, parts, leader, led_choices] : fields) {
    if (argument->positional != positional) continue;
    options.push_back({argument->name, argument->placeholder, help_for(*argument, choices), 0, argument->repeat,
                       choices, true, false, argument->list, argument->required && !argument->usual});
  }
  return options;
}

Usage action_usage(const Form& form, std::string_view prefix) {
  const Action& action = *form.action;
  Usage usage;
  usage.command = prefix.empty() ? action.name : phrase("{} {}", prefix, action.name);
  usage.arguments = trim(usage_of(action).substr(action.name.size()));
  usage.summary = action.help;
  usage.positionals = options_of(form.fields, true);
  usage.words = {
      std::ranges::count_if(action.arguments, [](const Argument& each) { return each.positional && each.required; }),
      std::ssize(usage.positionals)};
  usage.groups.push_back({"Options", options_of(form.fields)});
  if (!action.example.empty()) usage.examples.push_back(phrase("murphy {} {}", usage.command, action.example));
  return usage;
}

Given given_to(std::span<const Argument> arguments, const Parsed& parsed) {
  Given given;
  auto word = parsed.words.begin();
  for (const Argument& argument : arguments) {
    const auto option = parsed.pack_options.find(argument.name);
    if (argument.positional && word != parsed.words.end()) given[argument.name] = {*word++};
    if (!argument.positional && option != parsed.pack_options.end()) given.insert(*option);
  }
  return given;
}

}  // namespace murphy
