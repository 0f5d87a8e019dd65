#include "file_kinds.hpp"

#include <algorithm>
#include <array>

#include "html.hpp"
#include "imported.hpp"
#include "murphy/base/names.hpp"
#include "text_line.hpp"

namespace murphy {
namespace {

struct Unread {
  std::string_view what;
  std::string_view extensions;
  std::array<std::string_view, 4> starts;
  std::string_view advice;
};

constexpr std::string_view retype = "Write its rows in a .txt file, each on a line such as '1-2 Fog'";
constexpr auto unread_kinds = std::to_array<Unread>({
    {"a PDF", "pdf", {"%PDF-"}, "Copy the table from it, and paste it into a .txt file"},
    {"a picture",
     "png jpg jpeg gif webp bmp tif tiff heic svg",
     {"\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a"},
     retype},
    {"rich text (RTF)", "rtf", {"{\\rtf"}, "Save it as .docx"},
    {"a saved web archive", "mht mhtml webarchive", {"bplist"}, "Save the page as HTML only"},
    {"a spreadsheet or a text in flat XML", "fods fodt", {}, "Save it as .ods or .docx"},
    {"YAML",
     "yml yaml",
     {"%YAML"},
     "Convert it to JSON, or write its rows in a .txt file, each on a line such as '1-2 Fog'"},
    {"XML", "xml cat gst ros", {}, retype},
    {"TOML", "toml", {}, retype},
    {"LaTeX", "tex", {"\\documentclass", "\\begin{"}, retype},
    {"wiki markup", "wiki mediawiki", {"{| "}, "Save the page that it makes as HTML"},
    {"a forum's BBCode", "bbcode", {}, "Copy the table from the forum's page, and paste it into a .txt file"},
    {"a program", "js ts py lua rb php css sh", {"#!/"}, retype},
});

[[noreturn]] void refuse(const std::string& name, const Unread& kind) {
  fail_openly(Blame::file, "{} seems to be {}, which Murphy does not read. {}", name, kind.what, kind.advice);
}

const Unread* unread_by_extension(std::string_view extension) {
  const auto has_it = [&](const Unread& kind) {
    return std::ranges::count(split(kind.extensions, ' '), extension) > 0;
  };
  const auto place = static_cast<std::size_t>(std::ranges::find_if(unread_kinds, has_it) - unread_kinds.begin());
  return place < unread_kinds.size() ? &unread_kinds.at(place) : nullptr;
}

std::string extension_of(std::string_view name) {
  return contains(name, ".") ? lower(name.substr(name.rfind('.') + 1)) : "";
}

/// Most lines are "key: value" with a key in lower case, and some stand under others.
bool looks_like_yaml(std::span<const std::string_view> lines) {
  std::size_t filled = 0;
  std::size_t keys = 0;
  std::size_t inner_keys = 0;
  for (const std::string_view line : lines) {
    const std::string_view words = line.substr(std::min(line.find_first_not_of(" -"), line.size()));
    const std::size_t end = words.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    const bool is_key =
        end > 0 && end < words.size() && (words.substr(end) == ":" || words.substr(end).starts_with(": "));
    filled += words.empty() ? 0U : 1U;
    keys += is_key ? 1U : 0U;
    inner_keys += is_key && words.size() < line.size() ? 1U : 0U;
  }
  return inner_keys > 1 && 2 * keys > filled;
}

bool has_rows_as_headings(std::span<const std::string_view> lines) {
  return std::ranges::any_of(lines, [](std::string_view line) {
    const TextLine words = text_line(line.substr(std::min(line.find_first_not_of('#'), line.size())), 0, false);
    return line.starts_with('#') && words.indented && !words.numberings.empty() &&
           words.numberings[0].span.low < words.numberings[0].span.high && words.numberings[0].span.low < 100;
  });
}

FileKind kind_by_look(const Source& source) {
  constexpr std::size_t enough = 32'768;
  const std::string_view start = trim(source.text).substr(0, enough);
  if (has_markdown_table(source.text)) return FileKind::markdown;
  const std::string small = lower(start);
  const auto has_tag = [&](std::string_view name) {
    return contains(small, phrase("<{}>", name)) || contains(small, phrase("<{} ", name));
  };
  const bool starts_with_tag = (tag_at(start) && !start.starts_with("<!--")) || start.starts_with("<?xml");
  if (std::ranges::any_of(std::array{"html", "table", "li"}, has_tag) || small.starts_with("<!doctype html") ||
      (starts_with_tag && has_tag("p")))
    return starts_with_tag ? FileKind::html : FileKind::markdown;
  const auto lines = split(start, '\n');
  // One element holds all the rest, and its first line has nothing but tags.
  const bool has_root = starts_with_tag && lines[0].ends_with('>') && !contains(lines[0], "</") &&
                        trim(source.text).ends_with(phrase("</{}>", start.substr(1, start.find_first_of(" >") - 1)));
  if (start.starts_with("<?xml") || has_root) refuse(source.name, *unread_by_extension("xml"));
  if (contains(small, "[/td]") || contains(small, "[/list]")) refuse(source.name, *unread_by_extension("bbcode"));
  if (looks_like_yaml(lines)) refuse(source.name, *unread_by_extension("yaml"));
  if (has_rows_as_headings(lines)) return FileKind::markdown;
  return looks_like_csv(source.text) ? FileKind::csv : FileKind::text;
}

}  // namespace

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
      {"html", FileKind::html},
      {"htm", FileKind::html},
      {"xhtml", FileKind::html},
      {"docx", FileKind::word},
      {"docm", FileKind::word},
  });
  const auto found = std::ranges::find_if(kinds, [&](const auto& kind) { return same_name(kind.first, name); });
  return found != kinds.end() ? std::optional(found->second) : std::nullopt;
}

void refuse_by_content(const std::string& name, std::string_view bytes) {
  for (const Unread& kind : unread_kinds) {
    if (std::ranges::any_of(kind.starts,
                            [&](std::string_view start) { return !start.empty() && bytes.starts_with(start); }))
      refuse(name, kind);
  }
  const Unread* kind = unread_by_extension(extension_of(name));
  if (kind != nullptr && !is_utf8(bytes)) refuse(name, *kind);
}

FileKind kind_of(const Source& source, std::optional<FileKind> given) {
  const std::string extension = extension_of(source.name);
  if (const Unread* kind = given ? nullptr : unread_by_extension(extension)) refuse(source.name, *kind);
  const std::optional<FileKind> named = given ? given : file_kind(extension);
  if (named && named != FileKind::text) return *named;
  if (given)
    return has_markdown_table(source.text) ? FileKind::markdown
                                           : (looks_like_csv(source.text) ? FileKind::csv : *given);
  const std::string_view start = trim(source.text);
  const bool is_list = start.starts_with('[') && start.ends_with(']') && is_one_of(trim(start.substr(1))[0], "{[\"") &&
                       !start.starts_with("[[");
  const bool is_object = start.starts_with('{') && start.ends_with('}') && trim(start.substr(1)).starts_with('"');
  if (is_list || is_object ||
      (!named && (start.starts_with('{') || start.starts_with("//") || start.starts_with("[{"))))
    return FileKind::json;
  return kind_by_look(source);
}

}  // namespace murphy
