#include "pack_reader.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/pack/references.hpp"
#include "murphy/pack/reserved.hpp"

namespace murphy {

PackReader::PackReader(const Draft& draft, const Json& json, Pack& pack, Faults& faults)
    : draft_(&draft),
      json_(&json),
      pack_(&pack),
      reader_(pack, faults, json.find("name") != nullptr ? json.find("name")->text : "") {
  reader_.lenders = Lenders(json);
  reader_.follows = !pack.parts.empty();
  pack.parts.push_back(reader_.part());
}

void PackReader::read_names() {
  check_format();
  reader_.expect_object(*json_,
                        {"$schema", "format",  "name",     "title",   "help",    "author", "source", "licence",
                         "rules",   "rulings", "tags",     "setup",   "saved",   "start",  "status", "happenings",
                         "tables",  "decks",   "routines", "options", "actions", "units",  "next",   "retired"});
  read_credits();
  name_tables();
  read_saved();
  name_routines();
}

void PackReader::read_heads(const std::deque<PackReader>& others) {
  for (const PackReader& other : others) {
    for (const std::string& name : other.reader_.saved()) {
      if (!reader_.saved().contains(name)) reader_.saved_by_others.emplace(name, other.reader_.part());
    }
  }
  for (std::size_t i = 0; i < section("routines").size(); ++i) read_routine_head(i);
  read_units();
  for (const Json& json : section("happenings")) {
    Action happening = read_happening(json);
    const Action* shared = reader_.follows ? find_action(pack_->happenings, happening.name) : nullptr;
    if (shared == nullptr)
      pack_->happenings.push_back(std::move(happening));
    else if (names_of(shared->arguments) != names_of(happening.arguments))
      reader_.fault(json, phrase("two packs have a happening '{}', with different arguments", happening.name));
  }
}

PartSteps PackReader::read_rules() {
  for (const Json& action : section("actions")) {
    if (!same_name(action.key, "turn") && find_action(pack_->actions, action.key) != nullptr)
      reader_.renamed_actions.emplace(name_key(action.key), phrase("{}:{}", reader_.part(), action.key));
  }
  PartSteps own{steps_in_new_view(find("start"))};
  for (std::size_t i = 0; i < table_json_.size(); ++i) read_table_at(i);
  for (std::size_t i = 0; i < section("routines").size(); ++i) read_routine(i);
  NameSet taken;
  for (const Json& json : section("actions")) {
    Action action = read_action(json, !taken.insert(name_key(json.key)).second);
    if (same_name(action.name, "turn")) {
      own.turn = action;
      if (find_action(pack_->actions, "turn") != nullptr) continue;
    } else if (const auto renamed = reader_.renamed_actions.find(name_key(action.name));
               renamed != reader_.renamed_actions.end()) {
      action.name = renamed->second;
    }
    pack_->actions.push_back(std::move(action));
  }
  own.status = steps_in_new_view(find("status"));
  if (const Json* next = find("next"); next != nullptr && !reader_.follows) read_usual_step(*next);
  for (const Json& row : reader_.items(find("retired"))) read_retired_row(reader_, row);
  if (!draft_->is_of_game) reader_.check_late_names();
  return own;
}

const Json* PackReader::find(std::string_view key) const {
  return json_->find(key);
}

std::span<const Json> PackReader::section(std::string_view key) {
  return reader_.items(find(key), Json::Kind::object);
}

Steps PackReader::steps_in_new_view(const Json* json) {
  const ViewMark mark(reader_);
  return read_steps(reader_, json);
}

void PackReader::read_units() {
  const ViewMark mark(reader_);
  try {
    UnitRules rules = read_unit_rules(reader_, find("units"));
    if (rules.sides && !reader_.saved().contains(pack_->setup[*rules.sides].variable)) rules.sides.reset();
    add_unit_rules(std::move(rules), *pack_);
  } catch (const UnplacedError& error) {
    reader_.fault(*json_, error.what());
  }
}

void PackReader::read_usual_step(const Json& json) {
  const bool is_name = json.is(Json::Kind::text);
  if (!is_name && !reader_.expect_object(json, {"action", "ask"})) return;
  const std::string name = reader_.text(is_name ? &json : reader_.require(json, "action"));
  const Action* action = find_action(pack_->actions, name);
  if (action == nullptr) return reader_.fault(json, unknown_name("action", name, names_of(pack_->actions)));
  pack_->next = {action->name, reader_.words(json.find("ask"))};
  const Words arguments = names_of(action->arguments);
  for (const auto& asked : pack_->next.ask) {
    if (std::ranges::count(arguments, asked) == 0)
      reader_.fault(*json.find("ask"), unknown_name("argument", asked, arguments));
  }
}

void PackReader::check_format() {
  const Json* format = reader_.require(*json_, "format");
  if (format != nullptr && format->is(Json::Kind::number) && format->number > pack_format) {
    fail_at(pack_->source, format->offset,
            phrase("this pack is in format {}, and needs a newer Murphy: this one reads format {}", format->number,
                   pack_format));
  }
  reader_.number(format, pack_format, {1, pack_format});
}

void PackReader::check_name(const Json& json, const std::string& name) {
  if (trim(name).empty() || reads_as_dice(name)) {
    reader_.fault_at_key(json, phrase("'{}' cannot be a name, as it is empty or reads as dice", name));
  }
}

void PackReader::read_credits() {
  const Json* name = reader_.require(*json_, "name");
  if (name != nullptr && reader_.expect(*name, Json::Kind::text)) check_name(*name, name->text);
  if (!reader_.follows) {
    pack_->name = reader_.part();
    pack_->title = find("title") != nullptr ? reader_.text(find("title")) : pack_->name;
    pack_->help = reader_.text(find("help"));
  }
  extend(pack_->author, "; ", reader_.text(find("author")));
  extend(pack_->origin, "; ", reader_.text(find("source")));
  extend(pack_->licence, "; ", reader_.text(find("licence")));
  std::ranges::move(reader_.words(find("rules")), std::back_inserter(pack_->rules));
  for (auto& ruling : reader_.words(find("rulings"))) pack_->rulings.push_back({"", std::move(ruling)});
  for (auto& tag : reader_.words(find("tags"))) reader_.tags.insert(std::move(tag));
}

void PackReader::name_tables() {
  first_table_ = pack_->tables.size();
  for (const bool decks : {false, true}) {
    for (const Json& json : section(decks ? "decks" : "tables")) {
      check_name(json, json.key);
      const bool is_anothers = pack_->find_table(json.key).value_or(TableId{first_table_}).index < first_table_;
      const std::string name = is_anothers ? phrase("{}:{}", reader_.part(), json.key) : json.key;
      if (!pack_->table_keys.emplace(name_key(name), TableId{pack_->tables.size()}).second) {
        reader_.fault_at_key(json, phrase("there is already a table named '{}'", shortened(json.key)));
        continue;
      }
      Table& table = pack_->tables.emplace_back();
      table.name = name;
      table.part = reader_.part();
      table.is_deck = decks;
      table_json_.push_back(&json);
    }
  }
}

void PackReader::read_table_at(std::size_t i) {
  Faults& faults = reader_.faults();
  const auto earlier = std::ssize(faults);
  if (draft_->readings) pack_->tables[i].reading = draft_->readings->at(i);
  Table table = read_table(reader_, *table_json_[i], pack_->tables[first_table_ + i]);
  if (draft_->readings) {
    const auto is_error = [](const Fault& fault) { return fault.severity == Severity::error; };
    std::ranges::copy_if(table.reading.faults, std::back_inserter(table.faults), is_error);
    std::erase_if(table.reading.faults, is_error);
    // What the file's reader has refused makes no sense to the loader either, and its words are the better ones.
    if (!table.faults.empty() && table.rows.empty()) faults.resize(static_cast<std::size_t>(earlier));
    const auto errors = std::partition(faults.begin() + earlier, faults.end(),
                                       [](const Fault& fault) { return fault.severity != Severity::error; });
    table.faults.insert(table.faults.end(), errors, faults.end());
    faults.erase(errors, faults.end());
    // A slip in an event's phrase has a suggestion of its own.
    if (!table.faults.empty() && table_json_[i]->find("events") == nullptr)
      end_with_export(table.faults, pack_->source);
  }
  pack_->tables[first_table_ + i] = std::move(table);
}

void PackReader::read_saved() {
  for (const Json& json : reader_.items(find("setup"))) {
    Argument option = read_argument(reader_, json, false);
    reader_.declare_saved(option.variable, json);
    try {
      add_option(std::move(option), *pack_);
    } catch (const UnplacedError& error) {
      if (reader_.follows) reader_.fault(json, error.what());
    }
  }
  for (const Json& json : section("saved")) {
    const auto is_option = [&](const Argument& option) { return option.variable == json.key; };
    if (reader_.follows && (find_in(pack_->saved, json.key) != nullptr || std::ranges::any_of(pack_->setup, is_option)))
      reader_.fault_at_key(json, phrase("two packs save a value called '{}'", json.key));
    reader_.declare_saved(json.key, json);
    pack_->saved.emplace_back(json.key, reader_.constant(json));
  }
}

void PackReader::name_routines() {
  first_routine_ = pack_->routines.size();
  for (const Json& json : section("routines")) {
    if (!reader_.declare_routine(json.key, pack_->routines.size())) {
      reader_.fault_at_key(json, phrase("there is already a routine named '{}'", shortened(json.key)));
    }
    Routine& routine = pack_->routines.emplace_back();
    routine.name = json.key;
    routine.offset = json.key_offset;
  }
}

void PackReader::read_routine_head(std::size_t index) {
  const Json& json = find("routines")->items[index];
  Routine& routine = pack_->routines[first_routine_ + index];
  if (!reader_.expect_object(json, {"takes", "values", "gives", "label", "help", "ruling", "do"})) return;
  routine.takes = reader_.words(json.find("takes"));
  routine.values = reader_.words(json.find("values"));
  routine.label = reader_.text(json.find("label"));
  const Json* gives = json.find("gives");
  if (gives != nullptr && gives->is(Json::Kind::object)) {
    for (const Json& gift : gives->items) routine.gives.push_back({gift.key, {}});
  } else {
    for (auto& name : reader_.words(gives)) routine.gives.push_back({std::move(name), {}});
  }
}

void PackReader::read_routine(std::size_t index) {
  const Json& json = find("routines")->items[index];
  if (!json.is(Json::Kind::object)) return;
  Routine& routine = pack_->routines[first_routine_ + index];
  const ViewMark mark(reader_);
  for (const auto& name : routine.takes) reader_.declare(name, *json.find("takes"));
  for (auto& gift : routine.gives) gift.paper = reader_.text_template(json.find("gives")->find(gift.name));
  routine.steps = read_steps(reader_, reader_.require(json, "do"));
  check_set(json.find("values"), routine.values);
  check_set(json.find("gives"), names_of(routine.gives));
  reader_.ruling(json, "");
}

void PackReader::check_set(const Json* json, const Words& names) {
  for (const auto& name : names) {
    if (!reader_.is_in_view(name)) reader_.fault(*json, unknown_name("name", name, reader_.view));
  }
}

/// An argument is written in place, or named from the pack's own "options".
const Json* PackReader::argument_json(const Json& item) {
  if (!item.is(Json::Kind::text)) return &item;
  Words names;
  for (const Json& option : section("options")) {
    if (names.emplace_back(option.key) == item.text) return &option;
  }
  reader_.fault(item, unknown_name("option", item.text, names));
  return nullptr;
}

void PackReader::read_arguments(const Json& json, Action& action) {
  // Flags are bound before the rest, so the choices of any argument may use them.
  for (const Json& item : reader_.items(json.find("options"))) {
    const Json* written = argument_json(item);
    const Json* type = written != nullptr ? written->find("type") : nullptr;
    if (type != nullptr && type->text == "flag")
      reader_.view.push_back(read_argument(reader_, *written, false).variable);
  }
  for (const bool positional : {true, false}) {
    for (const Json& item : reader_.items(json.find(positional ? "args" : "options"))) {
      if (const Json* written = argument_json(item))
        add_argument(action, read_argument(reader_, *written, positional), item);
    }
  }
}

void PackReader::add_argument(Action& action, Argument argument, const Json& at) {
  for (const Argument& earlier : action.arguments) {
    if (earlier.name == argument.name) reader_.fault(at, phrase("there is already an argument '{}'", argument.name));
    if (argument.positional && argument.required && !earlier.required) {
      reader_.fault(at, "an argument that must be given cannot follow one that may be left out");
    }
  }
  reader_.declare(argument.variable, at);
  if (argument.edits && argument.choices) reader_.stand_for_entry(argument.variable, *argument.choices, at);
  action.arguments.push_back(std::move(argument));
}

Action PackReader::read_happening(const Json& json) {
  Action happening;
  happening.name = json.key;
  const ViewMark mark(reader_);
  if (json.is(Json::Kind::text)) {
    happening.help = json.text;
  } else if (reader_.expect_object(json, {"help", "args", "options"})) {
    happening.help = reader_.text(json.find("help"));
    read_arguments(json, happening);
  }
  return happening;
}

Action PackReader::read_action(const Json& json, bool is_taken) {
  Action action;
  action.name = json.key;
  check_name(json, json.key);
  if (is_reserved_command(json.key) || json.key.starts_with('-') || is_taken) {
    reader_.fault_at_key(json, phrase("an action cannot be called '{}': that name is reserved or taken", json.key));
  }
  if (!reader_.expect_object(json, {"help", "example", "args", "options", "game", "ruling", "do"})) return action;
  action.help = reader_.text(json.find("help"));
  action.example = reader_.text(json.find("example"));
  action.needs_game = reader_.flag(json.find("game"));
  reader_.ruling(json, action.name);
  const ViewMark mark(reader_);
  read_arguments(json, action);
  action.steps = read_steps(reader_, reader_.require(json, "do"));
  return action;
}

}  // namespace murphy
