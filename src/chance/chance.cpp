#include "murphy/chance/chance.hpp"

#include <algorithm>

#include "murphy/base/error.hpp"
#include "murphy/base/limits.hpp"

namespace murphy {
namespace {

/// One die of a pool. Its throws are counted among all those of the pool.
struct Thrown {
  std::int64_t result = 0;
  std::int64_t first_throw = 0;
  std::vector<std::int64_t> more_throws;  // that it has compounded with
};

std::vector<std::size_t> positions_of(const Thrown& thrown, const Die& die) {
  std::vector<std::size_t> faces;
  const auto add = [&](std::int64_t number) {
    for (int digit = 0; digit < die.digits; ++digit)
      faces.push_back(static_cast<std::size_t>((number * die.digits) + digit));
  };
  add(thrown.first_throw);
  std::ranges::for_each(thrown.more_throws, add);
  return faces;
}

void mark_dropped(const Thrown& thrown, const Die& die, Roll* record) {
  if (record != nullptr) std::ranges::copy(positions_of(thrown, die), std::back_inserter(record->dropped));
}

/// Keeps and scores dice that have all been thrown.
std::int64_t total_of(std::vector<Thrown>& dice, const DiceQuestion& question, Roll* record) {
  const Pool& pool = question.pool;
  std::ranges::sort(dice, {}, &Thrown::first_throw);
  std::vector<std::int64_t> results;
  if (pool.keep) std::ranges::transform(dice, std::back_inserter(results), &Thrown::result);
  const std::vector<bool> kept = pool.kept_among(results);
  std::int64_t total = 0;
  if (record != nullptr) record->kept = pool.keep ? std::ranges::count(kept, true) : std::ssize(dice);
  if (question.wanted != Wanted::total) record->results.reserve(dice.size());
  for (std::size_t i = 0; i < dice.size(); ++i) {
    const bool counts = !pool.keep || kept[i];
    if (counts) total += pool.score(dice[i].result);
    if (!counts) mark_dropped(dice[i], pool.die, record);
    if (question.wanted != Wanted::total)
      record->results.push_back({dice[i].result, positions_of(dice[i], pool.die), counts});
  }
  if (record != nullptr) std::ranges::sort(record->dropped);
  return total;
}

}  // namespace

std::int64_t Chance::roll(const DiceQuestion& question, Roll* record) {
  std::int64_t total = 0;
  if (record != nullptr) {
    record->kept = question.pool.count;
    record->faces.reserve(static_cast<std::size_t>(question.pool.count));
  }
  if (question.pool.is_plain() && question.wanted == Wanted::total && question.pool.die.symbols.empty()) {
    // The bounds on faces and on the number of dice keep this from overflowing.
    for (std::int64_t i = 0; i < question.pool.count; ++i) total += throw_die(question, record);
  } else {
    total = throw_modified(question, record);
  }
  if (record == nullptr) return total;
  record->total = total;
  if (!question.pool.die.symbols.empty()) record->symbols = question.pool.die.symbols;
  return total;
}

void Chance::until(const std::function<bool()>& attempt) {
  while (!attempt()) {
  }
}

std::int64_t Chance::throw_die(const DiceQuestion& question, Roll* record) {
  std::int64_t result = 0;
  for (int digit = 0; digit < question.pool.die.digits; ++digit) {
    count_use();
    const Face shown = face(question.pool.die, question.label);
    result = (result * 10) + shown.value;
    if (record != nullptr) {
      // Positions are listed only once a face has been typed, so that a seeded roll does no extra work.
      for (std::size_t earlier = 0; shown.typed && !record->typed && earlier < record->faces.size(); ++earlier)
        record->rolled.push_back(earlier);
      if (record->typed && !shown.typed) record->rolled.push_back(record->faces.size());
      record->ran_out = record->ran_out || shown.ran_out;
      record->faces.push_back(shown.value);
      record->typed = record->typed || shown.typed;
    }
  }
  return result;
}

std::int64_t Chance::throw_modified(const DiceQuestion& question, Roll* record) {
  const Pool& pool = question.pool;
  std::int64_t thrown = 0;
  const auto next = [&] {
    keep_within(limits::extra_dice, thrown + 1 - pool.count);
    return Thrown{throw_die(question, record), thrown++, {}};
  };
  const auto settle = [&](Thrown die) {
    while (pool.reroll && pool.reroll->holds(die.result)) {
      mark_dropped(die, pool.die, record);
      die = next();
      if (pool.reroll_once) break;
    }
    return die;
  };

  std::vector<Thrown> dice(static_cast<std::size_t>(pool.count));
  for (Thrown& die : dice) die = next();
  for (std::size_t i = 0; i < static_cast<std::size_t>(pool.count); ++i) {
    dice[i] = settle(dice[i]);
    for (std::int64_t last = dice[i].result; pool.explode && pool.explode->holds(last);) {
      Thrown extra = settle(next());
      last = extra.result;
      if (pool.compounds) {
        dice[i].result += last;
        dice[i].more_throws.push_back(extra.first_throw);
      } else {
        dice.push_back(std::move(extra));
      }
    }
  }
  return total_of(dice, question, record);
}

std::size_t NoChance::draw(const CardQuestion& /*question*/, Draw& /*record*/) {
  throw UnplacedError("no card can be drawn here");
}

Chance::Face NoChance::face(const Die& /*die*/, std::string_view /*label*/) {
  throw UnplacedError("no dice can be rolled here");
}

std::int64_t SeededChance::roll(const DiceQuestion& question, Roll* record) {
  const Pool& pool = question.pool;
  if (record != nullptr || !pool.is_plain() || pool.die.digits > 1 || !pool.die.faces.empty())
    return Chance::roll(question, record);
  // The same dice as `face` gives one by one, without a call for each: this is the inner loop of a batch.
  count_use(pool.count);
  const auto sides = static_cast<std::uint32_t>(pool.die.sides);
  std::int64_t total = pool.count;
  Generator generator = generator_;  // a copy stays in registers
  for (std::int64_t left = pool.count; left > 0; --left) total += generator.below(sides);
  generator_ = generator;
  return total;
}

std::size_t SeededChance::foresee(std::int64_t dice, std::int64_t sides) const {
  const auto base = static_cast<std::uint32_t>(sides);
  Generator generator = generator_;
  std::size_t digits = 0;
  for (; dice > 0; --dice) digits = (digits * base) + generator.below(base);
  return digits;
}

std::size_t SeededChance::draw(const CardQuestion& question, Draw& /*record*/) {
  count_use();
  return generator_.below(static_cast<std::uint32_t>(question.cards.size()));
}

Chance::Face SeededChance::face(const Die& die, std::string_view /*label*/) {
  const std::uint32_t side = generator_.below(static_cast<std::uint32_t>(die.sides));
  return {die.faces.empty() ? std::int64_t{side} + 1 : die.faces[side], false};
}

}  // namespace murphy
