#include "murphy/cli/usage.hpp"

#include "murphy/cli/console.hpp"

namespace murphy {
namespace {

Sheet::Grid grid_of(const Options& options, bool positional) {
  Sheet::Grid grid;
  for (const Option& option : options) {
    const std::string letter = option.letter != 0 ? phrase("-{}, ", option.letter) : "";
    const std::string spelling =
        positional ? option.placeholder : phrase("{}--{} {}", letter, option.name, option.placeholder);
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

}  // namespace

Options Usage::options() const {
  Options all;
  for (const Group& group : groups) all.insert(all.end(), group.options.begin(), group.options.end());
  return all;
}

Sheet Usage::help() const {
  Sheet sheet{std::string(trim(phrase("murphy {} {}", command, arguments))), {}};
  const auto add = [&](const std::string& heading, Sheet::Block block) {
    sheet.blocks.emplace_back(Sheet::Heading{heading, ""});
    sheet.blocks.push_back(std::move(block));
  };
  if (!summary.empty()) sheet.blocks.emplace_back(Sheet::Paragraph{summary});
  sheet.blocks.insert(sheet.blocks.end(), more.begin(), more.end());
  if (!positionals.empty()) add("Arguments", grid_of(positionals, true));
  for (const Group& group : groups) {
    if (!group.options.empty()) add(group.heading, grid_of(group.options, false));
  }
  if (!examples.empty()) add("Examples", Sheet::Paragraph{"  " + join(examples, "\n  ")});
  return sheet;
}

std::optional<Parsed> parse_or_help(const Words& line, const Usage& usage) {
  if (!asks_for_help(line)) return parse_line(line, usage.options(), usage.command);
  print(sheet_text(usage.help(), Format::text, style_for(Stream::out)));
  return std::nullopt;
}

void expect_words(const Parsed& parsed, const Usage& usage, std::size_t fewest, std::size_t most) {
  const std::string right(trim(phrase("murphy {} {}", usage.command, usage.arguments)));
  if (parsed.words.size() < fewest) fail(Blame::command, "something is missing. Write: {}", right);
  if (parsed.words.size() > most)
    fail(Blame::command, "unexpected '{}'. Write: {}", shortened(parsed.words[most]), right);
}

Options options_of(const Pack& pack, std::span<const Argument> arguments, bool positional) {
  Options options;
  for (const Argument& argument : arguments) {
    if (argument.positional != positional) continue;
    Words choices = fixed_choices(pack, argument);
    options.push_back(
        {argument.name, argument.placeholder, help_for(argument, choices), 0, argument.repeat, std::move(choices)});
  }
  return options;
}

Usage action_usage(const Pack& pack, const Action& action, std::string_view prefix) {
  Usage usage;
  usage.command = prefix.empty() ? action.name : phrase("{} {}", prefix, action.name);
  usage.arguments = trim(usage_of(action).substr(action.name.size()));
  usage.summary = action.help;
  usage.positionals = options_of(pack, action.arguments, true);
  usage.groups.push_back({"Options", options_of(pack, action.arguments)});
  if (!action.example.empty()) usage.examples.push_back(phrase("murphy {} {}", usage.command, action.example));
  return usage;
}

Given given_to(const Action& action, const Parsed& parsed, const Usage& usage) {
  Given given;
  std::size_t position = 0;
  for (const Argument& argument : action.arguments) {
    if (!argument.positional) {
      if (const auto found = parsed.options.find(argument.name); found != parsed.options.end()) given.insert(*found);
    } else if (position < parsed.words.size()) {
      given[argument.name] = {parsed.words[position++]};
    } else if (argument.required) {
      fail(Blame::command, "{} is missing. Write: murphy {} {}", argument.placeholder, usage.command, usage.arguments);
    }
  }
  if (position > 0 && parsed.words.size() > position) {
    fail(Blame::command,
         "unexpected '{}'. Write: murphy {} {}\nA name with a space needs quotes, and a list needs commas: 3,3",
         shortened(parsed.words[position]), usage.command, usage.arguments);
  }
  expect_words(parsed, usage, 0, position);
  return given;
}

}  // namespace murphy
