// What follows when a row has come up. It is said as an event, kept as a record, or told inside another text.
#include <algorithm>
#include <utility>

#include "murphy/chance/cards.hpp"
#include "murphy/pack/columns.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

bool is_quiet(const Visit& visit) {
  return visit.step != nullptr && visit.step->quiet;
}

/// True if the row's words use no names of its own, so that it can be said without a frame.
bool is_bare(const Table& table, const Row& row) {
  return !row.has_steps() && row.fields.empty() && !table.is_deck;
}

/// One name, or a list of them.
Words names_in(const Value& value) {
  Words names;
  for (const Value& item : value.as_list()) {
    if (item.known()) names.push_back(name_to_give(item));
  }
  return names;
}

std::optional<ColumnChoice> column_for(Run& run, const verb::Table& roll, const Table& table) {
  if (!roll.column) return std::nullopt;
  const std::string wanted = run.value_of(*roll.column).text();
  return choose_column(table.headings(), wanted, roll.shift ? run.value_of(*roll.shift).number() : 0);
}

/// The next row that applies along with this one.
std::optional<std::size_t> row_after(const RowPicker& picker, const Visit& visit) {
  return picker.table().is_deck ? std::nullopt : picker.next_row(visit.found_by.number(), visit.row);
}

Record row_record(Run& run, const Visit& visit) {
  const Table& table = run.pack.table(visit.table);
  const Record& own = run.record_of(visit.table, visit.row).record();
  constexpr std::size_t most_added = 3;
  Record record;
  record.reserve(own.size() + most_added);
  record.assign(own.begin(), own.end());
  if (visit.found_by.known()) slot_in(record, table.is_deck ? "card" : "roll") = visit.found_by;
  if (const Row& row = table.rows[visit.row]; visit.column && !row.cells.empty()) {
    slot_in(record, "column") = Value(table.columns[*visit.column]);
    slot_in(record, "name") = Value(table.label_of(row, visit.column));
    slot_in(record, "text") = row.cells[*visit.column].holes.empty() ? Value(row.cells[*visit.column].words) : Value();
  }
  return record;
}

/// Gives the row its names, and schedules the steps that come before its words.
void open_row(Run& run, const Table& table, const Visit& visit) {
  const Row& row = table.rows[visit.row];
  if (!table.is_inline) run.push_frame(&table, {});
  for (const auto& [name, value] : row.fields) slot_in(run.locals(), name) = value;
  if (table.is_deck) slot_in(run.locals(), "card") = visit.found_by;
  if (!row.before.empty()) run.at.agenda.emplace_back(task::NextStep{&row.before, 0, false});
}

/// `cells`, if given, receives each cell under its heading.
void append_row_text(Run& run, const Table& table, const Visit& visit, std::string& out, Record* cells) {
  const Row& row = table.rows[visit.row];
  if (row.cells.empty() || visit.column) {
    fill(row.cells.empty() ? row.say.text : row.cells[visit.column.value_or(0)], run, out);
    return;
  }
  Words texts;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    texts.push_back(run.text_of(row.cells[i]));
    run.meter.spend(0, table.columns[i].size());
    if (cells != nullptr && !table.columns[i].empty()) slot_in(*cells, table.columns[i]) = Value(texts.back());
  }
  out += table.under_headings(texts);
}

Event& open_row_event(Run& run, const Visit& visit, const Template* instead) {
  const Table& table = run.pack.table(visit.table);
  const Row& row = table.rows[visit.row];
  run.thrower.label = {nullptr, table.heading()};
  Event& event = open_event(run, row.say, [&](Event& open) {
    instead != nullptr ? fill(*instead, run, open.text) : append_row_text(run, table, visit, open.text, &open.values);
  });
  event.hidden = row.is_wordless() && !row.say.secret.empty();
  if (row.is_wordless() && !event.hidden) event.text = row.id();
  if (table.is_deck && visit.found_by.known()) slot_in(event.values, "card") = visit.found_by;
  if (visit.step != nullptr && visit.column) {
    slot_in(event.values, "column") = Value(table.columns[*visit.column]);
    if (event.outcome.empty()) event.outcome = event.text;
  }
  return event;
}

void close_row_event(Run& run, const Visit& visit, bool has_frame, Event& event) {
  const Table& table = run.pack.table(visit.table);
  if (has_frame) add_routine_values(run, event);
  if (table.is_secret) event.confine_to(Audience::referee());
  if (visit.part == Visit::Part::decoy) event.outcome.clear();
  close_event(run, event);
  if (run.pack.lends_words(table.rows[visit.row]))
    run.at.frames.back().said = Said{event.title, event.text, event.secret};
  // An event has one outcome, so a row that has its own needs an event of its own.
  run.narrator.end_row(visit.table, visit.joins && event.outcome.empty());
  if (visit.part == Visit::Part::decoy) run.narrator.mark_decoy();
  if (visit.part == Visit::Part::truth) run.narrator.hide_behind_decoy();
}

void say_row(Run& run, const Visit& visit, bool has_frame) {
  const Row& row = run.pack.table(visit.table).rows[visit.row];
  if (row.say.title.holes.empty()) run.thrower.event = row.say.title.words;
  if (row.rule) {
    return say_ruled_row(
        run, visit, [&](const Template* instead) -> Event& { return open_row_event(run, visit, instead); },
        [&](Event& event) { close_row_event(run, visit, has_frame, event); });
  }
  if (row.is_wordless() && row.has_steps() && row.say.secret.empty() && row.id().empty()) {
    run.at.frames.back().said.reset();
    run.narrator.skip_row();
    return;
  }
  Event& event = open_row_event(run, visit, nullptr);
  tell_subject(run, event);
  close_row_event(run, visit, has_frame, event);
}

/// The players get another row, or other words, just as if those had come up.
void play_bluff(Run& run, Visit visit, const RowRule::Bluff& bluff) {
  const Table& table = run.pack.table(visit.table);
  visit.part = Visit::Part::truth;
  run.at.agenda.emplace_back(task::Enter{visit});
  if (bluff.row) {
    const Words& cards = table.rows[*bluff.row].cards;
    const Value found_by = table.is_deck && !cards.empty() ? Value(cards.front()) : visit.found_by;
    run.at.agenda.emplace_back(
        task::Enter{{visit.table, *bluff.row, found_by, nullptr, false, visit.column, Visit::Part::decoy}});
    return;
  }
  run.thrower.label = {nullptr, table.heading()};
  Event& event = open_event(run, {}, [&](Event& open) { fill(bluff.words, run, open.text); });
  tell_subject(run, event);
  if (table.is_secret) event.confine_to(Audience::referee());
  close_event(run, event);
  run.narrator.mark_decoy();
}

void tell_row(Run& run, const Table& table, const Visit& visit, std::string& out) {
  const Row& row = table.rows[visit.row];
  const bool framed = !is_bare(table, row);
  if (row.rule) run.require_game_may_change();
  Value who;
  if (framed) {
    if (!row.after.empty()) run.require_game_may_change();
    const std::size_t depth = run.at.agenda.size();
    who = run.at.voice.who;
    open_row(run, table, visit);
    work_down_to(run, depth);
  }
  run.thrower.label = {nullptr, table.heading()};
  if (!row.say.title.empty()) {
    fill(row.say.title, run, out);
    if (!row.say.text.empty() || !row.cells.empty()) out += ": ";
  }
  append_row_text(run, table, visit, out, nullptr);
  if (!row.say.secret.empty()) run.narrator.add_secret(run.text_of(row.say.secret));
  if (!framed) return;
  run.at.frames.pop_back();
  run.at.voice.who = who;
}

}  // namespace

void perform(Run& run, const verb::Table& roll) {
  const TableId id = run.value_of(roll.table).table();
  const auto column = column_for(run, roll, run.pack.table(id));
  const bool of_rolls = column && !run.pack.table(id).roll_columns.empty();
  const auto rolls = of_rolls ? std::optional(run.pack.table(id).roll_columns[column->index].heading) : std::nullopt;
  const auto index = column && !of_rolls ? std::optional(column->index) : std::nullopt;
  if (roll.row) {
    const Value key = run.value_of(*roll.row);
    const Table& table = rolls ? run.picker_for(id, {}, rolls).table() : run.pack.table(id);
    const auto found = table.find_row(key);
    if (!found) throw UnplacedError(phrase("table '{}' has no row '{}'", table.name, key.text()));
    const bool by_card =
        table.is_deck && key.is(Value::Kind::text) && !Table::is_called(table.rows[*found], key.text());
    const Value found_by = by_card ? Value(card_name(key.text())) : (key.is(Value::Kind::number) ? key : Value());
    run.at.agenda.emplace_back(task::Enter{{id, *found, found_by, &roll, false, index}});
    return;
  }
  const std::int64_t modifier = roll.modifier ? run.value_of(*roll.modifier).number() : 0;
  const RowPicker& picker =
      roll.without || rolls ? run.picker_for(id, roll.without ? names_in(run.value_of(*roll.without)) : Words(), rolls)
                            : run.picker_for(id);
  Visit visit = find_row(run, picker, modifier);
  visit.step = &roll;
  visit.column = index;
  if (const auto thrown = run.narrator.waiting_rolls(); column && !thrown.empty())
    extend(thrown.back().note, "; ", column->working);
  schedule_rows(run, picker, std::move(visit));
}

void schedule_rows(Run& run, const RowPicker& picker, Visit visit) {
  run.narrator.begin_rows(visit.table);
  auto& agenda = run.at.agenda;
  const auto first = std::ssize(agenda);
  for (std::optional row = visit.row; row; row = row_after(picker, visit)) {
    visit.row = *row;
    agenda.emplace_back(task::Enter{visit});
    visit.joins = true;
  }
  std::reverse(agenda.begin() + first, agenda.end());
}

void work(Run& run, const task::Enter& enter) {
  const Visit& visit = enter.visit;
  const Table& table = run.pack.table(visit.table);
  const Row& row = table.rows[visit.row];
  run.offset = row.offset;
  if (!is_quiet(visit)) {
    const auto* rule = row.rule && visit.part == Visit::Part::whole ? &*run.pack.effects[*row.rule].row : nullptr;
    if (rule != nullptr && rule->bluff) return play_bluff(run, visit, *rule->bluff);
    if (visit.step != nullptr && visit.step->result) store(run, *visit.step->result, Value(row_record(run, visit)));
    if (is_bare(table, row)) {
      say_row(run, visit, table.is_inline);
      return;
    }
    run.take_voice(run.at.voice);
    if (!table.is_inline) run.at.agenda.emplace_back(task::Leave{});
    if (!row.after.empty()) run.at.agenda.emplace_back(task::NextStep{&row.after, 0, false});
  }
  run.at.agenda.emplace_back(task::Speak{visit});
  open_row(run, table, visit);
}

void work(Run& run, const task::Speak& speak) {
  const Visit& visit = speak.visit;
  const Table& table = run.pack.table(visit.table);
  run.offset = table.rows[visit.row].offset;
  if (!is_quiet(visit)) {
    say_row(run, visit, true);
    return;
  }
  Record record = row_record(run, visit);
  std::string text;
  Record cells;
  append_row_text(run, table, visit, text, &cells);
  if (!cells.empty()) slot_in(record, "cells") = Value(std::move(cells));
  if (visit.column) slot_in(record, "name") = Value(text);
  slot_in(record, "text") = Value(std::move(text));
  if (!table.is_inline) run.at.frames.pop_back();
  if (visit.step->result) store(run, *visit.step->result, Value(std::move(record)));
}

void tell_table(Run& run, TableId table, std::string& out) {
  const RowPicker& picker = run.picker_for(table);
  const Thrower::Label outer = std::exchange(run.thrower.label, {});
  Visit visit = find_row(run, picker, 0);
  keep_within(limits::run_nesting, run.at.frames.size() + ++run.text_depth);
  std::string secret;
  std::string& words = picker.table().is_secret ? secret : out;
  tell_row(run, picker.table(), visit, words);
  while (const auto next = row_after(picker, visit)) {
    visit.row = *next;
    tell_row(run, picker.table(), visit, words += "; ");
  }
  run.narrator.add_secret(secret);
  // A space before it would show the players where it stood.
  if (picker.table().is_secret && out.ends_with(' ')) out.pop_back();
  --run.text_depth;
  run.thrower.label = outer;
}

}  // namespace murphy
