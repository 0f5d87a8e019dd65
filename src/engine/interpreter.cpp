#include "murphy/engine/interpreter.hpp"

#include <algorithm>

#include "murphy/engine/effects.hpp"
#include "murphy/engine/picks.hpp"
#include "verbs.hpp"

namespace murphy {

Interpreter::Interpreter(const Pack& pack, Chance& chance, Events& events, const TableOptions& tables, Detail detail)
    : run_(std::make_unique<Run>(pack, chance, events, tables, detail)) {}

Interpreter::~Interpreter() = default;

Position& Interpreter::position() {
  return run_->at;
}

std::int64_t Interpreter::steps() const {
  return run_->meter.steps();
}

void Interpreter::reset(const State& state, bool in_game) {
  Position& at = run_->at;
  at.state = state;
  at.in_game = in_game;
  at.who = {};
  at.audience = {};
  at.happening.clear();
  at.frames.clear();
  at.agenda.clear();
  run_->restart();
}

void Interpreter::begin(const Play& play) {
  reset(play.state, play.in_game);
  run_->schedule(play.action->steps, play.arguments);
  if (play.in_game || run_->pack.start.empty()) return;
  run_->at.agenda.emplace_back(task::Settle{});
  run_->schedule(run_->pack.start, {});
}

void Interpreter::resume(Position position) {
  run_->at = std::move(position);
  run_->restart();
}

void Interpreter::advance() {
  do_next_task(*run_);
}

void Interpreter::finish() {
  work_down_to(*run_, 0);
  run_->narrator.settle();
}

void Interpreter::play(const Play& play) {
  begin(play);
  finish();
  if (play.state.roster.picks_at_random) pick_at_random(play.state.effects_started);
}

void Interpreter::run(const Steps& steps, Record locals) {
  run_->schedule(steps, std::move(locals));
  finish();
}

void Interpreter::trigger(const Action& happening, Record arguments) {
  const bool awaited = schedule_happening(*run_, happening, std::move(arguments));
  finish();
  if (awaited) return;
  // That the referee checked is itself a hint, so the players are not told.
  Event event = Event::for_all(phrase("Nothing waits on {}.", happening.name));
  for (const Effect& effect : run_->at.state.effects) {
    if (!effect.starts_on || std::ranges::count(rule_of(effect, run_->pack).ends_on, happening.name) == 0) continue;
    event.text += phrase(" The effect {} does not start until turn {}.", effect.name, *effect.starts_on);
    break;
  }
  event.hidden = true;
  emit(*run_, std::move(event));
}

void Interpreter::roll_table(const RowPicker& picker, std::int64_t different_rows) {
  find_rows(picker, different_rows, [&](const Visit& visit) {
    schedule_rows(*run_, picker, visit);
    finish();
  });
}

void Interpreter::draw_row(const RowPicker& picker, std::span<const std::size_t> copies) try {
  run_->offset = picker.table().offset;
  run_->at.agenda.emplace_back(task::Enter{murphy::draw_row(*run_, picker, copies)});
  finish();
} catch (const UnplacedError& error) {
  run_->fail_here(error);
}

void Interpreter::next_turn() {
  const Steps steps = {{verb::NextTurn{{phrase("Turn {}.", run_->at.state.turn + 1), {}}}}};
  run(steps);
}

void Interpreter::pick(const OpenPick& open, const UnitIds& units) try {
  answer_pick(*run_, open, units);
  finish();
} catch (const UnplacedError& error) {
  run_->fail_here(error);
}

void Interpreter::pick_at_random(std::int64_t after_effect) try {
  if (run_->thrower.chance().is_replay()) return recall_picks(*run_);
  // An answer may lose units or open another pick, so the next is looked for afresh.
  std::int64_t passed = run_->at.state.roster.has_hidden() ? 0 : after_effect;
  while (const auto next = next_pick(run_->at.state, run_->pack, passed)) {
    next->effect > after_effect || next->to_name == 0 ? pick(*next, {}) : static_cast<void>(passed = next->effect);
  }
} catch (const UnplacedError& error) {
  run_->fail_here(error);
}

void Interpreter::lose(const UnitIds& units) {
  lose_units(*run_, units);
  finish();
}

void Interpreter::units_changed() {
  if (const auto routine = run_->pack.units.changed) run(run_->pack.routines[*routine].steps);
}

void Interpreter::find_rows(const RowPicker& picker, std::int64_t different_rows,
                            const std::function<void(const Visit&)>& use) try {
  std::vector<bool> taken(different_rows > 1 ? picker.table().rows.size() : 0);
  for (std::int64_t i = 0; i < different_rows; ++i) {
    run_->offset = picker.table().offset;
    run_->thrower.label = {};
    Visit visit = find_row(*run_, picker, picker.modifier(), taken.empty() ? nullptr : &taken);
    visit.column = picker.column();
    if (!taken.empty()) taken[visit.row] = true;
    use(visit);
  }
} catch (const UnplacedError& error) {
  run_->fail_here(error);
}

Value Interpreter::list_of(const Expr& expr, Record locals) {
  run_->push_frame(&expr, std::move(locals));
  Value items = run_->value_of(expr);
  if (items.is(Value::Kind::record)) {
    // An entry with no name of its own goes by its key.
    Record entries = items.record();
    for (auto& [key, entry] : entries) {
      if (entry.is(Value::Kind::record) && !entry.has_name())
        entry.assign(std::array{Value(std::string("name"))}, Value(key));
    }
    items = Value(std::move(entries));
  }
  if (items.known()) items = Evaluator(*run_).items({Expr::Constant{items}});
  run_->at.frames.pop_back();
  return items;
}

}  // namespace murphy
