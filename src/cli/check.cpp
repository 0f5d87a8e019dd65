// The commands that find damage, and mend it.
#include "murphy/app/inspect.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/game/repair.hpp"

namespace murphy {
namespace {

std::string verdict_json(const Verdict& verdict, const std::string& word) {
  return json_line([&](JsonWriter& json) {
    json.member("checked", word).member("ok", verdict.errors() == 0);
    json.key("faults").each(verdict.diagnostics, [&](const Diagnostic& fault) {
      json.value([&] {
        json.member("file", fault.place ? fault.place->file : word);
        if (fault.place) json.member("line", fault.place->line).member("column", fault.place->column);
        json.member("severity", severity_name(fault.severity)).member("message", fault.message);
      });
    });
    json.member_if_any("secret", verdict.secret);
    if (verdict.readings.empty()) return;
    json.member("readings", [&] {
      for (const Verdict::Account& account : verdict.readings) json.member(account.table, account.words);
    });
    json.member("lines", [&] {
      for (const Verdict::Account& account : verdict.readings) json.member(account.table, join(account.lines, "\n"));
    });
  });
}

std::string verdict_text(const Verdict& verdict, const std::string& word, const View& view) {
  if (view.format == Format::json) return verdict_json(verdict, word);
  const std::int64_t errors = verdict.errors();
  std::string out;
  for (const Diagnostic& fault : verdict.diagnostics) out += diagnostic_text(fault, view.style);
  for (const Verdict::Account& account : verdict.readings) {
    view.style.paragraph(out, "  ", Ink::quiet, phrase("{}: {}", account.table, account.words));
    // These are for pasting, so they are neither indented nor wrapped.
    for (const std::string& line : account.lines) out.append(line) += '\n';
  }
  if (!verdict.secret.empty()) view.style.paragraph(out, "", Ink::normal, verdict.secret);
  view.style.paint(
      out, errors == 0 ? Ink::normal : Ink::bad,
      errors == 0 ? phrase("{}: ok ({})", word, verdict.contents) : phrase("{}: {}", word, counted(errors, "fault")));
  return out += '\n';
}

void check_all(Invocation& call, const Parsed& parsed) {
  const View view = view_from(parsed, call);
  if (view.format == Format::markdown || view.format == Format::csv || view.format == Format::html)
    fail_openly(Blame::command, "check speaks text, plain and json");
  call.library().read_as(read_options_in(parsed.options));
  bool failed = false;
  bool has_guessed = false;
  for (const auto& word : parsed.words) {
    Verdict verdict = check(word, call.library());
    for (Diagnostic& fault : verdict.diagnostics) fault = in_command_words(std::move(fault), call);
    failed = failed || verdict.errors() > 0;
    has_guessed = has_guessed || !std::ranges::all_of(verdict.readings, &Words::empty, &Verdict::Account::lines);
    print(verdict_text(verdict, word, view));
  }
  if (has_guessed && view.format == Format::text)
    hint("The Dice: and Columns: lines say how Murphy reads a table. If one is wrong, put it right, above that table.",
         call);
  if (failed) throw Reported{Blame::file};
}

std::string repair_text(const Repaired& repaired, const std::string& path) {
  if (!repaired.rewritten) return phrase("{} is sound, and is left as it is.", path);
  Words sentences;
  if (repaired.lines_cut > 0)
    sentences.push_back(phrase("Cut {} from {}.", counted(repaired.lines_cut, "damaged line"), path));
  if (repaired.records_lost > 0) {
    sentences.push_back(
        phrase("The log has lost {}, but all that was played later stands.", counted(repaired.records_lost, "record")));
  }
  if (repaired.rules_changed) {
    sentences.emplace_back(
        "Line 1, with the game's rules and seed, is not as it was saved. It still loads, so it has been accepted as it "
        "now is.");
  }
  if (sentences.empty()) sentences.emplace_back("Every record was sound, and each is now in its place.");
  if (!repaired.kept_in.empty()) sentences.push_back(phrase("What was damaged is kept in {}.", repaired.kept_in));
  sentences.push_back(phrase("The game goes on {}; 'murphy log --last' shows where.",
                             repaired.turn > 0 ? phrase("in turn {}", repaired.turn) : "from before the first turn"));
  return join(sentences, " ");
}

}  // namespace

void check_command(Invocation& call, Usage& usage) {
  usage.summary += " Exits 1 if there is one.";
  usage.words = one_or_more;
  usage.groups = {{"Options", options_named({"format", "color", "packs", "from", "columns", "expand"})}};
  usage.groups[0].options[0].help = "text or json";
  usage.suggest = [&call](std::size_t, const std::string&) { return call.pack_names(); };
  usage.run = [&call](const Parsed& parsed) { check_all(call, parsed); };
}

void repair_command(Invocation& call, Usage& usage) {
  usage.summary += " Every sound record stays, and whatever is cut out is kept in a file beside the game.";
  usage.groups = {{"Options", options_named({"game", "color", "packs"})}};
  usage.run = [&call](const Parsed& /*parsed*/) {
    const std::string path = call.game_path();
    std::string out;
    call.style_for(Stream::out).paragraph(out, "", Ink::normal, repair_text(repair_game(path), path));
    print(out);
  };
}

}  // namespace murphy
