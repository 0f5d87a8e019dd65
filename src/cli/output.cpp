#include "murphy/cli/output.hpp"

#include "murphy/cli/advice.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/game/game_file.hpp"

namespace murphy {
namespace {

void refuse_to_replace(const std::string& path, const Words& sources, Library& library) {
  const auto refuse = [&](std::string_view why) {
    fail(Blame::command, openly({.message = phrase("{} {}. Choose another name", path, why), .option = "output"}));
  };
  if (!path_exists(path)) return;
  if (!is_regular_file(path)) refuse("is not an ordinary file");
  if (GameFile::seems_to_be(path)) refuse("is a saved game");
  for (const std::string& word : sources) {
    // A table's name may follow the file's, after any of its colons.
    for (std::size_t end = word.size(); end > 0 && end != std::string::npos; end = word.rfind(':', end - 1)) {
      const auto source = library.path_of(word.substr(0, end));
      if (source && stamp_of(*source) == stamp_of(path)) refuse("is the file that is being read");
    }
  }
}

void keep_if_different(const std::string& path, std::string_view text, Invocation& call) {
  const std::string old = path_exists(path) ? read_file(path) : "";
  if (old.empty() || old == text) return;
  warn({.message = phrase("what was in {} is kept as {}", path, keep_as(path + ".old", old)),
        .severity = Severity::note},
       call);
}

/// With the format that the file's name ends in, unless one is given.
Parsed in_format_of(const std::string& path, Parsed parsed) {
  const std::string ending = lower(path.substr(path.rfind('.') + 1));
  if (contains(path, ".") && is_among(ending, {"html", "htm", "md", "json", "csv"}))
    parsed.options.try_emplace("format", Words{ending == "htm" ? "html" : ending});
  return parsed;
}

}  // namespace

void let_save_output(Invocation& call, Usage& usage, SavedFor use) {
  const bool has_formats = std::ranges::any_of(
      usage.groups, [](const Usage::Group& group) { return find_option(group.options, "--format") != nullptr; });
  usage.run = [&call, has_formats, use, run = std::move(usage.run)](const Parsed& parsed) {
    const std::string path = text_in(parsed.options, "output").value_or("-");
    if (path == "-") return run(parsed);
    if (path.empty()) fail_openly(Blame::command, "--output needs the name of a file");
    if (parsed.has("follow")) fail_openly(Blame::command, "--follow never ends, so it cannot go with --output");
    HeldOutput output;
    const Parsed whole = has_formats ? in_format_of(path, parsed) : parsed;
    run(whole);
    refuse_to_replace(path, parsed.words, call.library());
    const bool is_json = text_in(whole.options, "format") == "json";
    if (use == SavedFor::editing || (use == SavedFor::editing_if_json && is_json))
      keep_if_different(path, output.text(), call);
    create_file(path, output.text(), true);
    hint(phrase("Saved {}.", path), call);
  };
}

}  // namespace murphy
