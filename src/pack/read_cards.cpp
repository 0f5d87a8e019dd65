#include <algorithm>

#include "murphy/chance/cards.hpp"
#include "reader.hpp"

namespace murphy {
namespace {

/// The cards that a deck lists for itself, which its rows then share out.
Words read_listed_cards(Reader& reader, const Json* listed) {
  Words cards;
  for (const Json& item : Reader::one_or_more(listed)) {
    const Words more = reader.text(&item) == "standard-52" ? standard_cards() : Words{card_name(item.text)};
    if (!limits::deck_cards.exceeded_by(cards.size())) cards.insert(cards.end(), more.begin(), more.end());
  }
  return cards;
}

void read_row_cards(Reader& reader, const Json& json, std::size_t index, bool listed, Table& table) {
  Row& row = table.rows[index];
  const Json* named = json.find("card");
  const std::int64_t copies = reader.number(json.find("copies"), 1, {0, limits::deck_cards.most});
  if (listed && copies != 1) reader.fault(json, R"("copies" cannot be mixed with the deck's own "cards")");
  for (const auto& written : named != nullptr
                                 ? reader.words(named)
                                 : Words{row.is_named_by_title ? row.say.title.as_written() : table.label_of(row)}) {
    if (written == "other") {
      if (table.other_cards_row) reader.fault(json, "only one row can take the \"other\" cards");
      table.other_cards_row = index;
      continue;
    }
    const std::string& card = row.cards.emplace_back(card_name(written));
    if (!table.row_of_card.emplace(card, index).second) reader.fault(json, phrase("two rows have the card {}", card));
    if (listed && std::ranges::find(table.cards, card) == table.cards.end()) {
      reader.fault(json, phrase("the deck has no card '{}'; its cards are written like {}", shortened(card),
                                table.cards.empty() ? "KS" : table.cards.back()));
    } else if (!listed && !limits::deck_cards.exceeded_by(table.cards.size())) {
      table.cards.insert(table.cards.end(), static_cast<std::size_t>(copies), card);
    }
  }
}

}  // namespace

void read_cards(Reader& reader, const Json& json, std::span<const Json> rows, Table& table) {
  refuse_keys(reader, rows, {"roll", "weight"}, R"(has no place in a deck: use "card" and "copies")");
  const Keys piles = {"discard", "shuffle-back", "remove"};
  const std::size_t usual = reader.choice(json.find("drawn"), piles).value_or(0);
  table.cards = read_listed_cards(reader, json.find("cards"));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    table.rows[i].drawn = static_cast<Drawn>(reader.choice(rows[i].find("drawn"), piles).value_or(usual));
    read_row_cards(reader, rows[i], i, json.find("cards") != nullptr, table);
  }
  if (limits::deck_cards.exceeded_by(table.cards.size())) reader.fault(json, describe(limits::deck_cards));
  std::ranges::sort(table.cards);

  std::vector<std::int64_t> counts(rows.size());
  Words strays;
  for (const auto& card : table.cards) {
    if (const auto row = table.row_for_card(card)) {
      ++counts[*row];
    } else {
      strays.push_back(card);
    }
  }
  if (!strays.empty()) {
    reader.fault(json,
                 phrase(R"(no row has the cards {}: add one with "card": "other")", shortened(join(strays, ", "))));
  }
  lay_out(reader, json, counts, table);
}

}  // namespace murphy
