#include "murphy/render/cards.hpp"

#include <cmath>

#include "html.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/engine/row_picker.hpp"
#include "murphy/render/escape.hpp"
#include "murphy/render/pack_sheets.hpp"

namespace murphy {
namespace {

struct PrintedCard {
  std::size_t row = 0;
  std::string name;
};

/// A table whose numbers are not shown has one card for each row.
std::vector<PrintedCard> cards_of(const Table& shown, const Pack& pack, TableId id) {
  const bool has_numbers = !shown.is_reference && !shown.rows.empty();
  const Table& table = has_numbers ? pack.table(id) : shown;
  std::vector<PrintedCard> cards;
  const auto add = [&](std::size_t row, const std::string& name, std::size_t copies) {
    if (limits::printed_cards.exceeded_by(cards.size() + copies))
      fail(Blame::command, "{}", describe(limits::printed_cards));
    cards.insert(cards.end(), copies, {row, name});
  };
  for (const std::string& card : table.cards) {
    if (const auto row = table.row_for_card(card)) add(*row, card, 1);
  }
  if (!cards.empty()) return cards;
  const bool has_dice = has_numbers && !table.is_deck && !table.is_looked_up;
  std::vector<std::size_t> copies(table.rows.size(), 1);
  if (has_dice) {
    for (const RowPicker picker(pack, id, {}); const RowPicker::Card& card : picker.cards())
      copies[card.row] = card.copies;
  }
  for (std::size_t row = 0; row < copies.size(); ++row) add(row, "", copies[row]);
  return cards;
}

std::string face_of(const Sheet::Row& row, const std::string& text, const std::string& footer) {
  // A card holds about 400 letters at 10 points, and four times as many at half the size.
  const auto letters = static_cast<double>(row.title.size() + text.size() + row.secret.size() + row.remark.size());
  const double points = std::clamp(std::floor(200 / std::sqrt(letters + 60)), 5.0, 11.0);
  return phrase("<article style=\"font-size: {}pt\"><h3>{}</h3><p>{}</p>{}{}{}</article>\n", points,
                html_words(row.title), html_words(text), html_element("div", "secret", row.secret),
                html_element("div", "quiet", row.remark), html_element("footer", "", footer));
}

}  // namespace

std::string cards_page(const Pack& pack, TableId table, const Viewer& viewer) {
  constexpr std::size_t to_a_page = 9;
  const auto open = viewer.is_referee() ? std::nullopt : std::optional<PublicPack>(pack);
  const Pack& known = open ? open->rules() : pack;
  const Table& shown = known.table(table);
  const std::vector<PrintedCard> cards = cards_of(shown, pack, table);
  if (cards.empty()) fail_openly(Blame::command, "that table has no cards to show");
  const Sheet::Grid grid = table_grid(known, shown);
  std::string out = html_start(phrase("{}: {}", pack.title, shown.heading()), "cards");
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Sheet::Row& row = grid.rows[cards[i].row];
    const auto results = std::span(row.cells).last(std::clamp<std::size_t>(shown.columns.size(), 1, row.cells.size()));
    const std::string text = results.size() > 1 ? shown.under_headings({results.begin(), results.end()}) : results[0];
    std::string footer = shown.heading();
    extend(footer, " · ", cards[i].name);
    if (i % to_a_page == 0) out += "<section>\n";
    out += face_of(row, text, footer);
    if (i % to_a_page == to_a_page - 1 || i + 1 == cards.size()) out += "</section>\n";
  }
  return out.append(html_end);
}

}  // namespace murphy
