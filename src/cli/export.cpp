// The command that prints tables for a spreadsheet.
#include "murphy/import/export.hpp"

#include "murphy/app/roll_options.hpp"
#include "murphy/app/standing.hpp"
#include "murphy/base/platform.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/output.hpp"
#include "murphy/render/escape.hpp"

namespace murphy {
namespace {

Exported exported_tables(const std::string& word, Library& library) {
  const auto [pack, table] = library.select(word);
  return export_tables(pack, library.draft(library.name_of(pack)), table);
}

std::string exported_csv(const Exported& exported, const Parsed& parsed) {
  std::string out;
  for (const Words& line : exported.lines) append_csv(out, std::vector<std::string_view>(line.begin(), line.end()));
  const bool is_saved = text_in(parsed.options, "output").value_or("-") != "-";
  return is_saved && !is_all_ascii(out) ? out.insert(0, platform::mark_of_utf8) : out;
}

}  // namespace

void export_command(Invocation& call, Usage& usage) {
  usage.summary +=
      " It holds their secrets, and names any rows that need JSON. Of a table that cannot be read, it prints the cells "
      "as they were found. With the word 'units', it prints the game's units, "
      "as a file that --units reads.";
  usage.words = {1, 1};
  usage.groups = {
      {"Options", options_named({"output", "from", "columns", "expand", "game", "players", "as", "packs", "color"})}};
  usage.examples = {"murphy export snafu:illness -o illness.csv", "murphy export snafu -o snafu.csv",
                    "murphy export units -o army.csv"};
  usage.suggest = [&call](std::size_t, const std::string& start) { return sources_starting(start, call); };
  usage.run = [&call](const Parsed& parsed) {
    if (parsed.words[0] == "units") {
      call.check_side();
      OpenGame& game = call.game();
      return print(exported_csv(export_units(units_known_to(call.viewer(), game.state()), game.pack().units), parsed));
    }
    if (call.for_players()) fail_openly(Blame::command, "an export holds secrets, so it is for the referee alone");
    ReadOptions reading = read_options_in(parsed.options);
    reading.keeps_cells = true;
    call.library().read_as(reading);
    const Exported exported = exported_tables(parsed.words[0], call.library());
    for (const std::string& omission : exported.omissions)
      warn({.message = omission, .severity = Severity::warning}, call);
    if (exported.lines.empty())
      fail(Blame::file, "no row of {0} can be written in a spreadsheet. For its JSON: murphy show {0} -f json",
           parsed.words[0]);
    print(exported_csv(exported, parsed));
  };
  let_save_output(call, usage, SavedFor::editing);
}

}  // namespace murphy
