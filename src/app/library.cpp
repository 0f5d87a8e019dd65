#include "murphy/app/library.hpp"

#include <algorithm>
#include <filesystem>

#include "assembly.hpp"
#include "change_rules.hpp"
#include "murphy/base/file.hpp"
#include "murphy/base/folders.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/game/game_file.hpp"
#include "murphy/import/builtin.hpp"
#include "murphy/import/units.hpp"

namespace murphy {
namespace {

std::optional<FileKind> kind_by_extension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot != std::string_view::npos ? file_kind(name.substr(dot + 1)) : std::nullopt;
}

bool meant_as_path(std::string_view name) {
  return kind_by_extension(name) || (!starts_like_dice(name) && (has_folder(name) || contains(name, ".")));
}

bool is_builtin(const std::string& name) {
  return std::ranges::any_of(builtin_names(), [&](const auto& builtin) { return same_name(builtin, name); });
}

/// In a table file, a table's heading, its one column's heading or its position serves as well as its name.
std::vector<TableId> tables_called(const Pack& pack, std::string name) {
  const auto tables = pack.named_tables();
  const auto names_part = [&](const std::string& part) { return name_key(name).starts_with(name_key(part) + ":"); };
  const auto part = std::ranges::find_if(pack.parts, names_part);
  if (part != pack.parts.end() && !pack.find_table(name)) name.erase(0, part->size() + 1);
  const auto is_in_part = [&](const Table& table) { return part == pack.parts.end() || table.part == *part; };
  std::vector<TableId> matches;
  if (const auto id = pack.find_table(name); id && is_in_part(pack.table(*id))) matches.push_back(*id);
  for (const std::string& other : part == pack.parts.end() ? pack.parts : Words()) {
    if (const auto clash = pack.parts.size() > 1 ? pack.find_table(phrase("{}:{}", other, name)) : std::nullopt)
      matches.push_back(*clash);
  }
  if (!matches.empty()) return matches;
  const auto position = parse_number(name);
  if (pack.imported && position && *position >= 1 && *position <= std::ssize(tables))
    return {{static_cast<std::size_t>(*position - 1)}};
  const std::string wanted = slug(name);
  std::vector<TableId> on_sheet;
  std::vector<TableId> by_other_name;
  for (std::size_t index = 0; index < tables.size() && !wanted.empty(); ++index) {
    const Table& table = tables[index];
    if (!is_in_part(table)) continue;
    const bool by_column = table.columns.size() == 1 && slug(table.columns[0]) == wanted;
    if (slug(table.title) == wanted || slug(table.name) == wanted || by_column) matches.push_back({index});
    if (slug(table.reading.sheet) == wanted) on_sheet.push_back({index});
    if (std::ranges::count(table.reading.other_names, wanted) > 0) by_other_name.push_back({index});
  }
  if (matches.empty()) matches = std::move(by_other_name);
  return matches.empty() ? on_sheet : matches;
}

/// As that game has left them. Effects stay behind.
UnitList units_left_by(const std::string& name, const std::string& path) {
  const GameFile game(path, File::Access::read);
  if (game.state().roster.empty()) fail_openly(Blame::file, "the game in {} has no named units", name);
  // A fault in one of them is shown at a line that names it.
  UnitList list{.source = {name, ""}};
  for (const Unit& unit : game.state().roster.all()) {
    Unit& left = list.units.emplace_back(unit, list.source.text.size()).first;
    left.is_revealed = !unit.is_hidden;
    // Only the referee's or the roster's word on its group outlasts the pack.
    if (left.group == game.rules()->pack.units.group_of(unit)) left.group.clear();
    list.source.text += phrase("{}: {} ({})\n", unit.side, unit.name, unit.kind);
  }
  return list;
}

}  // namespace

TableId table_called(const Pack& pack, const std::string& name) {
  const auto matches = tables_called(pack, name);
  if (matches.size() == 1) return matches.front();
  if (matches.empty()) {
    fail(Blame::command, {.message = unknown_name("table", name, names_of(pack.own_tables())),
                          .for_players = phrase("unknown table '{}'", shortened(name))});
  }
  Words names;
  for (const TableId id : matches) {
    const Table& table = pack.table(id);
    names.push_back(pack.parts.size() == 1 || contains(table.name, ":") ? table.name
                                                                        : phrase("{}:{}", table.part, table.name));
  }
  fail(Blame::command, "several tables go by '{}': choose {}", name, shortened(listed(names, "or"), 400));
}

std::string Library::whole_path(const std::string& path) const {
  return path_from(shelves_.here, path);
}

bool Library::is_file(const std::string& path) const {
  if (path == "-") return static_cast<bool>(shelves_.input);
  return !path.empty() && path_exists(whole_path(path)) && !is_folder(whole_path(path));
}

bool Library::is_pack(const std::string& path) const {
  if (kind_by_extension(path).value_or(FileKind::json) != FileKind::json || !is_regular_file(whole_path(path)))
    return false;
  try {
    return !read_draft(path, read_file(whole_path(path))).readings;
  } catch (const Error&) {
    // A pack with a slip in it must not give way in silence to the built-in one.
    constexpr std::size_t start = 2'000;
    const std::string text = File(whole_path(path), File::Access::read).read_at(0, start);
    return contains(text, "\"format\"") ||
           (kind_by_extension(path) && (contains(text, "actions") || contains(text, "tables")));
  }
}

const Words& Library::shelved_files() const {
  if (shelved_files_) return *shelved_files_;
  Words& files = shelved_files_.emplace();
  for (const auto& folder : shelves_.folders) {
    if (folder.empty() || !is_folder(whole_path(folder))) continue;
    const auto first = std::ssize(files);
    for (const std::string& name : names_in_folder(whole_path(folder))) {
      const std::string path = path_from(folder, name);
      if (kind_by_extension(path) && is_file(path)) files.push_back(path);
    }
    // A pack comes before a table file of the same name.
    std::ranges::sort(files.begin() + first, files.end(), {},
                      [](const std::string& path) { return std::pair(!lower(path).ends_with(".json"), path); });
  }
  return files;
}

Words Library::files_named(const std::string& name) const {
  Words paths;
  if (shelves_.takes_paths && is_file(name)) paths.push_back(name);
  for (const auto& path : shelved_files()) {
    if (same_name(file_stem(path), name) || same_name(file_name(path), name) || whole_path(path) == name)
      paths.push_back(path);
  }
  return paths;
}

std::optional<std::string> Library::path_of(const std::string& name) const {
  for (const auto& path : files_named(name)) {
    if (!is_builtin(name) || options_.kind || is_pack(path)) return path;
  }
  return std::nullopt;
}

std::string Library::as_table_file(const std::string& name) const {
  const Words paths = is_builtin(name) ? files_named(name) : Words();
  if (paths.empty() || is_pack(paths.front())) return name;
  return paths.front() == name ? "./" + name : paths.front();
}

bool Library::has(const std::string& name) const {
  return is_builtin(name) || shelves_.uploads.contains(name) || !files_named(name).empty();
}

bool Library::is_table_of_game(const std::string& word) const {
  if (game_ == nullptr || has(word) || meant_as_path(word.substr(0, word.find(':')))) return false;
  const auto names_part = [&](const std::string& part) { return same_name(part, word.substr(0, word.find(':'))); };
  return (!contains(word, ":") || std::ranges::any_of(game_->pack.parts, names_part)) &&
         !tables_called(game_->pack, word).empty();
}

Words Library::left_out_of(const Pack& pack) const {
  return game_ != nullptr && &pack == &game_->pack ? game_->without : Words();
}

bool Library::has_pack_file(const std::string& name) const {
  return std::ranges::any_of(files_named(name), [&](const auto& path) { return is_pack(path); });
}

Library::Parts Library::parts_of(const std::string& word) const {
  std::size_t colon = word.find(':', drive_length(word));
  if (colon == std::string::npos || (shelves_.takes_paths && is_file(word))) return {word, std::nullopt};
  for (std::size_t at = colon; at != std::string::npos; at = word.find(':', at + 1)) {
    if (!has(word.substr(0, at))) continue;
    colon = at;
    break;
  }
  return {word.substr(0, colon), word.substr(colon + 1)};
}

Library::Parts Library::parts_to_roll(const std::string& word) {
  Parts parts = parts_of(word);
  const std::string file = as_table_file(parts.source);
  try {
    if (file != parts.source && (!parts.table || !tables_called(load(file), *parts.table).empty())) parts.source = file;
  } catch (const Error&) {
    return parts;  // the file holds no tables at all
  }
  return parts;
}

bool Library::names_source(const std::string& word) const {
  const auto [source, table] = parts_of(word);
  return has(source) || meant_as_path(source) || (table && !starts_like_dice(word));
}

Draft Library::read(const std::string& name) const {
  if (shelves_.uploads.contains(name)) return read_draft(name, shelves_.uploads.at(name), options_);
  if (const auto path = path_of(name)) {
    return *path == "-" ? read_draft("stdin", shelves_.input(), options_)
                        : read_draft(*path, read_file(*path, shelves_.here), options_, whole_path(*path));
  }
  if (auto source = builtin_source(name)) return read_json_draft(std::move(*source));
  if (!shelves_.takes_paths && meant_as_path(name)) fail_openly(Blame::command, "a file cannot be named from here");
  if (shelves_.takes_paths && !name.empty() && is_folder(whole_path(name)))
    fail_openly(Blame::file, "{} is a folder, not a pack or a table file", name);
  if (meant_as_path(name)) fail_openly(Blame::file, "there is no file {}", shortened(name, 200));
  fail(Blame::command,
       {.message = unknown_name("pack", name, names()), .for_players = unknown_name("pack", name, builtin_names())});
}

UnitList Library::units(const Words& files) const {
  if (!shelves_.takes_paths) fail_openly(Blame::command, "a file cannot be named from here");
  if (limits::game_files.exceeded_by(files.size())) fail_openly(Blame::command, "{}", describe(limits::game_files));
  std::vector<UnitList> lists;
  for (const std::string& word : files) {
    const std::size_t equals = files_named(word).empty() ? word.find('=') : std::string::npos;
    const bool has_side = equals != std::string::npos;
    const std::string side(has_side ? trim(std::string_view(word).substr(0, equals)) : "");
    const std::string name = has_side ? word.substr(equals + 1) : word;
    if (has_side && (side.empty() || name.empty()))
      fail_openly(Blame::command, "'{}' is no file. For one side's units, write SIDE=FILE", shortened(word));
    const Words paths = files_named(name);
    const std::string& path = paths.empty() ? name : paths.front();
    if (GameFile::seems_to_be(whole_path(path))) {
      if (has_side) fail_openly(Blame::command, "{} is a saved game, whose units have their sides already", path);
      lists.emplace_back(units_left_by(path, whole_path(path))).given_as = {path};
      continue;
    }
    lists.push_back(path == "-" && shelves_.input ? read_units("stdin", shelves_.input(), side)
                                                  : read_units(path, read_file(path, shelves_.here), side));
  }
  return joined(std::move(lists));
}

const Draft& Library::draft(const std::string& name) {
  const auto found = loaded_.find(name);
  return (found != loaded_.end() ? found : loaded_.emplace(name, Loaded{read(name), std::nullopt}).first)->second.draft;
}

const Pack& Library::load(const std::string& name) {
  const Draft& written = draft(name);
  std::optional<Pack>& pack = loaded_.at(name).pack;
  return pack ? *pack : pack.emplace(load_pack(written));
}

Library::Selection Library::select(const Parts& parts) {
  const Pack& pack = load(parts.source);
  return {pack, parts.table ? std::optional(table_called(pack, *parts.table)) : std::nullopt};
}

Library::Selection Library::select(const std::string& word) {
  const Parts parts = parts_of(word);
  return select(parts.table ? parts_to_roll(word) : parts);
}

Library::Selection Library::select_to_roll(const std::string& word, const Words& includes) {
  if (is_table_of_game(word) && includes.empty()) return {game_->pack, table_called(game_->pack, word)};
  const Parts parts = parts_to_roll(word);
  const Selection own = select(parts);
  const auto in = [&](const Pack& pack) {
    return tables_called(pack, phrase("{}:{}", own.pack.name, own.pack.table(only_table(own, word)).name));
  };
  if (!includes.empty()) {
    const Pack& whole = load(makeup_of({parts.source}, {{"include", includes}}));
    return {whole, in(whole).front()};
  }
  const auto has_rule = [](const EffectRule& rule) { return rule.row.has_value(); };
  const bool is_played =
      game_ != nullptr && (std::ranges::any_of(own.pack.effects, has_rule) || !own.pack.loose_ends.empty());
  const bool is_included =
      is_played && std::ranges::count(game_->pack.parts, own.pack.name) > 0 && in(game_->pack).size() == 1;
  return is_included ? Selection{game_->pack, in(game_->pack).front()} : own;
}

const Pack& Library::load(const Makeup& makeup) {
  if (makeup.is_plain()) return load(makeup.name());
  const std::string key = json_text(saved_form(makeup, "", *this));
  if (const auto found = assembled_.find(key); found != assembled_.end()) return found->second;
  Assembly assembly;
  assembly.add(makeup, *this);
  return assembled_.emplace(key, assembly.pack()).first->second;
}

bool Library::is_same_source(const std::string& one, const std::string& other) const {
  const auto place = [&](const std::string& name) {
    const auto path = path_of(name);
    return path ? std::filesystem::path(whole_path(*path)).lexically_normal().string() : name_key(name);
  };
  return one != "-" && place(one) == place(other);
}

std::string Library::name_of(const Pack& pack) const {
  const auto found = std::ranges::find_if(
      loaded_, [&](const auto& entry) { return entry.second.pack && &*entry.second.pack == &pack; });
  return found != loaded_.end() ? found->first : pack.name;
}

std::string Library::anchored(const std::string& word) {
  if (is_table_of_game(word)) return word;
  const auto [source, table] = parts_to_roll(word);
  const auto path = path_of(source);
  if (!path || *path == "-") return word;
  return whole_path(*path) + (table ? ":" + *table : "");
}

std::optional<std::string> Library::file_beside(const std::string& other, const std::string& name) const {
  const auto path = shelves_.uploads.contains(name) ? std::nullopt : path_of(name);
  if (!path || *path == "-") return std::nullopt;
  const std::string folder(folder_of(whole_path(other)));
  const std::string whole = whole_path(*path);
  return whole.starts_with(folder) ? whole.substr(folder.size()) : whole;
}

Source Library::json_source(const std::string& word) {
  const Parts parts = parts_of(word).table ? parts_to_roll(word) : parts_of(word);
  const auto [pack, id] = select(parts);
  if (!pack.imported && !id) return pack.source;
  const Json json = editable_json(draft(parts.source), pack);
  if (!id) return {pack.source.name, tidy_json(json)};
  const Table& table = pack.table(*id);
  return {word, tidy_json(*json.find(table.is_deck ? "decks" : "tables")->find(table.name))};
}

Words Library::names() const {
  Words all;
  const auto add = [&](const std::string& name) {
    if (std::ranges::none_of(all, [&](const auto& other) { return same_name(other, name); })) all.push_back(name);
  };
  for (const auto& path : shelved_files()) add(file_stem(path));
  for (const auto& name : builtin_names()) add(name);
  return all;
}

TableId only_table(const Library::Selection& selection, std::string_view word) {
  const Words names = names_of(selection.pack.own_tables());
  if (selection.table || names.size() == 1) return selection.table.value_or(TableId{0});
  if (names.empty())
    fail(Blame::command, "{} has no tables, only actions: {}", word,
         shortened(listed(names_of(selection.pack.actions)), 600));
  // A name may be an id that a program has made up.
  Words titled;
  for (const Table& table : selection.pack.own_tables()) {
    const bool is_made_up = std::ranges::any_of(table.name, is_digit) && !table.title.empty() &&
                            !contains(table.name, slug(table.title).substr(0, 4)) &&
                            !contains(slug(table.title), table.name);
    titled.push_back(is_made_up ? phrase("{} ({})", table.name, shortened(table.title, 30)) : table.name);
  }
  fail(Blame::command, {.message = phrase("{0} has {1} tables, so name one, as in {0}:{2}. They are {3}", word,
                                          names.size(), names.front(), shortened(listed(titled), 600)),
                        .for_players = phrase("name one of the tables of {0}, as in {0}:TABLE", word)});
}

}  // namespace murphy
