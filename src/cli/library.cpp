#include "murphy/cli/library.hpp"

#include <algorithm>
#include <filesystem>
#include <list>

#include "murphy/base/file.hpp"
#include "murphy/base/names.hpp"
#include "murphy/base/system.hpp"
#include "murphy/pack/builtin.hpp"

namespace murphy {
namespace {

std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

bool has_known_extension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot != std::string_view::npos && file_kind(name.substr(dot + 1));
}

bool is_file(const std::string& path) {
  return path == "-" || (path_exists(path) && !is_folder(path));
}

bool meant_as_path(std::string_view name) {
  return has_known_extension(name) || (!starts_like_dice(name) && (contains(name, "/") || contains(name, ".")));
}

/// In a table file, its heading, its one column's heading or its position serves as well as its name.
TableId find_table(const Pack& pack, const std::string& typed) {
  if (const auto id = pack.find_table(typed)) return *id;
  const auto tables = pack.named_tables();
  const auto position = parse_number(typed);
  if (pack.imported && position && *position >= 1 && *position <= std::ssize(tables))
    return {static_cast<std::size_t>(*position - 1)};
  const std::string wanted = slug(typed);
  Words matches;
  for (const Table& table : tables) {
    const bool by_column = table.columns.size() == 1 && slug(table.columns[0]) == wanted;
    if (!wanted.empty() && (slug(table.title) == wanted || slug(table.name) == wanted || by_column))
      matches.push_back(table.name);
  }
  if (matches.size() > 1)
    fail(Blame::command, "several tables go by '{}': choose {}", typed, shortened(listed(matches, "or"), 400));
  if (const auto id = matches.empty() ? std::nullopt : pack.find_table(matches[0])) return *id;
  fail(Blame::command, "{}", unknown_name("table", typed, names_of(tables)));
}

}  // namespace

Library::Library(const Words& line) : folders_(values_in(line, "packs")) {
  for (const auto& folder : folders_) {
    if (!is_folder(folder)) fail(Blame::file, "--packs: there is no folder {}", folder);
  }
}

void Library::read_as(const Parsed& parsed) {
  const auto typed = parsed.value("from");
  if (!typed) return;
  kind_ = file_kind(*typed);
  if (!kind_) fail(Blame::command, "{}", unknown_name("--from", *typed, options_named({"from"}).front().choices));
}

const Words& Library::files() const {
  if (files_) return *files_;
  Words folders = folders_;
  const std::string search_path = environment("MURPHY_PATH");
  for (const auto folder : split(search_path, ':')) folders.emplace_back(folder);
  const std::string data = environment("XDG_DATA_HOME");
  const std::string own = (data.empty() ? environment("HOME") + "/.local/share" : data) + "/murphy";
  folders.insert(folders.end(), {own + "/packs", own});

  Words& files = files_.emplace();
  for (const auto& folder : folders) {
    if (!is_folder(folder)) continue;
    const auto first = std::ssize(files);
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      if (has_known_extension(entry.path().native()) && is_file(entry.path())) files.push_back(entry.path());
    }
    // A pack comes before a table file of the same name.
    std::ranges::sort(files.begin() + first, files.end(), {},
                      [](const std::string& path) { return std::pair(!lower(path).ends_with(".json"), path); });
  }
  return files;
}

std::optional<std::string> Library::path_of(const std::string& name) const {
  if (is_file(name)) return name;
  for (const auto& path : files()) {
    if (same_name(file_stem(path), name) || same_name(base_name(path), name)) return path;
  }
  return std::nullopt;
}

bool Library::has(const std::string& name) const {
  return path_of(name) ||
         std::ranges::any_of(builtin_names(), [&](const auto& builtin) { return same_name(builtin, name); });
}

std::size_t Library::end_of_source(const std::string& word) const {
  if (is_file(word)) return std::string::npos;
  for (auto colon = word.find(':'); colon != std::string::npos; colon = word.find(':', colon + 1)) {
    if (has(word.substr(0, colon))) return colon;
  }
  return word.find(':');
}

bool Library::names_source(const std::string& word) const {
  const std::string source = word.substr(0, end_of_source(word));
  return has(source) || meant_as_path(source) || (source.size() < word.size() && !starts_like_dice(word));
}

Draft Library::draft(const std::string& name) const {
  if (const auto path = path_of(name))
    return read_draft(decode_source(*path == "-" ? "stdin" : *path, read_file(*path)), kind_);
  if (auto source = builtin_source(name)) return read_json_draft(std::move(*source));
  if (is_folder(name)) fail(Blame::file, "{} is a folder, not a pack or a table file", name);
  if (meant_as_path(name)) fail(Blame::file, "there is no file {}", shortened(name, 200));
  fail(Blame::command, "{}", unknown_name("pack", name, names()));
}

Source Library::json_source(const std::string& word) const {
  const std::size_t colon = end_of_source(word);
  const Draft read = draft(word.substr(0, colon));
  const Pack pack = load_pack(read);
  if (!pack.imported && colon == std::string::npos) return read.source;
  const Json json = editable_json(read, pack);
  if (colon == std::string::npos) return {read.source.name, tidy_json(json)};
  const Table& table = pack.table(find_table(pack, word.substr(colon + 1)));
  return {word, tidy_json(*json.find(table.is_deck ? "decks" : "tables")->find(table.name))};
}

const Pack& Library::load(const std::string& name) {
  const auto found = packs_.find(name);
  if (found != packs_.end()) return *found->second;
  // Never freed: the process is about to end, and taking a pack apart is a tenth of a short command's time.
  static auto& kept = *new std::list<std::pair<Draft, Pack>>;
  auto& [read, pack] = kept.emplace_back(draft(name), Pack());
  pack = load_pack(read);
  return *(packs_[name] = &pack);
}

Library::Selection Library::select(const std::string& word) {
  const std::size_t colon = end_of_source(word);
  const Pack& pack = load(word.substr(0, colon));
  if (colon == std::string::npos) return {pack, std::nullopt};
  return {pack, find_table(pack, word.substr(colon + 1))};
}

std::vector<const Pack*> Library::loaded() const {
  std::vector<const Pack*> packs;
  packs.reserve(packs_.size());
  for (const auto& entry : packs_) packs.push_back(entry.second);
  return packs;
}

Words Library::names() const {
  Words all;
  const auto add = [&](const std::string& name) {
    if (std::ranges::none_of(all, [&](const auto& other) { return same_name(other, name); })) all.push_back(name);
  };
  for (const auto& path : files()) add(file_stem(path));
  for (const auto& name : builtin_names()) add(name);
  return all;
}

TableId only_table(const Library::Selection& selection, std::string_view word) {
  const Words names = names_of(selection.pack.named_tables());
  if (selection.table || names.size() == 1) return selection.table.value_or(TableId{0});
  if (names.empty()) fail(Blame::command, "{} has no tables; see its actions with: murphy list {}", word, word);
  fail(Blame::command, "{} has {} tables, so name one, as in {}:{}. They are {}", word, names.size(), word,
       names.front(), shortened(listed(names), 600));
}

}  // namespace murphy
