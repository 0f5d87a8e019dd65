#include "changed_rows.hpp"

#include <algorithm>
#include <array>

#include "murphy/engine/effects.hpp"
#include "row_effects.hpp"

namespace murphy {
namespace {

/// What a row's reminders repeat, and who may hear it.
struct Wording {
  const Template* words = nullptr;
  std::array<bool, 4> secrecy{};
};

Wording wording_of(const EffectRule& rule, const Pack& pack) {
  for (const Table& table : pack.tables) {
    for (const Row& row : table.rows) {
      if (!row.rule || &pack.effects[*row.rule] != &rule) continue;
      const Template& own = row.say.text.empty() ? row.say.title : row.say.text;
      return {rule.units.each.empty() ? &own : &rule.units.each,
              {table.is_secret, rule.hidden, rule.row->hides_words, rule.row->hides_rule}};
    }
  }
  return {};
}

/// Words with dice in them stay as they were thrown, and none are taken from a row that has become secret.
void reword(Effect& effect, const Wording& before, const Wording& now) {
  if (before.words == nullptr || now.words == nullptr || !now.words->holes.empty() || before.secrecy != now.secrecy ||
      before.words->as_written() == now.words->as_written())
    return;
  const std::string words = as_sentence(now.words->words);
  effect.text = words + effect.text.substr(std::min(effect.text.rfind(falls_on_lead), effect.text.size()));
  for (Effect::Mark& mark : effect.on) mark.text = words;
  if (effect.choosing) effect.choosing->each = words;
}

std::optional<std::int64_t> fixed_turns(const Duration& lasts) {
  const auto* number = lasts.turns ? lasts.turns->expr.as<Expr::Number>() : nullptr;
  return number != nullptr ? std::optional(std::clamp<std::int64_t>(number->value, 1, limits::argument)) : std::nullopt;
}

bool retime(Effect& effect, const Duration& before, const Duration& now, std::int64_t turn) {
  const auto turns_of = [](const Duration& lasts) { return lasts.turns ? lasts.turns->text : ""; };
  if (effect.awaits || (turns_of(before) == turns_of(now) && before.last_turn == now.last_turn)) return true;
  const std::int64_t soonest = effect.starts_on.value_or(std::max<std::int64_t>(turn, 1));
  const auto [old_turns, turns] = std::pair(fixed_turns(before), fixed_turns(now));
  if (now.turns && !turns && !effect.last_turn) return false;
  if (!now.turns) effect.last_turn.reset();
  // Only a fixed number of turns shows when it began.
  if (turns) effect.last_turn = (effect.last_turn && old_turns ? *effect.last_turn - *old_turns : soonest - 1) + *turns;
  if (now.last_turn) effect.last_turn = std::min(effect.last_turn.value_or(limits::argument), *now.last_turn);
  if (effect.last_turn) effect.last_turn = std::max(*effect.last_turn, soonest);
  return true;
}

}  // namespace

bool follow_changed_row(Effect& effect, const EffectRule& old, const Pack& from, const Pack& to, std::int64_t turn) {
  const EffectRule& rule = rule_of(effect, to);
  if (!old.row || !rule.row) return true;
  reword(effect, wording_of(old, from), wording_of(rule, to));
  if (!old.row->lasts && !rule.row->lasts) return true;
  // A row that no longer lasts is over as soon as it can be.
  const Duration at_once{.last_turn = 0};
  return retime(effect, old.row->lasts ? *old.row->lasts : at_once, rule.row->lasts ? *rule.row->lasts : at_once, turn);
}

}  // namespace murphy
