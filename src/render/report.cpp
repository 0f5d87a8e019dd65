#include "murphy/render/report.hpp"

#include "murphy/render/standing.hpp"

namespace murphy {
namespace {

/// A unit, and what is said of it in brackets.
using Mention = std::pair<const Unit&, std::string>;

Mention with_kind(const Unit& unit) {
  return {unit, unit.kind};
}

Mention by_name_alone(const Unit& unit) {
  return {unit, ""};
}

Mention with_changes(const Forces::Changed& unit) {
  std::string words;
  for (const Unit::Field& field : unit.now.fields) {
    extend(words, "; ", phrase("{} {}", field.name, field.value));
    if (const Unit::Field* old = find_field(unit.was, field.name)) words += ", from " + old->value;
  }
  return {unit.now, words};
}

/// A line for each side.
template <class Item>
void write_units(std::string_view heading, const std::vector<Item>& units, Mention (*mention)(const Item&),
                 Printer& printer) {
  std::vector<Event> sides;
  for (const Item& item : units) {
    auto [unit, about] = mention(item);
    auto side = std::ranges::find(sides, unit.side, &Event::who);
    if (side == sides.end()) side = sides.insert(side, {.who = unit.side});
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
  write_units("The forces", forces.at_start, with_kind, printer);
  LogPrinter log(printer, true);
  view.viewer.is_referee() ? log.write(game.log().entries) : log.write(PlayersView(game, view.viewer).log());
  log.end_turn();
  write_units("Losses", forces.lost, by_name_alone, printer);
  write_units("How the units have changed", forces.changed, with_changes, printer);
  const std::vector<Event> totals =
      totals_in_words(view.viewer.is_referee() ? game.standing() : PlayersView(game, view.viewer).standing());
  if (!totals.empty()) printer.heading("Totals");
  printer.write(totals);
  printer.finish();
  return printer.take_text();
}

}  // namespace murphy
