// The commands that read packs and table files without rolling.
#include "murphy/app/inspect.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/file.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/output.hpp"
#include "murphy/render/cards.hpp"
#include "murphy/render/pack_sheets.hpp"

namespace murphy {
namespace {

std::string contents_as_json(const Pack& pack) {
  std::string out;
  for (const Action& action : pack.actions) {
    out += json_line([&](JsonWriter& json) {
      json.member("kind", "action").member("name", action.name).member("usage", usage_of(action));
      json.member_if_any("help", action.help).member("needs_game", action.needs_game);
    });
  }
  for (const Action& happening : pack.happenings) {
    out += json_line([&](JsonWriter& json) {
      json.member("kind", "happening").member("name", happening.name).member_if_any("help", happening.help);
    });
  }
  for (const Table& table : pack.own_tables()) {
    out += json_line([&](JsonWriter& json) {
      json.member("kind", table.is_deck ? "deck" : "table")
          .member("name", table.name)
          .member_if_any("title", table.title);
      if (table.dice && !table.is_deck && !table.is_looked_up) json.member("dice", table.dice->text);
      json.member("rows", table.rows.size());
    });
  }
  return out;
}

void print_packs(Library& library, const View& view) {
  Sheet::Grid grid{{"Pack", "About"}, {}};
  std::string json;
  for (const Listed& each : list_packs(library)) {
    const std::string title = each.pack != nullptr ? each.pack->title : "";
    const std::string help =
        each.pack != nullptr ? each.pack->help : "This one does not load. To see why: murphy check " + each.name;
    grid.rows.push_back({{each.name, help}, title});
    json += json_line([&](JsonWriter& out) {
      out.member("kind", "pack").member("name", each.name).member_if_any("title", title);
      out.member_if_any("help", help).member_if_any("path", each.path);
    });
  }
  print(view.format == Format::json ? json : sheet_text({"", {grid}}, view.format, view.style));
}

void list(Invocation& call, const Parsed& parsed) {
  const View view = view_from(parsed, call);
  call.library().read_as(read_options_in(parsed.options));
  if (parsed.words.empty()) return print_packs(call.library(), view);
  const Pack& pack = call.library().load(parsed.words[0]);
  print(view.format == Format::json ? contents_as_json(pack)
                                    : sheet_text(contents_sheet(pack), view.format, view.style));
}

/// With all that --include adds to it. No word means the saved game's own rules.
Library::Selection selected(const std::string& word, const Parsed& parsed, Invocation& call) {
  Library& library = call.library();
  if (word.empty()) return {call.game().pack(), std::nullopt};
  // To the players, a secret table is as unknown as one that there is not.
  const auto is_kept = [&](const Library::Selection& found) {
    return call.for_players() && found.table && found.pack.table(*found.table).is_secret;
  };
  if (!parsed.has("include") && allow_tables_of_game({word}, call) && library.is_table_of_game(word)) {
    if (const Library::Selection of_game = library.select_to_roll(word, {}); !is_kept(of_game)) return of_game;
  }
  const Library::Selection own = library.select(word);
  if (!parsed.has("include")) return own;
  const Pack& whole = library.load(makeup_of({library.name_of(own.pack)}, parsed.options));
  if (!own.table) return {whole, std::nullopt};
  return {whole, table_called(whole, phrase("{}:{}", own.pack.name, own.pack.table(*own.table).name))};
}

std::string cards_called(const std::string& word, const View& view, const Parsed& parsed, Invocation& call) {
  if (parsed.has("format") && view.format != Format::html) fail_openly(Blame::command, "--cards goes with -f html");
  const auto [pack, named] = selected(word, parsed, call);
  if (!named && pack.own_tables().size() != 1)
    fail_openly(Blame::command, "name the table to print, as in {}:TABLE. To see them: murphy list {}", word, word);
  return cards_page(pack, named.value_or(TableId()), view.viewer);
}

void show(Invocation& call, const Parsed& parsed) {
  const View view = view_from(parsed, call);
  call.library().read_as(read_options_in(parsed.options));
  call.check_side();
  const std::string word = parsed.words.empty() ? "" : parsed.words[0];
  const bool needs_name = parsed.has("cards") || parsed.has("include") || view.format == Format::json;
  if (word.empty() && (needs_name || !path_exists(call.game_path())))
    fail_openly(Blame::command, "name what to show. Write: murphy show PACK[:TABLE]");
  if (parsed.has("cards")) return print(cards_called(word, view, parsed, call));
  if (view.format == Format::json) {
    if (!view.viewer.is_referee())
      fail_openly(Blame::command, "a pack's source holds its secrets, so -f json is for the referee alone");
    if (parsed.has("include")) fail_openly(Blame::command, "-f json gives one file's source, so leave out --include");
    return print(call.library().json_source(word).text);
  }
  const auto [pack, table] = selected(word, parsed, call);
  print(sheet_text(!view.viewer.is_referee() ? rules_sheet(PublicPack(pack), table) : rules_sheet(pack, table),
                   view.format, view.style));
}

}  // namespace

void list_command(Invocation& call, Usage& usage) {
  usage.words = {0, 1};
  usage.groups = {{"Options", options_named({"format", "color", "packs", "from", "columns"})}};
  usage.suggest = [&call](std::size_t, const std::string&) { return call.pack_names(); };
  usage.run = [&call](const Parsed& parsed) { list(call, parsed); };
}

void show_command(Invocation& call, Usage& usage) {
  usage.words = {0, 1};
  usage.groups = {{"Options", options_named({"format", "output", "players", "as", "include", "color", "game", "packs",
                                             "from", "columns", "expand"})}};
  usage.groups[0].options.push_back({"cards", "", "Lay the table out as cards to print, nine to a page"});
  Option& format = usage.groups[0].options[0];
  format.help = "text, plain, markdown, csv, html (to print) or json (the pack's source)";
  usage.examples = {"murphy show snafu:artillery", "murphy show vietnam -f html -o sheet.html",
                    "murphy show muskets:events -f html --cards -o cards.html", "murphy show pg -f json -o my-pg.json"};
  usage.suggest = [&call](std::size_t, const std::string& start) { return sources_starting(start, call); };
  usage.run = [&call](const Parsed& parsed) { show(call, parsed); };
  let_save_output(call, usage, SavedFor::editing_if_json);
}

void import_command(Invocation& call, Usage& usage) {
  usage.words = {1, 1};
  usage.groups = {
      {"Options", options_named({"output", "from", "columns", "expand", "using", "overlap", "gap", "packs", "color"})}};
  usage.examples = {"murphy import notes.md -o notes.json"};
  usage.run = [&call](const Parsed& parsed) {
    const RollOf accepted = roll_of({}, parsed.options);
    call.library().read_as(accepted.reading);
    const ImportedPack imported = import_file(parsed.words[0], accepted.tables, call.library());
    for (const Diagnostic& warning : imported.warnings) warn(warning, call);
    print(imported.json);
  };
  let_save_output(call, usage, SavedFor::editing);
}

}  // namespace murphy
