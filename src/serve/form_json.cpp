#include "form_json.hpp"

#include "murphy/app/given.hpp"
#include "murphy/app/inspect.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
  Json json = Json::of(Json::Kind::array);
  for (const auto& item : items) json.items.push_back(convert(item));
  return json;
}

Json field_json(const Form::Field& field) {
  constexpr std::array<std::string_view, 4> types = {"text", "number", "flag", "dice"};
  const Argument& argument = *field.argument;
  Json json = Json::of_texts({{"name", argument.name},
                              {"type", types.at(static_cast<std::size_t>(argument.type))},
                              {"help", argument.help},
                              {"placeholder", argument.placeholder},
                              {"separators", argument.separators}});
  const bool is_open = argument.open || argument.type == Argument::Type::number || field.choices.empty();
  for (const auto& [key, flag] : {std::pair("positional", argument.positional),
                                  {"required", argument.required && !argument.usual},
                                  {"open", is_open},
                                  {"list", argument.list},
                                  {"repeat", argument.repeat}})
    json.put(key, Json::of_flag(flag));
  if (argument.usual) json.put("default", Json::of_text(*argument.usual));
  if (argument.type == Argument::Type::number) {
    json.put("min", Json::of_number(argument.bounds.low));
    json.put("max", Json::of_number(argument.bounds.high));
  }
  json.put("choices", Json::of_words(field.choices));
  json.put("parts", array_of(field.parts, field_json));
  return json;
}

Json form_json(const Form& form, std::string_view prefix) {
  Json json = Json::of_texts({{"action", phrase("{}{}", prefix, form.action->name)},
                              {"label", form.action->name},
                              {"help", form.action->help}});
  json.put("fields", array_of(form.fields, field_json));
  return json;
}

/// Those that this game has a use for. A request names no file, so `reload` is not among them.
Json commands_json(const Forms& forms, const Pack& pack) {
  Json json = Json::of(Json::Kind::array);
  for (const OwnAction& own : own_actions()) {
    const std::string& name = own.action.name;
    const Form form = own.form(forms);
    const bool is_taken = find_action(pack.actions, name) != nullptr;
    const bool lacks_choices = !own.offers.empty() && own.offers.front() != OwnAction::Offer::nothing &&
                               form.fields.front().choices.empty() && !form.fields.front().argument->open;
    const bool is_idle =
        (name == "pick" && forms.picks.empty()) || (is_among(name, {"draw", "reshuffle"}) && !forms.has_own_tables);
    if (name != "reload" && !(name == "turn" && is_taken) && !lacks_choices && !is_idle)
      json.items.push_back(form_json(form, is_taken ? own_prefix : ""));
  }
  return json;
}

}  // namespace

Json picks_json(const Forms& forms) {
  return array_of(forms.picks, [](const Forms::Pick& pick) {
    Json json = Json::of_texts({{"side", pick.open.side}, {"title", pick.open.title}, {"kind", pick.open.kind}});
    json.put("count", Json::of_number(pick.open.count));
    json.put("choices", array_of(pick.names, [&](const std::string& name) {
               return Json::of_texts({{"name", name}, {"handle", phrase("{}:{}", pick.open.side, name)}});
             }));
    return json;
  });
}

std::string form_members(const Forms& forms, const Pack& pack) {
  Json next = Json::of_texts({{"action", pack.next.action}});
  next.put("ask", Json::of_words(pack.next.ask));
  Json all = Json::of(Json::Kind::object);
  all.put("picks", picks_json(forms));
  all.put("next", std::move(next));
  all.put("actions", array_of(forms.actions, [](const Form& form) { return form_json(form, ""); }));
  all.put("happenings", array_of(forms.happenings, [](const Form& form) { return form_json(form, "trigger "); }));
  all.put("commands", commands_json(forms, pack));
  all.put("cues", Json::of_words(forms.cues));
  std::string members;
  for (const Json& member : all.items) JsonWriter(members += phrase(R"(,"{}":)", member.key)).value(member);
  return members;
}

std::vector<Argument> options_of_new_game(const Pack& pack) {
  using Type = Argument::Type;
  const auto choices = [](const Words& names) { return Expr{Expr::Constant{Value(List(names.begin(), names.end()))}}; };
  std::vector<Argument> options = {
      {.name = "each-turn", .help = "Roll this table every turn", .choices = choices(names_of(pack.own_tables()))},
      {.name = "turns",
       .help = "How many turns the game is to last",
       .type = Type::number,
       .bounds = {1, limits::argument}},
      {.name = "picks", .help = "Who picks units", .choices = choices({"players", "random"})},
      {.name = "without", .help = "Roll again on rows with these tags or outcomes", .list = true},
      {.name = "seed", .help = "The same seed gives the same dice", .type = Type::number, .bounds = {0, limits::seed}}};
  std::erase_if(options, [&](const Argument& option) {
    return (option.name == "each-turn" && !pack.imported) || std::ranges::count(names_of(pack.setup), option.name) > 0;
  });
  for (Argument& option : options) option.name.insert(0, own_prefix);
  return options;
}

Json setup_json(const Pack& pack) {
  const std::vector<Argument> own = options_of_new_game(pack);
  Json json = Json::of_texts({{"title", pack.title}, {"help", pack.help}});
  json.put("fields", array_of(fields_of(pack, pack.setup), field_json));
  json.put("options", array_of(fields_of(pack, own), field_json));
  return json;
}

Json packs_json(Library& library) {
  std::vector<Listed> packs = list_packs(library);
  std::erase_if(packs, [](const Listed& each) { return each.pack == nullptr; });
  return array_of(packs, [](const Listed& each) {
    return Json::of_texts({{"name", each.name}, {"title", each.pack->title}, {"help", each.pack->help}});
  });
}

}  // namespace murphy
