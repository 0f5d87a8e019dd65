#include "table_games.hpp"

#include <numeric>

#include "murphy/engine/drawn_rows.hpp"
#include "murphy/odds/odds.hpp"

namespace murphy {
namespace {

/// How many ways the table's dice have of giving each row. For weights, that is the weight.
std::vector<std::size_t> copies_of_rows(const RowPicker& picker) try {
  std::vector<std::size_t> copies(picker.table().rows.size());
  for (const auto& [total, ways] : ways_to_throw(picker.dice(), limits::deck_cards)) {
    if (const auto landing = picker.land(total, 0)) copies[landing->row] += static_cast<std::size_t>(ways);
  }
  return copies;
} catch (const UnplacedError& error) {
  fail(Blame::command, "table '{}' cannot be a deck: {}", picker.table().name, error.what());
}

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

Source rules_for(const NewGame& request, Library& library) {
  if (library.select(request.pack).table)
    fail_openly(Blame::command, "a game is of a whole pack or file, so leave out the colon and the table's name");
  if (!request.each_turn) return library.json_source(request.pack);
  const Pack& file = library.load(request.pack);
  if (!file.imported)
    fail(Blame::command, openly({.message = "this is for a table file. A pack says for itself what a turn brings",
                                 .option = "each-turn"}));
  const TableId table = table_called(file, *request.each_turn);
  const RowPicker rollable(file, table, {});
  Json turn = Json::of_texts({{"help", "Start the next turn, and roll its table."}});
  turn.put("game", Json::of_flag(true));
  turn.put("do", Json::of(Json::Kind::array)).items = {Json::of_texts({{"next_turn", "Turn {turn}."}}),
                                                       Json::of_texts({{"table", "@" + file.table(table).name}})};
  Json json = editable_json(library.draft(request.pack), file);
  json.put("actions", Json::of(Json::Kind::object)).put("turn", std::move(turn));
  return {file.source.name, tidy_json(json)};
}

Odds odds_of_next_row(const RowPicker& picker, const Pack& pack, const State& state) {
  const Table& table = picker.table();
  const auto drawn = state.drawn.find(drawn_key(pack, table));
  const auto pile = std::ranges::find(state.piles, table.name, &Pile::deck);
  const Cards left =
      table.is_deck ? pile->left
                    : rows_left(table, copies_of_rows(picker), drawn != state.drawn.end() ? drawn->second : Cards());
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
    const auto copies = picker.table().is_deck ? std::vector<std::size_t>() : copies_of_rows(picker);
    for (std::int64_t i = 0; i < draw.count; ++i)
      picker.table().is_deck ? interpreter.roll_table(picker) : interpreter.draw_row(picker, copies);
  });
}

void carry_out(const Reshuffle& reshuffle, const Board& board) {
  // A table in a file of its own has been drawn from under the same key as it would be in the game's pack.
  const bool is_file = board.library.names_source(reshuffle.table) && !board.rules.pack.find_table(reshuffle.table);
  const auto selection = is_file
                             ? board.library.select_to_roll(reshuffle.table)
                             : Library::Selection{board.rules.pack, table_called(board.rules.pack, reshuffle.table)};
  const Table& table = selection.pack.table(only_table(selection, reshuffle.table));
  const std::string key = drawn_key(selection.pack, table);
  const auto pile = &selection.pack == &board.rules.pack ? std::ranges::find(board.state.piles, table.name, &Pile::deck)
                                                         : board.state.piles.end();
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
  board.events.add() = table.is_hidden ? Event::for_referee(text) : Event::for_all(text);
}

}  // namespace murphy
