// Which reader a file goes to.
#include "murphy/import/import.hpp"

#include <algorithm>
#include <array>

#include "comments.hpp"
#include "draft.hpp"
#include "links.hpp"
#include "murphy/base/names.hpp"
#include "outline.hpp"

namespace murphy {
namespace {

FileKind kind_of(const Source& source, std::optional<FileKind> given) {
  const std::string_view start = trim(source.text);
  const bool looks_like_json = start.starts_with('{') || start.starts_with("//") || start.starts_with("[{");
  if (!given) given = file_kind(source.name.substr(source.name.rfind('.') + 1));
  const FileKind kind = given.value_or(looks_like_json ? FileKind::json : FileKind::text);
  if (kind != FileKind::text) return kind;
  return has_markdown_table(source.text) ? FileKind::markdown : (looks_like_csv(source.text) ? FileKind::csv : kind);
}

/// Throws unless it is meant as a pack, so that it is not answered with a fault for each of its keys.
void require_pack(const Draft& draft) {
  const Json& json = draft.json;
  const auto has = [&](std::string_view key) { return json.is(Json::Kind::object) && json.find(key) != nullptr; };
  const bool has_rules =
      has("actions") || has("decks") || (has("tables") && json.find("tables")->is(Json::Kind::object));
  if (has("format") || has_rules) return;
  Words keys;
  for (const Json& member : json.items) {
    if (!member.key.empty() && keys.size() < 4) keys.push_back(phrase("\"{}\"", shortened(member.key, 30)));
  }
  std::string what = keys.empty() ? "JSON with no keys at its top" : "JSON with the keys " + listed(keys);
  if (json.is(Json::Kind::array)) what = "a JSON list";
  if (has("_id") || has("_stats") || has("prototypeToken")) what = "a Foundry export of something other than a table";
  if (has("origin")) what = "a Tracery grammar";
  fail(Blame::file, R"({} seems to be {}. It is neither a Foundry table nor a pack, which has "format" and "name")",
       draft.source.name, what);
}

/// In CSV or text, those that lie under a mark or inside a comment.
void find_secret_tables(std::vector<ImportedTable>& tables, const Source& source) {
  const Comments comments(source.text);
  for (ImportedTable& table : tables) {
    const auto* comment = table.rows.empty() ? nullptr : comments.at(table.rows.back().offset);
    table.secret =
        table.secret || (comment != nullptr && !comment->is_stray && comment->from < table.rows.front().offset);
  }
  cover_tables(tables, Outline().within(file_stem(source.name)));
}

/// A column headed Then is a rule if it names tables, and their names are known only once the file has been read.
Imported read_and_name(const std::string& file_name, const std::function<Imported(const Words*)>& read) {
  Imported imported = read(nullptr);
  name_tables(imported.tables, file_name);
  if (std::ranges::none_of(imported.tables, &ImportedTable::awaits_names)) return imported;
  Words names;
  for (const ImportedTable& table : imported.tables) names.push_back(slug(table.id));
  std::ranges::sort(names);
  imported = read(&names);
  name_tables(imported.tables, file_name);
  return imported;
}

Imported read_tables(const Source& source, FileKind kind, const Words* names) {
  const Passage whole{.text = source.text, .tables = names};
  if (kind == FileKind::markdown) return read_markdown(whole, file_stem(source.name));
  Imported imported = kind == FileKind::csv ? read_csv(source, names) : read_text(whole);
  find_secret_tables(imported.tables, source);
  return imported;
}

Draft read_text_file(Source source, const ReadOptions& options, const std::string& path) {
  const FileKind kind = kind_of(source, options.kind);
  const Expand expand = options.expand.value_or(Expand::marked);
  if (kind == FileKind::workbook)
    fail_openly(Blame::file, "{} is text, and not a workbook. Give it the extension .csv or .txt", source.name);
  Imported imported;
  if (kind == FileKind::json) {
    Draft draft = read_json_draft(std::move(source));
    if (!is_foundry_export(draft.json)) {
      require_pack(draft);
      return draft;
    }
    imported = read_foundry(draft.source, draft.json, expand);
    imported.add({{}, std::move(draft.faults)});
    source = std::move(draft.source);
  } else {
    imported = read_and_name(source.name, [&](const Words* names) { return read_tables(source, kind, names); });
  }
  expand_rows(imported.tables, source, {expand, kind == FileKind::markdown, path, kind == FileKind::json});
  return draft_of(std::move(source), std::move(imported));
}

}  // namespace

void Imported::add(Imported more) {
  std::ranges::move(more.tables, std::back_inserter(tables));
  std::ranges::move(more.remarks, std::back_inserter(remarks));
}

std::optional<FileKind> file_kind(std::string_view name) {
  constexpr auto kinds = std::to_array<std::pair<std::string_view, FileKind>>({
      {"json", FileKind::json},
      {"jsonc", FileKind::json},
      {"pack", FileKind::json},
      {"foundry", FileKind::json},
      {"md", FileKind::markdown},
      {"markdown", FileKind::markdown},
      {"csv", FileKind::csv},
      {"tsv", FileKind::csv},
      {"txt", FileKind::text},
      {"text", FileKind::text},
      {"xlsx", FileKind::workbook},
      {"xlsm", FileKind::workbook},
      {"ods", FileKind::workbook},
  });
  const auto* found = std::ranges::find_if(kinds, [&](const auto& kind) { return same_name(kind.first, name); });
  return found != kinds.end() ? std::optional(found->second) : std::nullopt;
}

Draft read_draft(const std::string& name, std::string_view bytes, const ReadOptions& options,
                 const std::string& path) try {
  if (!is_workbook(bytes, name)) return read_text_file(decode_source(name, bytes), options, path);
  Source source;
  Imported imported = read_and_name(name, [&](const Words* names) {
    source = {name, ""};
    return read_workbook(bytes, source, names);
  });
  expand_rows(imported.tables, source, {options.expand.value_or(Expand::marked)});
  return draft_of(std::move(source), std::move(imported));
} catch (const UnplacedError& error) {
  fail(Blame::file, "{}: {}", name, error.what());
}

}  // namespace murphy
