#include "murphy/cli/advice.hpp"

#include "murphy/app/calls.hpp"
#include "murphy/cli/commands.hpp"

namespace murphy {
namespace {

std::string how_to_repair(const std::string& path, Invocation& call) {
  // The game that is at fault may not be the one that this line would play in.
  Invocation about_it({"--game=" + path});
  const bool is_usual = !call.names_game() && path == call.game_path();
  return spelling_of_command("repair", about_it) + (is_usual ? "" : " " + as_one_line({"--game", path}));
}

/// "--columns rolls,result, or put the line ...". JSON has no place for such a line.
std::string how_to_say(std::string_view option, std::string_view line, const Diagnostic& diagnostic) {
  const std::string& words = diagnostic.subject;
  const std::string flag = "add " + as_one_line({std::string(option), replaced(words, ", ", ",")});
  const bool is_json = diagnostic.place && lower(diagnostic.place->file).ends_with(".json");
  return is_json ? flag : phrase("{}, or put this line above the table: '{}: {}'", flag, line, words);
}

/// For a table whose dice, rows or columns make no sense as they were read.
std::string advice_on_table(const Diagnostic& diagnostic) {
  const std::string& subject = diagnostic.subject;
  const auto or_else = [&](std::string_view otherwise) {
    return subject.empty()
               ? ""
               : phrase(". If the numbers are {}, {}", otherwise, how_to_say("--columns", "Columns", diagnostic));
  };
  std::string fill_gaps =
      "If each number is where its row starts, add --gap down; if it is where the row ends, --gap up" +
      or_else("weights");
  switch (diagnostic.remedy) {
    case Remedy::fill_gaps: return fill_gaps;
    case Remedy::name_dice_and_fill_gaps: return "Name its dice, as with --using d100. " + fill_gaps;
    case Remedy::apply_all_rows:
      return "Mend it. If these are two tables, put an empty line and a heading between them; if both rows apply, add "
             "--overlap all" +
             or_else("no rolls");
    case Remedy::name_dice:
      return subject.empty()
                 ? "Name them in the file, or with --using, as in --using 2d8; or look a total up with --row"
                 : phrase("Look a total up with --row, or name the dice. For {}, {}", subject,
                          how_to_say("--using", "Dice", diagnostic));
    case Remedy::name_columns: return "To read it so, " + how_to_say("--columns", "Columns", diagnostic);
    default:
      return "To get its cells as they were found, type: murphy export " +
             as_one_line({subject == "stdin" ? "-" : subject});
  }
}

std::string advice_for(const Diagnostic& diagnostic, Invocation& call) {
  switch (diagnostic.remedy) {
    case Remedy::none: break;
    case Remedy::accept_gap:
      return "Mend it; or roll again there with --gap reroll, or take the nearest row with --gap down or --gap up";
    case Remedy::change_dice:
      return "Add the rows, or name dice that fit with --using. If those numbers are meant to be rolled again, add "
             "--gap reroll";
    case Remedy::count_from_zero:
      return "If its dice are numbered from 0, take 1 off for each, as with --using 2d10-2. If not, add the rows";
    case Remedy::accept_overlap: return "Mend it, or choose with --overlap first or --overlap all";
    case Remedy::fill_gaps:
    case Remedy::name_dice_and_fill_gaps:
    case Remedy::apply_all_rows:
    case Remedy::name_dice:
    case Remedy::name_columns:
    case Remedy::export_cells: return advice_on_table(diagnostic);
    case Remedy::choose_column: return "Choose one with --column";
    case Remedy::look_up_row: return "Name a row with --row, as in " + as_one_line({"--row", diagnostic.subject});
    case Remedy::reshuffle:
      return phrase("To put the others back: {} {}", spelling_of_command("reshuffle", call),
                    as_one_line({diagnostic.subject}));
    case Remedy::estimate: return "Estimate the odds instead, as with --trials 100000";
    case Remedy::count_a_value:
      return diagnostic.subject.empty()
                 ? R"(In the pack, add "outcome" or "values" to a step that says something, or "id" to a row)"
                 : "Name one of its values with --of: " + diagnostic.subject;
    case Remedy::give_side: return "For a file that is all one side's, write --units SIDE=FILE";
    case Remedy::name_units:
      return "This needs named units: give them with --units FILE, or in a saved game with 'unit add'";
    case Remedy::include_file: return "If it is in another file, start a game of both with --include";
    case Remedy::include_source:
      return phrase("Bring it in first: {} {}", spelling_of_command("include", call),
                    as_one_line({diagnostic.subject}));
    case Remedy::record_roll: return "To make it count, roll with --log";
    case Remedy::reload: return "To take in changes to it, type: " + spelling_of_command("reload", call);
    case Remedy::schedule: return phrase("To have it roll one: {} TABLE each turn", spelling_of_command("when", call));
    case Remedy::change_or_set:
      return phrase("To add to it, use 'unit change'. To set it so, write ={}", diagnostic.subject);
    case Remedy::add_side: return "If it is a new one, add --new-side";
    case Remedy::hide_or_reveal: return "Use 'unit hide' or 'reveal'";
    case Remedy::reveal_effect: return "For the effect, add --effect";
    case Remedy::add_modifier: return "To add it, write --mod " + diagnostic.subject;
    case Remedy::start_game:
      return "Start one with: murphy new " + (diagnostic.subject.empty() ? "PACK" : diagnostic.subject);
    case Remedy::replace_game: return "Choose another file with --game, or add --replace";
    case Remedy::look_as_referee:
      return call.viewer().side().empty() ? "Try it again without --players" : "Try it again without --as";
    case Remedy::change_port: return "Choose another with --port, or any that is free with --port 0";
    case Remedy::renew_keys: return "Make new ones with --new-keys";
    case Remedy::repair_game:
      return "To go on from the last sound record, and keep what is damaged in a file beside the game, type:\n  " +
             how_to_repair(diagnostic.subject, call);
  }
  return "";
}

void tell(const Diagnostic& diagnostic, Invocation& call) {
  write_stream(Stream::error, diagnostic_text(in_command_words(diagnostic, call), call.style_for(Stream::error)));
}

}  // namespace

Diagnostic in_command_words(Diagnostic diagnostic, Invocation& call) {
  if (!diagnostic.option.empty()) diagnostic.message.insert(0, phrase("--{}: ", diagnostic.option));
  if (diagnostic.remedy != Remedy::none)
    diagnostic.message += (diagnostic.message.ends_with('?') ? " " : ". ") + advice_for(diagnostic, call);
  return diagnostic;
}

void report(const Error& error, Invocation& call) {
  if (call.for_players()) {
    tell(PublicError(error).diagnostic(), call);
    return;
  }
  for (const Diagnostic& diagnostic : error.diagnostics()) tell(diagnostic, call);
}

void warn(const Diagnostic& warning, Invocation& call) {
  if (!call.for_players()) {
    tell(warning, call);
  } else if (!warning.for_players.empty()) {
    tell({.message = warning.for_players, .severity = warning.severity}, call);
  }
}

void hint(std::string_view text, Invocation& call) {
  if (call.for_players() || !is_terminal(Stream::error)) return;
  std::string out;
  call.style_for(Stream::error).paragraph(out, "", Ink::quiet, text);
  write_stream(Stream::error, out);
}

}  // namespace murphy
