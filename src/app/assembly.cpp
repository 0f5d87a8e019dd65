#include "assembly.hpp"

#include <algorithm>
#include <set>

#include "house_rules.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/pack/references.hpp"

namespace murphy {
namespace {

Json* member_of(Json& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &Json::key);
  return found != object.items.end() ? &*found : nullptr;
}

/// False if the table has no such column.
bool take_column(const std::string& wanted, const Table& table, Json& json) try {
  const Words headings = table.headings();
  if (headings.size() < 2) return false;
  const std::size_t column = choose_column(headings, wanted).index;
  const auto narrow = [&](Json& holder, std::string_view key) {
    const Json* all = holder.find(key);
    const Json* one = all != nullptr ? all->find(headings[column]) : nullptr;
    one != nullptr
        ? set_member(holder, key, *one)
        : static_cast<void>(std::erase_if(holder.items, [&](const Json& member) { return member.key == key; }));
    return one != nullptr;
  };
  std::vector<Json>& rows = member_of(json, "rows")->items;
  if (!table.roll_columns.empty()) {
    std::erase_if(rows, [&](Json& row) { return !narrow(row, "roll"); });
    narrow(json, "dice");
    return true;
  }
  for (Json& row : rows) {
    Json* cells = member_of(row, "cells");
    if (cells == nullptr) continue;
    *cells = Json(cells->items.at(column));
    cells->key = "text";
  }
  set_member(json, "columns", Json::of_words({headings[column]}));
  return true;
} catch (const UnplacedError&) {
  return false;
}

/// A fault in a table that is rolled unasked is refused now, and not on the turn that meets it.
void check_rollable(const Pack& pack, std::vector<TableId> tables) {
  for (std::size_t index = 0; index < pack.table_keys.size(); ++index) {
    if (pack.tables[index].when) tables.push_back({index});
  }
  for (const TableId id : tables_reached(pack, std::move(tables))) RowPicker(pack, id, {});
}

/// A house rule may end an event of the game, or one of its own file.
void check_endings(const Pack& file, const Pack& game) {
  std::set<std::string> known;
  for (const Pack* pack : {&file, &game}) {
    for (const EffectRule& effect : pack->effects) {
      known.insert(effect.name);
      known.insert(effect.groups.begin(), effect.groups.end());
    }
  }
  for (const Table& house : file.named_tables()) {
    for (const Row& row : house.replaces.empty() ? std::span<const Row>() : house.rows) {
      for (const std::string& name : row.rule ? file.effects[*row.rule].row->ends : Words()) {
        if (!known.contains(name))
          fail_at(file.source, row.offset, unknown_name("effect or group", name, Words(known.begin(), known.end())));
      }
    }
  }
}

/// Only the line's word on who hears outlasts it, so that a change of turns gives no secret away.
std::string with_same_hearers(std::string words, const Rare<Schedule>& old) try {
  const Schedule now = parse_schedule(words);
  if (!old || now.is_private || now.is_secret || now.is_public) return words;
  return words + (old->is_secret ? ", in secret" : (old->is_private ? ", in private" : ""));
} catch (const UnplacedError& error) {
  fail_openly(Blame::command, "{}", error.what());
}

}  // namespace

Json* table_in(Json& part, std::string_view name) {
  for (const char* section : {"tables", "decks"}) {
    Json* tables = member_of(part, section);
    for (Json& table : tables != nullptr ? std::span(tables->items) : std::span<Json>()) {
      if (same_name(table.key, name)) return &table;
    }
  }
  return nullptr;
}

void set_member(Json& object, std::string_view key, Json value) {
  value.key = key;
  Json* old = member_of(object, key);
  old != nullptr
      ? static_cast<void>(*old = std::move(value))
      : static_cast<void>(object.items.insert(std::ranges::find(object.items, "rows", &Json::key), std::move(value)));
}

void write_in(const TableOptions& options, const Pack& pack, Json& json) {
  bool has_column = false;
  for (const Table& table : pack.named_tables()) {
    Json& written = *table_in(json, table.name);
    has_column = (options.column && take_column(*options.column, table, written)) || has_column;
    if (table.is_deck) continue;
    if (options.dice && (!table.dice || pack.own_tables().size() == 1) && !table.reading.linked)
      set_member(written, "dice", Json::of_text(options.dice->text));
    if (options.overlap)
      set_member(written, "overlap", Json::of_text(overlap_names.at(static_cast<std::size_t>(*options.overlap))));
    if (options.gap) set_member(written, "gap", Json::of_text(gap_names.at(static_cast<std::size_t>(*options.gap))));
  }
  if (options.column && !has_column)
    fail(Blame::command,
         {.message = phrase("no table of {} has a column '{}'", pack.source.name, shortened(*options.column)),
          .option = "column"});
}

Assembly::Assembly(const Pack& stored) : first_(stored.source) {
  Json json = read_json_draft(stored.source).json;
  parts_ = json.find("format") != nullptr ? std::vector{std::move(json)} : std::move(json.items.front().items);
}

void Assembly::add(const Makeup& makeup, Library& library) {
  bool has_table_file = false;
  for (const Makeup::File& file : makeup.files) {
    include(file, makeup, library);
    has_table_file = has_table_file || library.load(file.name).imported;
  }
  for (const Makeup::File& file : has_table_file ? std::span<const Makeup::File>() : makeup.files) {
    if (!file.reading.empty() && !file.reading.contains("from"))
      fail(Blame::command, openly({.message = "this is for a table file. A pack says for itself how it is rolled",
                                   .option = file.reading.begin()->first}));
  }
  for (const auto& [table, faults] : loose_ends_) {
    const auto has_it = [&name = table](Json& part) {
      return table_in(part, name) != nullptr || table_in(part, with_article(name)) != nullptr;
    };
    if (std::ranges::none_of(parts_, has_it)) throw Error(Blame::file, faults);
  }
  for (const Makeup::When& when : makeup.schedules) schedule(when);
}

void Assembly::include(const Makeup::File& file, const Makeup& makeup, Library& library) {
  if (limits::game_files.exceeded_by(parts_.size() + 1))
    fail_openly(Blame::command, "{}", describe(limits::game_files));
  const RollOf options = roll_of({}, file.reading);
  library.read_as(options.reading);
  if (library.select(file.name).table)
    fail_openly(Blame::command, "a game takes a whole pack or file, so leave out the colon and the table's name");
  const Pack* pack = &library.load(file.name);
  Draft draft = library.draft(file.name);
  std::optional<Pack> adapted;
  if (pack->imported) {
    write_in(options.tables, *pack, draft.json);
    adapted = load_pack(draft);
    for (const auto& [table, fault] : adapted->loose_ends)
      loose_ends_.emplace_back(table, locate(pack->source, {fault}));
    for (Table& table : adapted->tables)
      std::erase_if(table.faults, [&](const Fault& fault) { return adapted->is_loose_end(fault); });
    pack = &*adapted;
    draft.json = editable_json(draft, *pack);
  }
  newest_ = pack->source.name;
  if (parts_.empty()) first_ = {pack->source.name, pack->imported ? tidy_json(draft.json) : pack->source.text};
  has_changed_ = has_changed_ || !parts_.empty();
  const bool replaces =
      !parts_.empty() && std::ranges::any_of(pack->tables, [](const Table& table) { return !table.replaces.empty(); });
  if (replaces) apply_house_rules(*pack, draft.json);
  std::vector<TableId> scheduled;
  for (const Makeup::When& when : makeup.schedules) {
    if (const auto id = pack->find_table(slug(when.table))) scheduled.push_back(*id);
  }
  if (!replaces) check_rollable(*pack, std::move(scheduled));
  const auto is_empty = [&](const char* section) {
    return draft.json.find(section) == nullptr || draft.json.find(section)->items.empty();
  };
  if (replaces && is_empty("tables") && is_empty("decks") && is_empty("actions")) return;

  std::string name = pack->name;
  const auto is_taken = [&](const Json& part) { return same_name(part.text_at("name"), name); };
  for (int copy = 2; std::ranges::any_of(parts_, is_taken); ++copy) name = phrase("{}-{}", pack->name, copy);
  set_member(draft.json, "name", Json::of_text(name));
  parts_.push_back(std::move(draft.json));
}

void Assembly::apply_house_rules(const Pack& file, Json& json) {
  // The rules so far may roll a table that only a later file has, and are loaded just for the rows' numbers.
  const Pack whole = load();
  Faults notes;
  for (const Table& house : file.named_tables()) {
    if (house.replaces.empty()) continue;
    const auto part = house.replaced_part();
    // The pages call a pack by its title.
    const bool is_by_title = part && same_name(*part, whole.title);
    if (part && !is_by_title &&
        std::ranges::none_of(whole.parts, [&](const std::string& each) { return same_name(each, *part); }))
      fail_at(
          file.source, house.offset,
          phrase("this replaces {}, but the game has no {}. It has {}", house.replaces, *part, listed(whole.parts)));
    try {
      const Table& old = whole.table(table_called(
          whole, is_by_title ? whole.parts.front() + house.replaces.substr(house.replaces.find(':')) : house.replaces));
      Json& own = *table_in(json, house.name);
      Json& target = json_of(old, whole);
      Json& home = *std::ranges::find_if(parts_, [&](const Json& each) { return each.text_at("name") == old.part; });
      notes.push_back({house.offset, splice_rows(house, own, old, target, home), Severity::note});
      const std::string key = own.key;
      for (Json& section : json.items)
        std::erase_if(section.items, [&](const Json& table) {
          return is_among(section.key, {"tables", "decks"}) && table.key == key;
        });
    } catch (const std::runtime_error& error) {
      fail_at(file.source, house.offset, phrase("this cannot replace {}: {}", house.replaces, error.what()));
    }
  }
  check_endings(file, whole);
  for (Diagnostic& note : locate(file.source, std::move(notes))) {
    note.place->excerpt.clear();
    notes_.push_back(std::move(note));
  }
}

void Assembly::schedule(const Makeup::When& when) {
  const Pack whole = load();
  const Table& table = whole.table(table_called(whole, when.table));
  set_member(json_of(table, whole), "when", Json::of_text(with_same_hearers(when.schedule, table.when)));
  has_changed_ = true;
}

void Assembly::retire(const std::vector<Json>& rows, const Pack& whole) {
  for (Json& part : parts_) {
    std::erase_if(part.items, [](const Json& member) { return member.key == "retired"; });
    Json own = Json::of(Json::Kind::array);
    std::ranges::copy_if(rows, std::back_inserter(own.items), [&](const Json& row) {
      return whole.table(table_called(whole, row.text_at("of"))).part == part.text_at("name");
    });
    if (!own.items.empty()) part.put("retired", std::move(own));
  }
  has_changed_ = true;
  newest_ = "a change that leaves out what a running effect needs";
}

Json& Assembly::json_of(const Table& table, const Pack& whole) {
  Json& part = parts_.at(static_cast<std::size_t>(std::ranges::find(whole.parts, table.part) - whole.parts.begin()));
  Json* json = table_in(part, table.name);
  if (json == nullptr) json = table_in(part, table.name.substr(table.part.size() + 1));
  if (json->is(Json::Kind::array)) {
    Json rows = std::exchange(*json, Json::of(Json::Kind::object));
    json->key = rows.key;
    json->put("rows", std::move(rows));
  }
  return *json;
}

Source Assembly::source() const {
  if (!has_changed_) return first_;
  if (parts_.size() == 1) return {first_.name, tidy_json(parts_.front())};
  std::string text;
  for (const Json& part : parts_) extend(text, ",\n", tidy_json(part));
  return {first_.name, phrase("{{\"packs\": [\n{}]}}\n", text)};
}

Pack Assembly::load() const try {
  Source whole = source();
  keep_within(limits::file_bytes, has_changed_ ? whole.text.size() : 0);
  return load_rules(std::move(whole));
} catch (const std::runtime_error& error) {
  if (!has_changed_) throw;
  // A place in the text that was put together would mean nothing to anyone.
  fail(Blame::file, "{} cannot join this game: {}", newest_.empty() ? "that" : newest_, error.what());
}

Pack Assembly::pack() const {
  Pack whole = load();
  check_rollable(whole, {});
  return whole;
}

}  // namespace murphy
