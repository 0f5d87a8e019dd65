#include "murphy/import/builtin.hpp"

#include <array>
#include <utility>

#include "murphy/base/names.hpp"
#include "murphy/import/import.hpp"

namespace murphy {
namespace {

constexpr auto builtin_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/packs.inc"
});

std::string_view stem(std::string_view file) {
  return file.substr(0, file.find('.'));
}

/// A note of event tables opens with its title, a line that says what it is for, and its rules.
std::string pack_made_from(std::string_view file, std::string_view note) {
  Words opening;
  for (const std::string_view line : split(note.substr(0, note.find("\n## ")), '\n')) {
    if (!line.empty()) opening.emplace_back(line);
  }
  Json json = read_draft(std::string(file), note).json;
  const Json credits = Json::of_texts({{"title", opening.at(0).substr(2)},
                                       {"help", opening.at(1)},
                                       {"author", "The Murphy contributors"},
                                       {"licence", "MIT"}});
  const auto tables =
      json.items.insert(json.items.end() - 1, credits.items.begin(), credits.items.end()) + std::ssize(credits.items);
  json.items.insert(tables, Json::of_words({opening.begin() + 2, opening.end()}))->key = "rules";
  return tidy_json(json);
}

}  // namespace

Words builtin_names() {
  Words names;
  for (const auto& file : builtin_files) names.emplace_back(stem(file.first));
  return names;
}

std::optional<Source> builtin_source(std::string_view name) {
  for (const auto& [file, text] : builtin_files) {
    if (!same_name(stem(file), name)) continue;
    return Source{phrase("{}.json", stem(file)),
                  file.ends_with(".json") ? std::string(text) : pack_made_from(file, text)};
  }
  return std::nullopt;
}

}  // namespace murphy
