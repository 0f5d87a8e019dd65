#include <algorithm>

#include "murphy/engine/effects.hpp"
#include "murphy/expr/functions.hpp"
#include "slicer.hpp"

namespace murphy {

namespace {

/// The state after the pack's "start" steps, if they leave nothing to chance and say nothing that is counted. What they
/// read then need not be kept up by the rest of the slice.
std::optional<State> after_start(const Pack& pack, const Play& play, const std::optional<std::string>& value) try {
  NoChance chance;
  Events events;
  Interpreter interpreter(pack, chance, events, {}, Detail::outcomes);
  interpreter.reset(play.state, play.in_game);
  interpreter.run(pack.start);
  const bool counts = std::ranges::any_of(events.all(), [&](const Event& event) {
    return value ? find_in(event.values, *value) != nullptr : !event.outcome.empty();
  });
  return counts ? std::nullopt : std::optional(std::move(interpreter.position().state));
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

Slice::Slice(const Pack& whole, const Play& whole_play, const std::optional<std::string>& value, Budget& budget,
             For use)
    : pack(whole), play(whole_play) {
  play.action = &action;
  auto started = play.is_new ? after_start(whole, play, value) : std::nullopt;
  if (started) play.state = std::move(*started);
  pack.start.clear();
  Slicer(whole, *this, value, budget, use).cut(*whole_play.action, play.is_new && !started);
}

void rehearse(const Pack& pack, const Play& play, const TableOptions& tables) {
  constexpr int most_plays = 500;
  constexpr std::int64_t most_steps = 20'000;
  SeededChance chance{Generator(0)};
  Events events;
  Interpreter interpreter(pack, chance, events, tables, Detail::outcomes);
  std::int64_t work = 0;
  for (int plays = 0; plays < most_plays && work + chance.uses() < most_steps; ++plays) {
    events.clear();
    interpreter.play(play);
    work += interpreter.steps();
  }
}

Slicer::Slicer(const Pack& whole, Slice& slice, std::optional<std::string> value, Budget& budget, Slice::For use)
    : whole_(&whole),
      slice_(&slice),
      value_(std::move(value)),
      budget_(&budget),
      keeps_dice_(use == Slice::For::trials),
      table_flow_(whole, slice.play),
      rules_matter_(whole.effects.size(), keeps_dice_),
      routines_(whole.routines.size()),
      tables_(whole.tables.size()),
      handlers_read_(whole.effects.size()) {
  for (const auto& saved : slice.play.state.saved) saved_names_.insert(saved.first);
  for (EffectRule& rule : slice.pack.effects) rule.remind.reset(), rule.brief.clear();
  value_from_routine_ = value_ && std::ranges::any_of(whole.routines, [&](const Routine& routine) {
                          return std::ranges::count(routine.values, *value_) > 0;
                        });
  // Any of these may decide which dice are thrown.
  for (bool* fact : {&turn_read_, &piles_read_, &discards_read_, &effects_read_, &units_read_, &aims_matter_,
                     &timers_matter_, &handlers_run_, &effects_told_apart_})
    *fact = keeps_dice_;
}

void Slicer::cut(const Action& action, bool with_start) {
  do {
    make_pass(action, with_start);
  } while (found_more_);
  if (keeps_dice_) return;
  merge_cards();
  blur();
}

void Slicer::make_pass(const Action& action, bool with_start) {
  found_more_ = false;
  reached_.clear();
  is_reached_.assign(tables_.size() + routines_.size(), false);
  LiveNames arguments;
  slice_->action.steps = cut(action.steps, arguments);
  LiveNames none;
  if (with_start) slice_->pack.start = cut(whole_->start, none);
  if (handlers_run_) cut_handlers();
  if (slice_->play.state.roster.picks_at_random) cut_picks();
  for (std::size_t i = 0; i < reached_.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows
    LiveNames own;
    const std::size_t number = reached_[i];
    number < tables_.size() ? cut_table({number}, own) : cut_routine(number - tables_.size());
  }
}

void Slicer::learn(bool& fact, bool value) {
  if (value && !fact) fact = found_more_ = true;
}

Slicer::RoutineFacts& Slicer::reach_routine(std::size_t index) {
  const std::size_t number = tables_.size() + index;
  if (!is_reached_[number]) reached_.push_back(number);
  is_reached_[number] = true;
  return routines_[index];
}

Slicer::TableFacts& Slicer::reach_table(TableId id) {
  // A table that is written in a step shares that step's names, and is cut along with it.
  if (!is_reached_[id.index] && !whole_->table(id).is_inline) reached_.push_back(id.index);
  is_reached_[id.index] = true;
  return tables_[id.index];
}

void Slicer::cut_routine(std::size_t index) {
  const Routine& whole = whole_->routines[index];
  Routine& routine = slice_->pack.routines[index];
  RoutineFacts& facts = routines_[index];
  const std::size_t refusals = refusals_;
  routine.values = whole.values;
  std::erase_if(routine.values, [&](const auto& name) { return name != value_; });
  LiveNames live;
  for (const auto& name : routine.values) live.read(name);
  in_routine_with_value_ = !routine.values.empty();
  learn(facts.matters, in_routine_with_value_ || (!facts.matters && does_more_than_give(whole)));
  live.add(facts.given);
  routine.steps = cut(whole.steps, live);
  in_routine_with_value_ = false;
  routine.gives.clear();
  for (const auto& gift : whole.gives) {
    if (facts.given.has(gift.name) || facts.given.has(working_of(gift.name))) routine.gives.push_back({gift.name, {}});
  }
  found_more_ = facts.taken.add(live) || found_more_;
  learn(facts.refuses, refusals_ > refusals);
}

bool Slicer::does_more_than_give(const Routine& routine) {
  LiveNames none;
  loops_.swap(loops_with_no_gifts_);
  const bool is_any_left = !cut(routine.steps, none).empty();
  loops_.swap(loops_with_no_gifts_);
  return is_any_left;
}

void Slicer::cut_table(TableId id, LiveNames& live) {
  const Table& table = whole_->table(id);
  TableFacts& facts = tables_[id.index];
  const std::size_t refusals = refusals_;
  const LiveNames after = live;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    LiveNames in_row = after;
    slice_->pack.tables[id.index].rows[i] = cut_row(table, table.rows[i], facts, in_row);
    learn(facts.card_read, in_row.has("card"));
    live.add(in_row);
  }
  learn(facts.refuses, refusals_ > refusals);
}

Row Slicer::cut_row(const Table& table, const Row& row, TableFacts& facts, LiveNames& live) {
  budget_->spend(1'000);
  // All that can be read of a row without rolling stays as it is, since any expression may look a row up.
  Row kept = row;
  kept.after = facts.said ? cut(row.after, live) : Steps();
  const bool rule_matters = row.rule && facts.said && cut_rule(*row.rule, live);
  const bool gives_card = value_ == "card" && table.is_deck && facts.said;
  const bool gives_cell = value_ && facts.said && std::ranges::count(table.columns, *value_) > 0;
  learn(facts.card_read, gives_card);
  learn(facts.text_read, gives_cell);
  const bool gives_value = keep_value(kept.say, live) || gives_card || gives_cell;
  const bool words_an_effect = effects_told_apart_ && whole_->lends_words(kept);
  if (words_an_effect && row.is_wordless() && row.id().empty() && row.say.secret.empty()) {
    if (!keeps_dice_)
      fail(Blame::command, {.message = phrase("an outcome depends on which effects have equal words, and a row of '{}' "
                                              "takes its effect's from whatever was said last",
                                              table.name),
                            .remedy = Remedy::estimate});
    learn(events_word_effects_);
  }
  const auto keep_text = [&](bool is_read, Template& text) {
    learn(facts.acts, acts(text));
    text = keep_if(is_read || words_an_effect, text, live);
  };
  keep_text(facts.title_read || keeps_dice_, kept.say.title);
  keep_text(facts.text_read, kept.say.text);
  keep_text(false, kept.say.secret);
  for (Template& cell : kept.cells) keep_text(facts.text_read, cell);
  kept.before = cut(row.before, live);
  learn(facts.acts, !kept.before.empty());
  learn(facts.acts_if_said, rule_matters || !kept.after.empty() || (value_ ? gives_value : !row.id().empty()));
  // A row with steps and no words makes no event, and that must stay so.
  if ((value_ || keeps_dice_) && row.has_steps() && !kept.has_steps()) kept.before.push_back({verb::Block{}});
  return kept;
}

void Slicer::cut_handlers() {
  for (std::size_t i = 0; i < whole_->effects.size(); ++i) {
    const EffectRule& whole = whole_->effects[i];
    EffectRule& rule = slice_->pack.effects[i];
    const auto cut_handler = [&](const Steps& steps) {
      LiveNames live;
      Steps kept = cut(steps, live);
      learn(handlers_matter_, !kept.empty());
      learn(effects_told_apart_, live.has("effect"));
      found_more_ = handlers_read_[i].add(live) || found_more_;
      // An effect that has steps for each turn is never counted as a copy, and that must stay so.
      if (kept.empty() && !steps.empty() && effects_told_apart_) kept.push_back({verb::Block{}});
      return kept;
    };
    rule.at_turn_start = cut_handler(whole.at_turn_start);
    rule.at_turn_end = cut_handler(whole.at_turn_end);
    if (whole.then) rule.then = cut_handler(*whole.then);
    if (whole.units.lost) rule.units.lost = cut_handler(*whole.units.lost);
  }
  for (const Effect& effect : slice_->play.state.effects) {
    LiveNames none;
    if (rule_of(effect, *whole_).row) cut_rule(effect.rule, none);
  }
  learn(effects_read_, handlers_matter_);
}

void Slicer::cut_picks() {
  for (std::size_t i = 0; i < whole_->effects.size(); ++i) {
    const EffectRule::Units& whole = whole_->effects[i].units;
    if (!whole.pick) continue;
    LiveNames live;
    keep(whole.on, live);
    const Steps& kept = slice_->pack.effects[i].units.picked = cut(whole.picked, live);
    learn(rules_matter_[i], !kept.empty() || value_ == "units");
    learn(effects_told_apart_, live.has("effect"));
    found_more_ = handlers_read_[i].add(live) || found_more_;
  }
}

void Slicer::merge_cards() {
  for (Pile& pile : slice_->play.state.piles) {
    const TableId id = whole_->find_table(pile.deck).value_or(TableId());
    const TableFacts& facts = tables_[id.index];
    // A deck with a schedule is shuffled when it runs out.
    if (!discards_read_ && !whole_->table(id).when) {
      pile.discards = {};
      for (Row& row : slice_->pack.tables[id.index].rows)
        row.drawn = row.drawn == Drawn::discard ? Drawn::remove : row.drawn;
    }
    if (facts.card_read) continue;
    std::map<std::optional<std::size_t>, std::string> first_of_row;
    for (Cards* cards : {&pile.left, &pile.discards}) {
      const Cards apart = std::exchange(*cards, {});
      for (const auto& [card, copies] : apart.kinds()) {
        const bool is_named = facts.named_cards.contains(card);
        cards->add(is_named ? card : first_of_row.emplace(whole_->table(id).row_for_card(card), card).first->second,
                   copies);
      }
    }
  }
}

}  // namespace murphy
