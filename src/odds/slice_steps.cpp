// Which steps of a pack stay in its slice.
#include <algorithm>

#include "murphy/base/overloaded.hpp"
#include "murphy/chance/cards.hpp"
#include "murphy/expr/functions.hpp"
#include "slicer.hpp"

namespace murphy {
namespace {

/// True if the step may leave names behind besides the one that it is there to set.
bool leaves_strays(const Step& step) {
  const auto* set = step.as<verb::Set>();
  const auto* roll = step.as<verb::Table>();
  const bool may_keep_a_record = set != nullptr && !std::holds_alternative<Template>(set->source) &&
                                 !(std::holds_alternative<Expr>(set->source) && std::get<Expr>(set->source).last_op());
  return step.loop || may_keep_a_record || roll != nullptr || step.as<verb::Call>() != nullptr ||
         step.as<verb::Repeat>() != nullptr;
}

}  // namespace

Steps Slicer::cut(const Steps& steps, LiveNames& live) {
  Steps kept;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const LiveNames after = live;
    auto cut_step = cut(*step, live);
    if (!cut_step) continue;
    if (step->condition) live.add(after);
    cut_step->condition = keep(step->condition, live);
    if (!keeps_dice_ && (leaves_strays(*cut_step) || !after.includes(live)))
      kept.push_back({.verb = after.forget_the_rest(), .offset = step->offset});
    kept.push_back(std::move(*cut_step));
  }
  std::ranges::reverse(kept);
  return kept;
}

std::optional<Step> Slicer::cut(const Step& step, LiveNames& live) {
  budget_->spend(1'000);
  const LiveNames after = live;
  if (step.loop) live.add(loops_[&step].next_time);
  auto verb = std::visit([&](const auto& each) { return cut(each, live); }, step.verb);
  const bool leads_on =
      step.inner() != nullptr || step.as<verb::Call>() != nullptr || step.as<verb::Table>() != nullptr;
  if (!leads_on && throws(step, visit_operands)) verb = keep_verb(step, live);
  // A loop's name is still there after it.
  if (!verb && ((step.loop && after.has(step.loop->name)) || throws(step, visit_controls))) verb = verb::Block{};
  if (!verb) {
    live = after;
    return std::nullopt;
  }
  Step kept{std::move(*verb)};
  kept.offset = step.offset;
  kept.who = keep(step.who, live);
  if (keeps_dice_) kept.to = keep(step.to, live);
  // With "who", it ends that side's newest.
  learn(effects_told_apart_, step.who && step.as<verb::End>() != nullptr);
  if (!step.loop) return kept;
  LiveNames& next_time = loops_[&step].next_time;
  if (step.loop->where || step.loop->kind == Loop::Kind::as_long_as) {
    live.add(after);
    live.add(next_time);
  }
  kept.loop = Loop{step.loop->kind, step.loop->name, step.loop->over, keep(step.loop->where, live)};
  if (step.loop->kind == Loop::Kind::as_long_as) keep(step.loop->over, live);
  live.overwrite(step.loop->name);
  found_more_ = next_time.add(live) || found_more_;
  live.add(after);
  keep(step.loop->over, live);
  return kept;
}

Slicer::Verb Slicer::keep_verb(const Step& step, LiveNames& live) {
  visit_operands(step, {[&](const Expr& expr) { keep(expr, live); }, [&](const Template& text) { keep(text, live); }});
  const auto* set = step.as<verb::Set>();
  const auto* add = step.as<verb::Add>();
  if (add != nullptr || (set != nullptr && !set->target.keys.empty()))
    note_name((add != nullptr ? add->target : set->target).name, "", live);
  return step.verb;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Block& block, LiveNames& live) {
  Steps steps = cut(block.steps, live);
  return steps.empty() ? std::nullopt : std::optional<Verb>(verb::Block{std::move(steps)});
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Cases& cases, LiveNames& live) {
  const LiveNames after = live;
  Steps kept;
  for (auto step = cases.steps.rbegin(); step != cases.steps.rend(); ++step) {
    LiveNames if_taken = after;
    auto cut_step = cut(*step, if_taken);
    // A case that does nothing still keeps the later ones from running.
    if (!cut_step && kept.empty()) continue;
    live.add(if_taken);
    kept.push_back(cut_step ? std::move(*cut_step) : Step{verb::Block{}});
    kept.back().condition = keep(step->condition, live);
    kept.back().offset = step->offset;
  }
  std::ranges::reverse(kept);
  return kept.empty() ? std::nullopt : std::optional<Verb>(verb::Cases{std::move(kept)});
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Set& set, LiveNames& live) {
  const auto* text = std::get_if<Template>(&set.source);
  const auto* sum = std::get_if<verb::Set::Sum>(&set.source);
  const bool value_read = is_read(set.target, live);
  const bool working_read = sum != nullptr && live.has(working_of(set.target.name));
  const auto reason_acts = [&](const verb::Set::Term& term) { return acts(term.reason); };
  if (!value_read && !working_read && !(text != nullptr && acts(*text)) &&
      !(sum != nullptr && std::ranges::any_of(*sum, reason_acts))) {
    return std::nullopt;
  }
  const bool in_any_order = !keeps_dice_ && set.target.keys.empty() && live.has_only_in_any_order(set.target.name);
  verb::Set kept{keep(set.target, live, true), set.source};
  std::visit(Overloaded{
                 [&](Expr& expr) {
                   if (in_any_order && (calls(expr, "faces") || expr.gives_symbols()))
                     expr = call_of("sorted", std::move(expr));
                   keep(expr, live);
                 },
                 [&](const Template& words) { keep(words, live); },
                 [&](verb::Set::Sum& terms) {
                   for (auto& term : terms) term = {keep(term.amount, live), keep_if(working_read, term.reason, live)};
                 },
             },
             kept.source);
  return kept;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Add& add, LiveNames& live) {
  const auto* text = std::get_if<Template>(&add.amount);
  if (!is_read(add.target, live) && !(text != nullptr && acts(*text))) return std::nullopt;
  keep(add.target, live, false);
  std::visit([&](const auto& amount) { keep(amount, live); }, add.amount);
  return add;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Table& roll, LiveNames& live) {
  const LiveNames after = live;
  const auto result_read = [&](const std::string& field) { return roll.result && is_read(*roll.result, after, field); };
  const std::vector<TableId> tables = tables_given_by(roll.table);
  const bool is_inline = tables.size() == 1 && whole_->table(tables.front()).is_inline;
  verb::Table kept = roll;
  // A row that is written in place runs in these same names, perhaps after the result is stored, and may read it.
  if (roll.result && (result_read("") || is_inline)) {
    keep(*roll.result, live, !is_inline);
  } else {
    kept.result.reset();
  }
  bool matters = keeps_dice_ || result_read("");
  for (const TableId id : tables) {
    TableFacts& facts = reach_table(id);
    learn(facts.said, !roll.quiet);
    // The cell of a column is its event's outcome.
    const bool cell_matters = roll.column && !roll.quiet && (!value_ || value_ == "column");
    const bool words_read = result_read("text") || result_read("cells") || (roll.column && result_read("name"));
    learn(facts.text_read, (roll.quiet && words_read) || (cell_matters && !value_));
    learn(facts.card_read, result_read("card") || (is_inline && roll.result));
    if (is_inline) cut_table(id, live);
    if (facts.refuses) ++refusals_;
    matters = matters || cell_matters || facts.acts || (facts.acts_if_said && !roll.quiet) ||
              (whole_->table(id).is_deck && piles_read_) || !whole_->table(id).repeats || whole_->table(id).is_drawn();
  }
  if (!matters) return std::nullopt;
  for (const TableId id : tables) learn(piles_read_, whole_->table(id).is_deck && !roll.row);
  keep(roll.table, live);
  for (const auto* part : {&roll.row, &roll.modifier, &roll.column, &roll.shift, &roll.without}) keep(*part, live);
  return kept;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Deal& deal, LiveNames& live) {
  const bool hand_read = is_read(deal.hand, live);
  if (!hand_read && !piles_read_) return std::nullopt;
  learn(piles_read_);
  for (const TableId id : tables_given_by(deal.deck)) learn(tables_[id.index].card_read, hand_read);
  return verb::Deal{keep(deal.deck, live), keep(deal.hand, live, false)};
}

std::optional<Slicer::Verb> Slicer::cut(const verb::MoveCard& move, LiveNames& live) {
  using How = verb::MoveCard::How;
  const std::vector<TableId> decks = tables_given_by(move.deck);
  if (!(piles_read_ && !decks.empty()) && !(move.holder && is_read(*move.holder, live))) return std::nullopt;
  learn(discards_read_, !decks.empty() && move.how != How::insert && move.how != How::discard);
  if (move.card && (move.how == How::put_back || move.how == How::remove)) {
    const auto card = move.card->constant_text();
    for (const TableId id : decks) {
      learn(tables_[id.index].card_read, !card);
      if (card) tables_[id.index].named_cards.insert(card_name(*card));
    }
  }
  if (move.holder) keep(*move.holder, live, false);
  keep(move.deck, live);
  keep(move.card, live);
  keep(move.drawn, live);
  return move;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Call& call, LiveNames& live) {
  const Routine& routine = whole_->routines[call.routine];
  RoutineFacts& facts = reach_routine(call.routine);
  bool matters = facts.matters || std::ranges::any_of(call.arguments, [&](const Expr& each) { return throws(each); });
  for (const auto& gift : routine.gives) {
    for (const std::string& name : {gift.name, working_of(gift.name)}) {
      matters = matters || live.has(name);
      found_more_ = facts.given.add(live, name) || found_more_;
    }
    live.overwrite(gift.name);
  }
  if (!matters) return std::nullopt;
  if (facts.refuses) ++refusals_;
  verb::Call kept{call.routine, {}};
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    kept.arguments.push_back(facts.taken.has(routine.takes[i]) || throws(call.arguments[i])
                                 ? keep(call.arguments[i], live)
                                 : Expr{Expr::Constant{}});
  }
  return kept;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Ask& ask, LiveNames& live) {
  if (!is_read(ask.answer, live) && !acts(ask.question)) return std::nullopt;
  keep(ask.answer, live, true);
  return verb::Ask{keep_if(false, ask.question, live), ask.answer, keep(ask.usual, live)};
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Say& say, LiveNames& live) {
  verb::Say kept = say;
  const bool matters = keep_value(kept, live) || (!value_ && !say.outcome.empty()) || events_word_effects_;
  if (!matters && !acts(say.title) && !acts(say.text) && !acts(say.secret) && !acts(say.outcome)) return std::nullopt;
  kept.title = keep_if(keeps_dice_, say.title, live);
  for (Template* text : {&kept.text, &kept.secret}) *text = keep_if(false, *text, live);
  kept.outcome = keep_if(!value_, say.outcome, live);
  return kept;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Start& start, LiveNames& live) {
  const EffectRule& whole = whole_->effects[start.effect];
  const bool matters = effects_read_ || rules_matter_[start.effect] || (timers_matter_ && !whole.replaces.empty());
  if (!matters && !acts(whole.title) && !acts(whole.text) && !acts(whole.secret)) return std::nullopt;
  EffectRule& rule = slice_->pack.effects[start.effect];
  const auto words = [&](const Template& text) {
    return effects_told_apart_ || acts(text) ? keep(text, live) : Template();
  };
  rule.title = words(whole.title);
  rule.text = words(whole.text);
  rule.secret = words(whole.secret);
  rule.from_row = whole.from_row && effects_told_apart_;
  keep(whole.after, live);
  keep(whole.lasts, live);
  rule.keeps.clear();
  for (const auto& name : whole.keeps) {
    if (effects_told_apart_ || handlers_read_[start.effect].has(name))
      note_name(rule.keeps.emplace_back(name), "", live);
  }
  cut_units(start.effect, live);
  return start;
}

void Slicer::cut_units(std::size_t effect, LiveNames& live) {
  const EffectRule::Units& whole = whole_->effects[effect].units;
  EffectRule::Units& units = slice_->pack.effects[effect].units;
  units.each = keeps_dice_ ? keep_if(false, whole.each, live) : Template();
  units.keeps.clear();
  if (slice_->play.state.roster.empty() || (!whole.pick && !whole.on)) return;
  learn(units_read_);
  keep(whole.pick ? whole.pick : whole.on, live);
  for (const auto& name : whole.keeps) {
    if (keeps_dice_ || handlers_read_[effect].has(name)) note_name(units.keeps.emplace_back(name), "", live);
  }
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Join& join, LiveNames& live) {
  if (slice_->play.state.roster.empty() || (!units_read_ && !aims_matter_ && !(join.list && is_read(*join.list, live))))
    return std::nullopt;
  learn(units_read_);
  if (join.list) keep(*join.list, live, false);
  keep(join.name, live);
  keep(join.kind, live);
  return join;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Update& update, LiveNames& live) {
  if (slice_->play.state.roster.empty() || (!units_read_ && !aims_matter_)) return std::nullopt;
  learn(units_read_);
  keep(update.units, live);
  for (const auto& field : update.fields) keep(field.second, live);
  return update;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Lose& lose, LiveNames& live) {
  if (slice_->play.state.roster.empty()) return std::nullopt;
  learn(handlers_run_);
  if (!units_read_ && !aims_matter_ && !effects_read_) return std::nullopt;
  learn(units_read_);
  return verb::Lose{keep(lose.units, live)};
}

std::optional<Slicer::Verb> Slicer::cut(const verb::End& end, LiveNames& live) {
  if (!effects_read_ && !timers_matter_) return std::nullopt;
  learn(effects_told_apart_, !end.name.constant_text());
  return verb::End{keep(end.name, live), keep(end.after, live)};
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Repeat& repeat, LiveNames& live) {
  if (keeps_dice_) {
    verb::Repeat kept{{}, keep(repeat.until, live), keep(repeat.again, live)};
    kept.body = cut(repeat.body, live);
    return kept;
  }
  if (!repeat.again.empty() && live.has("again")) {
    fail(Blame::command,
         {.message = R"(an outcome depends on "again", and exact odds weigh only the try that succeeds)",
          .remedy = Remedy::estimate});
  }
  bool& matters = loops_[&repeat].matters;
  if (matters) keep(repeat.until, live);
  Steps body = cut(repeat.body, live);
  learn(matters, !body.empty());
  return matters ? std::optional<Verb>(verb::Repeat{std::move(body), repeat.until, {}}) : std::nullopt;
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Refuse& refuse, LiveNames& live) {
  ++refusals_;
  return verb::Refuse{keep(refuse.message, live)};
}

std::optional<Slicer::Verb> Slicer::cut(const verb::NextTurn& next, LiveNames& live) {
  learn(handlers_run_);
  if (!effects_read_ && !timers_matter_ && !turn_read_ && !acts(next.announcement)) return std::nullopt;
  return verb::NextTurn{keep_if(false, next.announcement, live), next.follows};
}

std::optional<Slicer::Verb> Slicer::cut(const verb::Offer& offer, LiveNames& live) {
  if (!acts(offer.why)) return std::nullopt;
  return verb::Offer{offer.action, {}, keep(offer.why, live)};
}

}  // namespace murphy
