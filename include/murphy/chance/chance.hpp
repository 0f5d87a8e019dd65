#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "murphy/chance/cards.hpp"
#include "murphy/chance/generator.hpp"
#include "murphy/chance/pool.hpp"
#include "murphy/chance/roll.hpp"

namespace murphy {

/// What the rules look at. Saying no more than is true lets the odds weigh fewer throws.
enum class Wanted : std::uint8_t { total, dice, dice_in_order };

/// Where the rules are when they ask, by which a question is known again when the same move is played a second time.
struct Occasion {
  std::string place;  ///< equal only for the same step, for the same side, in the same round of each loop
  std::string side;
  Words owners;              ///< whom each die is for, if the step says
  bool is_in_order = false;  ///< the step says that its dice are for units, but they have yet to be named
  Words faces;               ///< whom each face stands for, if the die picks from a list of names
};

struct DiceQuestion {
  const Pool& pool;
  std::string_view label;
  Wanted wanted = Wanted::total;
  // These two are given only to a Chance that `asks_people`.
  std::string_view side = {};
  std::span<const std::string> owners = {};  ///< whom each die is for
  const Occasion* occasion = nullptr;        ///< only for a Chance that `wants_occasions`
};

struct CardQuestion {
  const Cards& cards;
  std::string_view label;
  const Occasion* occasion = nullptr;
};

/// The record of a card that was drawn.
struct Draw {
  std::string label;
  std::string card;
  bool typed = false;
};

/// The one door to chance. The rules put labelled questions to it and learn of luck in no other way, so a seed,
/// dice typed from the table and the exact odds all follow the same rules.
class Chance {
 public:
  Chance() = default;
  Chance(const Chance&) = delete;
  Chance& operator=(const Chance&) = delete;
  virtual ~Chance() = default;

  /// The total of a pool. All its dice are thrown first; then each in turn is rerolled and exploded.
  /// `record`, if given, receives the faces. It must be given, and receives the results, if more than the total is
  /// wanted.
  virtual std::int64_t roll(const DiceQuestion& question, Roll* record);

  /// The total of a mixed pool, if a player calls one. Otherwise its members must be thrown next.
  virtual std::optional<std::int64_t> called_total(const DiceQuestion& /*term*/, Roll* /*record*/) {
    return std::nullopt;
  }

  /// The position of the card drawn.
  virtual std::size_t draw(const CardQuestion& question, Draw& record) = 0;

  /// A player's answer, yes or no.
  virtual bool decide(std::string_view /*question*/, bool usual) { return usual; }

  /// Repeats an attempt until it succeeds. A failed attempt must leave nothing behind that the next one reads.
  virtual void until(const std::function<bool()>& attempt);

  /// The rules say what they have settled at some place, such as which units were picked, so that a second playing
  /// can settle it in the same way.
  virtual void note(std::string_view /*place*/, std::span<const std::int64_t> /*facts*/) {}
  /// What the first playing noted there. It is asked only if this `is_replay`.
  virtual std::optional<std::vector<std::int64_t>> recall(std::string_view /*place*/) { return std::nullopt; }

  [[nodiscard]] virtual bool asks_people() const { return false; }
  [[nodiscard]] virtual bool wants_occasions() const { return false; }
  [[nodiscard]] virtual bool is_replay() const { return false; }

  /// How many dice have been thrown and cards drawn.
  [[nodiscard]] std::int64_t uses() const { return uses_; }

 protected:
  struct Face {
    std::int64_t value = 0;
    bool typed = false;
    bool ran_out = false;
  };

  /// One physical die: a d66 asks twice.
  virtual Face face(const Die& die, std::string_view label) = 0;

  void count_use(std::int64_t times = 1) { uses_ += times; }

 private:
  std::int64_t throw_die(const DiceQuestion& question, Roll* record);
  std::int64_t throw_modified(const DiceQuestion& question, Roll* record);

  std::int64_t uses_ = 0;
};

/// For what only reads a game, such as `status`: any question is an UnplacedError.
class NoChance : public Chance {
 public:
  std::size_t draw(const CardQuestion& question, Draw& record) override;

 protected:
  Face face(const Die& die, std::string_view label) override;
};

class SeededChance : public Chance {
 public:
  explicit SeededChance(Generator generator) : generator_(generator) {}

  std::int64_t roll(const DiceQuestion& question, Roll* record) override;
  std::size_t draw(const CardQuestion& question, Draw& record) override;

  /// The sides that so many dice will show next, as the digits of one number. It uses up no luck.
  [[nodiscard]] std::size_t foresee(std::int64_t dice, std::int64_t sides) const;

 protected:
  Face face(const Die& die, std::string_view label) override;

 private:
  Generator generator_;
};

}  // namespace murphy
