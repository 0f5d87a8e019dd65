#include "table_games.hpp"

#include <numeric>

#include "murphy/engine/drawn_rows.hpp"
#include "murphy/odds/odds.hpp"

namespace murphy {
namespace {

/// The card among these that a user has named: by its own name, or by its row's title.
std::optional<std::string> card_called(const std::string& word, const Table& table, const Cards& cards) {
  for (const Cards::Kind& kind : cards.kinds()) {
    const auto row = table.is_deck ? table.row_for_card(kind.name) : std::nullopt;
    if (same_card(kind.name, word) || (row && Table::is_called(table.rows[*row], word))) return kind.name;
  }
  return std::nullopt;
}

/// Takes one copy of each from those that are out. A name with a space in it may come as several words.
Words take_cards(const Words& names, const Table& table, Cards& out) {
  const std::string whole = join(names, " ");
  Words taken;
  for (const std::string& name : card_called(whole, table, out) ? Words{whole} : names) {
    const auto card = card_called(name, table, out);
    if (!card && out.size() == 0)
      fail(Blame::command, "'{}' is not out of {}, and nor is any other card", shortened(name), table.name);
    if (!card) fail(Blame::command, "{}", unknown_name("drawn card", name, names_of(out.kinds())));
    out.remove(*card);
    taken.push_back(*card);
  }
  return taken;
}

}  // namespace

Odds odds_of_next_row(const RowPicker& picker, const Pack& pack, const State& state) {
  const Table& table = picker.table();
  const auto drawn = state.drawn.find(drawn_key(pack, table));
  const auto pile = std::ranges::find(state.piles, table.name, &Pile::deck);
  const Cards left =
      table.is_deck ? pile->left : rows_left(picker, drawn != state.drawn.end() ? drawn->second : Cards());
  if (left.size() == 0) fail_nothing_left(table);
  Odds odds;
  for (const auto& [name, copies] : left.kinds()) {
    const std::size_t shared = std::gcd(copies, left.size());
    odds.lines.push_back({"", "", name, phrase("{}/{}", copies / shared, left.size() / shared),
                          static_cast<double>(copies) / static_cast<double>(left.size())});
  }
  return odds;
}

void carry_out(const DrawRows& draw, const Board& board) {
  const Pack& pack = board.rules.pack;
  interpret(board, draw.without, [&](Interpreter& interpreter, const TableOptions& options) {
    const RowPicker picker(pack, table_called(pack, draw.table), options);

    for (std::int64_t i = 0; i < draw.count; ++i)
      picker.table().is_deck ? interpreter.roll_table(picker) : interpreter.draw_row(picker);
  });
}

void carry_out(const Reshuffle& reshuffle, const Board& board) {
  const bool is_file = board.library.names_source(reshuffle.table) && !board.rules.pack.find_table(reshuffle.table);
  const auto selection = is_file
                             ? board.library.select_to_roll(reshuffle.table)
                             : Library::Selection{board.rules.pack, table_called(board.rules.pack, reshuffle.table)};
  const Table& table = selection.pack.table(only_table(selection, reshuffle.table));
  const bool is_own = &selection.pack == &board.rules.pack;
  const std::string key =
      is_own ? drawn_key(selection.pack, table)
             : phrase("{}:{}", name_in_game(selection.pack, home_of(selection.pack, board), board.state), table.name);
  const auto pile = is_own ? std::ranges::find(board.state.piles, table.name, &Pile::deck) : board.state.piles.end();
  const bool is_pile = pile != board.state.piles.end();
  if (!reshuffle.cards.empty()) {
    Cards& out = is_pile ? pile->discards : board.state.drawn[key];
    const Words cards = take_cards(reshuffle.cards, table, out);
    for (const std::string& card : is_pile ? cards : Words()) pile->left.add(card);
    if (!is_pile && out.size() == 0) board.state.drawn.erase(key);
    // The players are never told which cards have been drawn.
    board.events.add() = Event::for_referee(phrase("Back in {}: {}.", table.name, listed(cards)));
    return;
  }
  board.state.drawn.erase(key);
  if (is_pile) pile->reshuffle();
  const std::string text = phrase("{} is whole again.", capitalised(table.name));
  const bool is_unheard = table.is_hidden || table.is_secret || table.is_rolled_unheard();
  board.events.add() = is_unheard ? Event::for_referee(text) : Event::for_all(text);
}

}  // namespace murphy
