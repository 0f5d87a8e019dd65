#include "murphy/render/report.hpp"

#include "murphy/render/standing.hpp"

namespace murphy {
namespace {

std::string kind_of(const Unit& unit) {
  return unit.kind;
}

std::string fields_of(const Unit& unit) {
  std::string words;
  for (const Unit::Field& field : unit.fields) extend(words, "; ", phrase("{} {}", field.name, field.value));
  return words;
}

/// A line for each side.
void write_units(std::string_view heading, std::span<const Unit> units, Printer& printer,
                 std::string (*details)(const Unit&) = nullptr) {
  std::vector<Event> sides;
  for (const Unit& unit : units) {
    auto side = std::ranges::find(sides, unit.side, &Event::who);
    if (side == sides.end()) side = sides.insert(side, {.who = unit.side});
    std::string about = details != nullptr ? details(unit) : "";
    extend(about, ", ", unit.is_hidden ? "hidden" : "");
    const std::string words = about.empty() ? unit.name : phrase("{} ({})", unit.name, about);
    extend(side->text, ", ", words);
    note_literal(side->literals, words);
  }
  if (sides.empty()) return;
  for (Event& side : sides) side.text = as_sentence(side.text);
  printer.heading(heading);
  printer.write(sides);
}

}  // namespace

std::string write_report(OpenGame& game, View view, Printer::Sink sink) {
  view.viewer = game.viewer_called(view.viewer);
  const std::string side(view.viewer.side());
  view.title = side.empty() ? game.pack().title : phrase("{}, as {} knows it", game.pack().title, side);
  const Forces forces = game.forces(view.viewer);
  Printer printer(view, "", {1, game.seed(), 0}, sink);
  write_units("The forces", forces.at_start, printer, kind_of);
  LogPrinter log(printer, true);
  view.viewer.is_referee() ? log.write(game.log().entries) : log.write(PlayersView(game, view.viewer).log());
  log.end_turn();
  write_units("Losses", forces.lost, printer);
  write_units("How the units have changed", forces.changed, printer, fields_of);
  const std::vector<Event> totals =
      totals_in_words(view.viewer.is_referee() ? game.standing() : PlayersView(game, view.viewer).standing());
  if (!totals.empty()) printer.heading("Totals");
  printer.write(totals);
  printer.finish();
  return printer.take_text();
}

}  // namespace murphy
