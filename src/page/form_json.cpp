#include "form_json.hpp"

#include "murphy/app/given.hpp"
#include "murphy/app/inspect.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/names.hpp"
#include "murphy/import/builtin.hpp"

namespace murphy {
namespace {

void write_led_choices(JsonWriter& out, const Form::Field& field) {
  out.member("follows", [&] {
    out.member("field", field.leader->name).key("choices").each(field.led_choices, [&](const auto& led) {
      out.value([&] { out.member("after", led.first).member("choices", led.second); });
    });
  });
}

void write_fields(JsonWriter& out, std::span<const Form::Field> fields) {
  constexpr std::array<std::string_view, 4> types = {"text", "number", "flag", "dice"};
  out.each(fields, [&](const Form::Field& field) {
    const Argument& argument = *field.argument;
    const bool is_number = argument.type == Argument::Type::number;
    out.value([&] {
      out.member("name", argument.name).member("type", types.at(static_cast<std::size_t>(argument.type)));
      out.member("help", argument.help)
          .member("placeholder", argument.placeholder)
          .member("separators", argument.separators);
      out.member("positional", argument.positional).member("required", argument.required && !argument.usual);
      out.member("open", argument.open || is_number || field.choices.empty());
      out.member("list", argument.list).member("repeat", argument.repeat).member_if_any("default", argument.usual);
      if (is_number) out.member("min", argument.bounds.low).member("max", argument.bounds.high);
      if (argument.list && argument.items.low == argument.items.high) out.member("count", argument.items.high);
      if (field.leader != nullptr) write_led_choices(out, field);
      write_fields(out.member("choices", field.choices).key("parts"), field.parts);
    });
  });
}

bool is_played_by_new(const Action& action) {
  return std::ranges::any_of(action.steps, [](const Step& step) {
    const auto* due = step.as<verb::Due>();
    return due != nullptr && due->moment == verb::Due::Moment::pregame;
  });
}

void write_form(JsonWriter& out, const Form& form, std::string_view prefix) {
  out.value([&] {
    out.member("action", phrase("{}{}", prefix, form.action->name)).member("label", form.action->name);
    out.member_if_any("played_by_new", is_played_by_new(*form.action));
    write_fields(out.member("help", form.action->help).key("fields"), form.fields);
  });
}

/// Those of Murphy's own that this game has a use for. A request names no file, so `reload` is not among them.
std::vector<Form> commands_for(const Forms& forms, const Standing& standing, const Pack& pack) {
  std::vector<Form> commands;
  for (const OwnAction& own : own_actions()) {
    const std::string& name = own.action.name;
    Form form = own.form(forms);
    const auto lacks_choices = [&](const Form::Field& field) {
      return field.choices.empty() &&
             std::ranges::count(own.chosen, field.argument->name, &OwnAction::Chosen::argument) > 0;
    };
    const auto cannot_be_filled = [&](const Form::Field& field) {
      return field.argument->required && !field.argument->open && lacks_choices(field);
    };
    const bool is_idle = (name == "pick" && standing.picks.empty()) ||
                         (is_among(name, {"draw", "reshuffle"}) && !forms.has_own_tables) ||
                         (name == "turn" && find_action(pack.actions, name) != nullptr);
    if (is_among(name, {"include", "reload"}) || is_idle || std::ranges::any_of(form.fields, cannot_be_filled))
      continue;
    std::erase_if(form.fields,
                  [&](const Form::Field& field) { return field.argument->name == "to" && lacks_choices(field); });
    commands.push_back(std::move(form));
  }
  return commands;
}

/// Empty unless each row can be looked up by its title, and they are few enough for a menu.
Words titles_to_choose(const Table& table) {
  constexpr std::size_t most = 100;
  Words titles;
  if (table.is_deck || table.rows.size() > most) return titles;
  for (const Row& row : table.rows) {
    const Template& title = row.say.title;
    if (row.ranges.empty()) continue;
    if (title.empty() || !title.holes.empty() || is_digit(title.words[0]) ||
        std::ranges::count(titles, title.words) > 0)
      return {};
    titles.push_back(title.words);
  }
  return titles;
}

}  // namespace

void write_forms(JsonWriter& out, const Forms& forms, const Standing& standing, const Pack& pack) {
  out.member("next", [&] { out.member("action", pack.next.action).member("ask", pack.next.ask); });
  out.key("actions").each(forms.actions, [&](const Form& form) { write_form(out, form, ""); });
  out.key("happenings").each(forms.happenings, [&](const Form& form) { write_form(out, form, "trigger "); });
  out.key("commands").each(commands_for(forms, standing, pack), [&](const Form& form) {
    write_form(out, form, find_action(pack.actions, form.action->name) != nullptr ? own_prefix : "");
  });
  out.member("parts", pack.parts);
  const Words built_in = builtin_names();
  out.key("tables").each(pack.own_tables(), [&](const Table& table) {
    if (table.name.empty() || table.is_reference) return;
    out.value([&] {
      write_table(out, table);
      out.member_if_any("titles", titles_to_choose(table));
      out.member_if_any("own", forms.has_own_tables || std::ranges::count(built_in, table.part) == 0);
    });
  });
}

void write_table(JsonWriter& out, const Table& table) {
  const Words headings = table.headings();
  out.member("name", table.name).member("title", table.title).member("dice", table.dice ? table.dice->text : "");
  out.member("columns", headings.size() > 1 ? headings : Words()).member_if_any("secret", table.is_secret);
  out.member_if_any("replaces", table.replaces);
  out.member_if_any("needs_column", !table.roll_columns.empty()).member("when", table.when ? table.when->words : "");
}

std::vector<Argument> options_of_new_game(const Pack& pack) {
  using Type = Argument::Type;
  const auto choices = [](const Words& names) { return Expr{Expr::Constant{Value(List(names.begin(), names.end()))}}; };
  std::vector<Argument> options = {
      {.name = "turns",
       .help = "How many turns the game is to last",
       .type = Type::number,
       .bounds = {1, limits::argument}},
      {.name = "picks", .help = "Who picks units", .choices = choices({"players", "random"})},
      {.name = "without", .help = "Roll again on rows with these tags or outcomes", .list = true},
      {.name = "seed", .help = "The same seed gives the same dice", .type = Type::number, .bounds = {0, limits::seed}}};
  std::erase_if(options,
                [&](const Argument& option) { return std::ranges::count(names_of(pack.setup), option.name) > 0; });
  for (Argument& option : options) option.name.insert(0, own_prefix);
  return options;
}

void write_setup(JsonWriter& out, const Pack& pack, const Words& seats) {
  const std::vector<Argument> own = options_of_new_game(pack);
  write_fields(out.member("title", pack.title).member("help", pack.help).key("fields"), fields_of(pack, pack.setup));
  write_fields(out.key("options"), fields_of(pack, own));
  if (pack.units.sides && !seats.empty())
    out.member("seats", [&] { out.member("field", pack.setup[*pack.units.sides].name).member("sides", seats); });
}

std::vector<PackChoice> packs_on(Library& library) {
  std::vector<PackChoice> packs;
  for (const Listed& each : list_packs(library)) {
    if (each.pack != nullptr) packs.push_back({each.name, each.pack->title, each.pack->help});
  }
  return packs;
}

}  // namespace murphy
