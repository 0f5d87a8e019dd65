#include "change_rules.hpp"

#include <algorithm>

#include "assembly.hpp"
#include "murphy/app/calls.hpp"
#include "murphy/app/given.hpp"
#include "murphy/app/kept_secret.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/engine/drawn_rows.hpp"
#include "whom.hpp"

namespace murphy {
namespace {

Makeup makeup_from_json(const Json& json, const std::string& game_path) {
  Makeup makeup;
  for (const Json& saved : json.at("files", Json::Kind::array).items) {
    const bool is_path = saved.find("file") != nullptr;
    Makeup::File& file = makeup.files.emplace_back(
        is_path ? path_from(std::string(folder_of(game_path)), saved.text_at("file")) : saved.text_at("name"));
    for (const std::string_view option : reading_options) {
      if (saved.find(option) != nullptr) file.reading[std::string(option)] = {saved.text_at(option)};
    }
  }
  for (const Json& when : json.at("when", Json::Kind::array).items)
    makeup.schedules.push_back({when.text_at("table"), when.text_at("schedule")});
  return makeup.files.empty() ? throw UnplacedError("it names no file") : makeup;
}

/// "the table weather", or "the tables a and b".
std::string tables_in_words(const Pack& whole, const Pack& before) {
  Words names;
  for (const Table& table : whole.named_tables()) {
    if (!before.find_table(table.name) && !table.reading.linked)
      names.push_back(table.when ? phrase("{} ({})", table.name, table.when->words) : table.name);
  }
  return names.empty() ? ""
                       : phrase("New {}: {}.", names.size() == 1 ? "table" : "tables", shortened(listed(names), 600));
}

/// "Read 3 units for Germany and 2 for Soviet."
std::string units_read(const Roster& roster) {
  Words counts;
  for (const std::string& side : roster.sides()) {
    const auto count = std::ranges::count(roster.all(), side, &Unit::side);
    const auto lost =
        std::ranges::count_if(roster.all(), [&](const Unit& unit) { return unit.is_lost && unit.side == side; });
    counts.push_back(phrase("{} for {}{}", counts.empty() ? counted(count, "unit") : std::to_string(count), side,
                            lost > 0 ? phrase(" ({} lost)", lost) : ""));
  }
  return as_sentence("Read " + shortened(listed(counts), 600));
}

/// It has no file that could be read again, so a newer version can only be put on top of it.
bool is_sent_house_rule(const Makeup::File& file, Library& library) {
  if (library.path_of(file.name)) return false;
  library.read_as(read_options_in(file.reading));
  const auto tables = library.load(file.name).named_tables();
  return !tables.empty() && std::ranges::none_of(tables, &std::string::empty, &Table::replaces);
}

}  // namespace

Makeup makeup_in(const GameFile& file, const std::string& game_path) try {
  std::optional<Makeup> makeup;
  // Formats 1 and 2 had one file. Without that on record, it is whatever the command called it.
  std::string name;
  Given options;
  file.visit_standing([&](Entry& entry) {
    if (entry.request.find("files") != nullptr) makeup = makeup_from_json(entry.request, game_path);
    if (entry.number == file.last().pack.record && entry.command.size() > 1) {
      const Json* origin = entry.request.find("file");
      name = origin != nullptr ? path_from(std::string(folder_of(game_path)), origin->text) : entry.command[1];
    }
    if (const auto table = entry.number == 1 ? text_in(options_in_words(entry.command), "each-turn") : std::nullopt)
      options["each-turn"] = {*table};
    return !makeup;
  });
  return makeup ? *makeup : makeup_of({name}, options);
} catch (const UnplacedError& error) {
  fail(Blame::file, "the record of this game's files is damaged: {}", error.what());
}

Json saved_form(const Makeup& makeup, const std::string& game_path, const Library& library) {
  Json json = Json::of(Json::Kind::object);
  Json files = Json::of(Json::Kind::array);
  for (const auto& [name, reading] : makeup.files) {
    const auto path = library.file_beside(game_path, name);
    Json& saved = files.items.emplace_back(Json::of_texts({{path ? "file" : "name", path.value_or(name)}}));
    for (const auto& [option, values] : reading) saved.put(option, Json::of_text(values.back()));
  }
  json.put("files", std::move(files));
  Json& schedules = json.put("when", Json::of(Json::Kind::array));
  for (const auto& [table, schedule] : makeup.schedules)
    schedules.items.push_back(Json::of_texts({{"table", table}, {"schedule", schedule}}));
  return json;
}

NewRules rules_after(const Reload& reload, Makeup makeup, const Pack& now, Library& library) {
  if (reload.pack) {
    // A file of the game that is named takes its own place, and any other that of the first.
    const auto is_it = [&](const Makeup::File& file) {
      return same_name(file_stem(file.name), file_stem(*reload.pack));
    };
    const auto same = std::ranges::find_if(makeup.files, is_it);
    Makeup::File& file = same != makeup.files.end() ? *same : makeup.files.front();
    if (file_name(file.name) != file_name(*reload.pack)) file.reading.erase("from");
    library.read_as(read_options_in(file.reading));
    const Pack& newer = library.load(*reload.pack);
    file = {*reload.pack, newer.imported ? file.reading : Given()};
    // A pack that has been made of a table file says for itself what a turn brings.
    if (makeup.files.size() == 1 && newer.action("turn") != nullptr && now.action("turn") != nullptr)
      std::erase_if(makeup.schedules, [&](const Makeup::When& when) {
        return !newer.find_table(when.table) || !now.table(table_called(now, when.table)).when;
      });
  }
  Assembly assembly;
  assembly.add(makeup, library);
  NewRules rules{assembly.pack(), makeup, {"reload", reload.pack.value_or(makeup.files.front().name)}};
  rules.files = names_of(makeup.files);
  const bool is_one = rules.files.size() == 1;
  rules.news =
      rules.pack.source.text == now.source.text
          ? phrase("The game has {} just as {} already.", listed(rules.files), is_one ? "it is" : "they are")
          : phrase("The game goes on under {} as {}.", listed(rules.files), is_one ? "it now is" : "they now are");
  if (!is_one && !reload.pack) rules.command.pop_back();
  return rules;
}

NewRules rules_after(const Extend& extend, Makeup makeup, const Pack& now, Library& library) {
  const Makeup& more = extend.more;
  for (const Makeup::File& file : more.files) {
    const auto is_same = [&](const Makeup::File& other) { return library.is_same_source(other.name, file.name); };
    if (std::ranges::none_of(makeup.files, is_same)) {
      makeup.files.push_back(file);
    } else if (!is_sent_house_rule(file, library)) {
      fail(Blame::command, {.message = phrase("{} is in this game already", file.name), .remedy = Remedy::reload});
    }
  }
  Assembly assembly(now);
  assembly.add(more, library);
  NewRules rules{assembly.pack(), {}, words_of(extend), "", names_of(more.files)};
  rules.starts = rules.pack.parts.size() > now.parts.size();
  if (!more.files.empty()) rules.news = phrase("The game now includes {}.", listed(rules.files));
  add_sentence(rules.news, tables_in_words(rules.pack, now));
  for (const Makeup::When& when : more.schedules) {
    const Table& table = rules.pack.table(table_called(rules.pack, when.table));
    std::erase_if(makeup.schedules, [&](const Makeup::When& old) { return same_name(old.table, table.name); });
    makeup.schedules.push_back({table.name, table.when->words});
    if (more.files.empty()) add_sentence(rules.news, phrase("When {} is rolled: {}.", table.name, table.when->words));
  }
  rules.makeup = std::move(makeup);
  return rules;
}

void note_homes(const Words& files, const std::string& game_path, Library& library, State& state) {
  for (const std::string& file : files) {
    if (const auto home = library.file_beside(game_path, file)) name_in_game(library.load(file), *home, state);
  }
}

std::optional<Diagnostic> note_on(const Words& files, const Pack& whole, const State& state, const UnitList* units,
                                  Library& library) {
  std::vector<const Pack*> packs;
  std::vector<const Pack*> own_parts;
  for (const std::string& file : files) {
    packs.push_back(&library.load(file));
    if (packs.back()->imported || library.path_of(file)) own_parts.push_back(packs.back());
  }
  std::string note = units != nullptr ? units_read(state.roster) : "";
  if (units != nullptr) add_sentence(note, join(units->remarks, " "));
  std::vector<Unit> joined;
  if (units != nullptr) std::ranges::copy(state.roster.all(), std::back_inserter(joined));
  add_sentence(note, kept_secret(packs, joined));
  add_sentence(note, unmatched_nouns(whole, own_parts, state));
  if (note.empty()) return std::nullopt;
  return Diagnostic{.message = std::move(note), .severity = Severity::note};
}

}  // namespace murphy
