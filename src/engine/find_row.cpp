// Finding a row by dice or by a card, and moving cards about.
#include <algorithm>

#include "murphy/chance/cards.hpp"
#include "murphy/engine/drawn_rows.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

constexpr std::string_view rolled_again = "rolled again";

/// Says on the last roll why its total is not simply the row's number. `landing` is null if it is rolled again.
void explain_total(Roll& roll, const RowPicker& picker, std::int64_t total, std::int64_t modifier,
                   const RowPicker::Landing* landing) {
  const Scale& scale = picker.scale();
  const auto text_for = [&](std::int64_t change) {
    const std::int64_t number = scale.number_for(total, change);
    return number < 0 ? std::to_string(number) : scale.text_of({{number, number}});
  };
  if (landing != nullptr && picker.table().rows[landing->row].is_natural) {
    roll.note = phrase("a natural {}", landing->total);
  } else if (modifier != 0) {
    roll.note = phrase("{}{:+} makes {}", text_for(0), modifier, text_for(modifier));
  } else if (scale.number_for(total, 0) != total) {
    roll.note = "read as 0";
  } else if (total != roll.total && scale.pair_base == 0) {
    roll.note = phrase("{} makes {}", picker.dice().text, total);
  }
  if (landing == nullptr) extend(roll.note, ", ", rolled_again);
  if (landing != nullptr && landing->off_table) roll.note += ", off the table, so the end row applies";
  if (landing != nullptr) extend(roll.note, "; ", picker.choice().working);
}

Visit find_by_dice(Run& run, const RowPicker& picker, std::int64_t modifier, const std::vector<bool>* taken) {
  run.meter.spend(1);
  RowPicker::Landing landing;
  const auto attempt = [&] {
    const std::size_t earlier_rolls = run.narrator.waiting_rolls().size();
    const std::int64_t total = Evaluator(run.thrower).number(picker.dice().expr);
    const auto landed = picker.land(total, modifier);
    const bool stands = landed && (taken == nullptr || !(*taken)[landed->row]);
    if (stands) landing = *landed;
    if (!stands && modifier != 0) run.meter.spend(1);
    if (const auto rolls = run.narrator.waiting_rolls(); rolls.size() > earlier_rolls) {
      explain_total(rolls.back(), picker, total, modifier, stands ? &landing : nullptr);
    }
    return stands;
  };
  if (taken != nullptr || picker.may_roll_again()) {
    run.thrower.chance().until(attempt);
  } else {
    attempt();
  }
  return {picker.id(), landing.row, Value(landing.total)};
}

/// A deck with a schedule is shuffled when it runs out, or no turn could start.
void tell_of_reshuffle(Run& run, const Table& deck) {
  Event event = Event::for_referee(phrase("{} has run out, and is shuffled again.", capitalised(deck.heading())));
  event.role = Role::aside;
  run.narrator.interject(std::move(event));
}

/// A card that is `held` goes to no pile, whatever its row says.
Visit find_by_card(Run& run, const RowPicker& picker, const std::vector<bool>* taken, bool held = false) {
  run.require_game_may_change();
  const Table& deck = picker.table();
  Pile& pile = run.pile_of(deck);
  run.meter.spend(1 + (std::ssize(pile.left) / 256));
  const auto row_of = [&](const std::string& card) { return deck.row_for_card(card).value_or(0); };
  const auto allowed = [&](const std::string& card) {
    return !picker.excludes(row_of(card)) && (taken == nullptr || !(*taken)[row_of(card)]);
  };
  const auto is_spent = [&] { return std::ranges::none_of(pile.left.kinds(), allowed, &Cards::Kind::name); };
  if (deck.when && is_spent()) {
    pile.reshuffle();
    tell_of_reshuffle(run, deck);
  }
  if (is_spent()) fail_nothing_left(deck);
  std::string card;
  const auto attempt = [&] {
    Draw draw = run.thrower.draw(pile.left);
    card = draw.card;
    const bool stands = allowed(card);
    if (!stands) draw.label.append(", ").append(rolled_again);
    run.narrator.record(std::move(draw));
    return stands;
  };
  if (taken != nullptr || picker.may_roll_again()) {
    run.thrower.chance().until(attempt);
  } else {
    attempt();
  }
  pile.take(card, held ? Drawn::remove : deck.rows[row_of(card)].drawn);
  return {picker.id(), row_of(card), Value(card)};
}

[[noreturn]] void fail_all_drawn(const Table& table) {
  fail(Blame::command, {.message = phrase("too few rows of table '{}' are left undrawn", table.name),
                        .remedy = Remedy::reshuffle,
                        .subject = table.name});
}

/// Rolls again on the rows that have come up before in this game.
Visit find_unseen(Run& run, const RowPicker& picker, std::int64_t modifier) {
  const Table& table = picker.table();
  const Words& names = picker.row_names();
  run.meter.spend(std::ssize(names) / 16);
  Cards& drawn = run.at.state.drawn[drawn_key(run.pack, table)];
  std::vector<bool> taken;
  for (const auto& name : names) taken.push_back(drawn.copies_of(name) > 0);
  const auto is_spent = [](bool is_possible, bool is_taken) { return !is_possible || is_taken; };
  if (std::ranges::equal(picker.possible_rows(modifier), taken, is_spent)) fail_all_drawn(table);
  Visit visit = find_by_dice(run, picker, modifier, &taken);
  drawn.add(names[visit.row]);
  return visit;
}

}  // namespace

Visit draw_row(Run& run, const RowPicker& picker) {
  const auto& cards = picker.cards();
  const Table& table = picker.table();
  run.meter.spend(std::ssize(cards) / 256);
  Cards& drawn = run.at.state.drawn[drawn_key(run.pack, table)];
  Cards left = rows_left(picker, drawn);
  if (left.size() == 0 && table.is_drawn()) {
    left = rows_left(picker, drawn = {});
    tell_of_reshuffle(run, table);
  }
  if (left.size() == 0) fail_all_drawn(table);
  run.thrower.label = {nullptr, table.heading()};
  const Draw draw = run.thrower.draw(left);
  drawn.add(draw.card);
  run.narrator.record(draw);
  const std::size_t row = std::ranges::lower_bound(cards, draw.card, {}, &RowPicker::Card::name)->row;
  return {picker.id(), row, Value(table.total_for(row))};
}

Visit find_row(Run& run, const RowPicker& picker, std::int64_t modifier, const std::vector<bool>* taken) {
  run.thrower.label.plain = picker.table().heading();
  const bool may_remember = run.at.in_game && run.repeats == 0;
  const bool is_rolled = picker.table().is_deck || picker.dice().expr.as<Expr::Number>() == nullptr;
  if (picker.table().is_drawn() && may_remember && is_rolled && run.text_depth == 0) return draw_row(run, picker);
  if (!picker.table().repeats && may_remember && is_rolled) return find_unseen(run, picker, modifier);
  return picker.table().is_deck ? find_by_card(run, picker, taken) : find_by_dice(run, picker, modifier, taken);
}

void perform(Run& run, const verb::Deal& deal) {
  const RowPicker& picker = run.picker_for(run.value_of(deal.deck).table());
  run.thrower.label.plain = picker.table().heading();
  add_to(run, deal.hand, find_by_card(run, picker, nullptr, true).found_by);
}

void perform(Run& run, const verb::MoveCard& move) {
  Value where = run.value_of(move.deck);
  if (move.holder && move.card && !where.is(Value::Kind::table)) {
    run.meter.spend(static_cast<std::int64_t>(where.bulk() / 256));
    where.erase(run.value_of(*move.card));
    if (where.known()) store(run, *move.holder, std::move(where));
    return;
  }
  run.require_game_may_change();
  const Table& deck = run.pack.table(where.table());
  const std::string card = move.card ? card_name(run.value_of(*move.card).text()) : "";
  if (move.card && !deck.row_for_card(card)) {
    throw UnplacedError(phrase("the deck '{}' has no row for the card '{}'", deck.name, card));
  }
  Pile& pile = run.pile_of(deck);
  run.meter.spend(std::ssize(pile.left) / 256, card.size());
  switch (move.how) {
    case verb::MoveCard::How::insert: pile.insert(card); break;
    case verb::MoveCard::How::put_back: pile.put_back(card); break;
    case verb::MoveCard::How::remove: pile.remove(card, move.drawn && run.value_of(*move.drawn).truthy()); break;
    case verb::MoveCard::How::discard: pile.discard(card); break;
    case verb::MoveCard::How::reshuffle: pile.reshuffle(); break;
  }
}

}  // namespace murphy
