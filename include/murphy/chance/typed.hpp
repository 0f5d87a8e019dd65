#pragma once

#include <functional>
#include <optional>
#include <string>

#include "murphy/base/text.hpp"
#include "murphy/chance/chance.hpp"

namespace murphy {

/// What the players threw and drew for themselves.
struct Typed {
  Words dice;
  Words cards;
  bool ask_dice = false;
  bool ask_cards = false;
  bool ask_decisions = false;
  bool retry = false;  ///< a bad answer is asked for again, instead of being an error
  /// Puts a question and gives the line that was answered.
  std::function<std::string(const std::string& question)> prompt;

  [[nodiscard]] bool any() const { return !dice.empty() || !cards.empty() || ask_dice || ask_cards; }
};

/// Uses what was typed, in order, and the generator once that has run out.
class TypedChance : public SeededChance {
 public:
  TypedChance(Generator generator, Typed typed);

  std::int64_t roll(const DiceQuestion& question, Roll* record) override;
  std::size_t draw(const CardQuestion& question, Draw& record) override;
  bool decide(std::string_view question, bool usual) override;

  /// Throws if a die or a card was left over.
  void finish() const;

 protected:
  Face face(const Die& die, std::string_view label) override;

 private:
  /// Asks until `read` takes the answer. Nothing if the answer is empty.
  template <class Read>
  auto ask(const std::string& question, Read read) -> std::optional<decltype(read(question))>;

  Typed typed_;
  std::size_t dice_used_ = 0;
  std::size_t cards_used_ = 0;
};

}  // namespace murphy
