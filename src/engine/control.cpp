// The agenda, and the verbs that decide what goes on it.
#include <utility>

#include "murphy/expr/functions.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

void perform(Run& run, const verb::Block& block) {
  run.at.agenda.emplace_back(task::NextStep{&block.steps, 0, false});
}

void perform(Run& run, const verb::Cases& cases) {
  run.at.agenda.emplace_back(task::NextStep{&cases.steps, 0, true});
}

void perform(Run& run, const verb::Call& call) {
  const Routine& routine = run.pack.routines[call.routine];
  constexpr std::size_t room_for_more = 4;
  Record locals;
  locals.reserve(call.arguments.size() + room_for_more);
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    run.thrower.label.plain = routine.label.empty() ? routine.takes[i] : routine.label;
    locals.emplace_back(routine.takes[i], run.value_of(call.arguments[i]));
  }
  run.schedule(routine.steps, std::move(locals));
  run.at.frames.back().routine = &routine;
}

void perform(Run& run, const verb::Repeat& repeat) {
  const Step& step = *run.step;
  const Frame frame = run.at.frames.back();
  const Value who = run.at.voice.who;
  const std::size_t frames = run.at.frames.size();
  const std::size_t depth = run.at.agenda.size();
  const std::size_t repeats = run.repeats;
  keep_within(limits::run_nesting, repeats);
  std::string again;
  // Every try starts from the same names, which is what lets the odds weigh the tries that succeed and no others.
  run.thrower.chance().until([&] {
    run.at.frames.resize(frames);
    run.at.agenda.resize(depth);
    run.at.frames.back() = frame;
    run.at.voice.who = who;
    run.repeats = repeats + 1;
    run.at.agenda.emplace_back(task::NextStep{&repeat.body, 0, false});
    work_down_to(run, depth);
    run.turn_to(step);
    run.meter.spend(1);
    if (run.value_of(repeat.until).truthy()) return true;
    fill(repeat.again, run, again);
    return false;
  });
  run.repeats = repeats;
  if (!repeat.again.empty()) slot_in(run.locals(), "again") = Value(std::move(again));
}

void perform(Run& run, const verb::Refuse& refuse) {
  // Until there is a saved game, a hidden unit or a throw of the dice, there is no secret for the pack's words to give
  // away.
  const bool no_secrets = !run.at.in_game && run.thrower.chance().uses() == 0 && !run.at.state.roster.has_hidden();
  const Diagnostic refusal{run.text_of(refuse.message)};
  fail(Blame::command, no_secrets ? openly(refusal) : refusal);
}

void work(Run& run, const task::Perform& task) {
  const Step& step = *task.step;
  run.turn_to(step);
  if (step.who || step.to) {
    run.take_voice(step.who ? Voice{run.value_of(*step.who), run.at.voice.audience} : run.at.voice);
    if (step.to) run.at.voice.audience = audience_named(run, run.value_of(*step.to));
  }
  std::visit([&](const auto& verb) { perform(run, verb); }, step.verb);
}

Value items_of(Run& run, const Loop& loop) {
  switch (loop.kind) {
    case Loop::Kind::each: return Evaluator(run).items(loop.over);
    case Loop::Kind::times: return Value(Evaluator(run).number(loop.over));
    case Loop::Kind::as_long_as: break;
  }
  return {};
}

void work(Run& run, const task::NextStep& task) {
  if (task.next == task.steps->size()) return;
  const Step& step = (*task.steps)[task.next];
  run.turn_to(step);
  run.meter.spend(1);
  const bool holds = !step.condition || run.value_of(*step.condition).truthy();
  if (task.next + 1 < task.steps->size() && !(holds && task.first_only)) {
    run.at.agenda.emplace_back(task::NextStep{task.steps, task.next + 1, task.first_only});
  }
  if (!holds) return;
  if (step.loop) {
    run.at.agenda.emplace_back(task::Iterate{&step, items_of(run, *step.loop), 0});
  } else if (step.condition) {
    run.at.agenda.emplace_back(task::Perform{&step});
  } else {
    work(run, task::Perform{&step});
  }
}

void work(Run& run, const task::Iterate& task) {
  const Loop& loop = *task.step->loop;
  const bool tests = loop.kind == Loop::Kind::as_long_as;
  run.turn_to(*task.step);
  if (tests ? !run.value_of(loop.over).truthy() : task.left() == 0) return;
  run.meter.spend(1);
  run.at.agenda.emplace_back(task::Iterate{task.step, task.items, tests ? 0 : task.next + 1});
  if (loop.kind == Loop::Kind::each) {
    slot_in(run.locals(), loop.name) = task.items.list()[static_cast<std::size_t>(task.next)];
    if (loop.where && !run.value_of(*loop.where).truthy()) return;
  }
  run.at.agenda.emplace_back(task::Perform{task.step});
}

void work(Run& run, const task::Leave& /*leave*/) {
  const Frame done = std::move(run.at.frames.back());
  run.at.frames.pop_back();
  if (done.routine == nullptr) return;
  const auto value_of = [&](const std::string& name) {
    const Value* found = find_in(done.locals, name);
    return found != nullptr ? *found : Value();
  };
  Frame& caller = run.at.frames.back();
  for (const auto& gift : done.routine->gives) {
    slot_in(caller.locals, gift.name) = value_of(gift.name);
    const std::string working = working_of(gift.name);
    if (const Value* found = find_in(done.locals, working)) slot_in(caller.locals, working) = *found;
  }
  if (done.has_spoken) return;
  for (const auto& name : done.routine->values) slot_in(caller.carried, name) = value_of(name);
}

void work(Run& run, const task::RestoreVoice& restore) {
  run.at.voice = restore.voice;
}

void work(Run& run, const task::PlayAgain& again) {
  State& state = run.at.state;
  run.at.has_new_turn = false;
  if (run.pack.blurred.effects) {
    state.effects_started = 0;
    for (Effect& effect : state.effects) effect.id = ++state.effects_started;
  }
  if (again.left > 1) run.at.agenda.emplace_back(task::PlayAgain{again.steps, again.arguments, again.left - 1});
  if (state.roster.picks_at_random) run.at.agenda.emplace_back(task::PickByDice{state.effects_started});
  run.schedule(*again.steps, *again.arguments);
}

void work(Run& run, const task::Settle& /*settle*/) {
  run.narrator.settle();
}

}  // namespace

void do_next_task(Run& run) try {
  const Task next = std::move(run.at.agenda.back());
  run.at.agenda.pop_back();
  run.thrower.effect = 0;
  run.thrower.event = {};
  std::visit([&](const auto& task) { work(run, task); }, next);
} catch (const UnplacedError& error) {
  run.fail_here(error);
}

void work_down_to(Run& run, std::size_t depth) {
  while (run.at.agenda.size() > depth) do_next_task(run);
}

}  // namespace murphy
