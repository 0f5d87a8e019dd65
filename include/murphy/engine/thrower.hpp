#pragma once

#include "murphy/chance/chance.hpp"
#include "murphy/engine/meter.hpp"
#include "murphy/engine/narrator.hpp"
#include "murphy/engine/position.hpp"
#include "murphy/expr/evaluate.hpp"

namespace murphy {

/// Puts the rules' dice and cards to a Chance. Each goes with a label that says what it is for, is counted toward the
/// limits, and is recorded for the next event.
class Thrower final : public DiceSource {
 public:
  struct Label {
    const Template* written = nullptr;  ///< the author's, which comes first
    std::string_view plain;
    std::string_view owners = {};                    ///< the name that holds whom the dice are for
    std::span<const std::string> named_owners = {};  ///< or else those names themselves
  };

  /// `names` fills in the holes of a written label, and `offset` is where in its pack that run is.
  Thrower(Chance& chance, Narrator& narrator, Meter& meter, const Position* names = nullptr,
          const std::size_t* offset = nullptr)
      : chance_(&chance), narrator_(&narrator), meter_(&meter), names_(names), offset_(offset) {}

  [[nodiscard]] Chance& chance() const { return *chance_; }
  /// Empty where dice are not recorded.
  [[nodiscard]] std::string label_text() const;

  std::int64_t throw_pool(const Pool& pool, Wanted wanted, Results* results) override {
    // A term of no dice counts too, or a table could roll it again for ever.
    if (pool.count == 0) meter_->spend(1);
    meter_->check_dice(chance_->uses());
    return narrator_->records_dice() || wanted != Wanted::total ? throw_recorded(pool, wanted, results)
                                                                : chance_->roll({pool, {}}, nullptr);
  }
  void drop_die(std::size_t terms_ago, std::size_t die) override;
  std::optional<std::int64_t> called_total(const Pool& mixed) override;
  void end_mixed(const Pool& mixed) override;
  /// One of these cards. It is not recorded yet, since the caller may have a remark to add.
  Draw draw(const Cards& cards);

  /// Nothing unless the Chance wants it.
  [[nodiscard]] std::optional<Occasion> occasion() const;

  Label label;
  std::int64_t effect = 0;           ///< the one that the present task is about, if any
  std::string_view event;            ///< the title of the row that it is playing, for whoever is asked to throw
  const List* picks_from = nullptr;  ///< what the faces of the next die stand for
  bool lists_dice = false;           ///< every record is to have its results, whatever the rules want

 private:
  /// Who throws the next dice and why, for a Chance that asks people.
  struct Throwers {
    std::string side;
    Words owners;
    std::string purpose;
  };

  [[nodiscard]] Throwers throwers(const Roll& roll) const;
  [[nodiscard]] Roll blank_record(const Pool& pool) const;
  std::int64_t throw_recorded(const Pool& pool, Wanted wanted, Results* results);

  Chance* chance_;
  Narrator* narrator_;
  Meter* meter_;
  const Position* names_;
  const std::size_t* offset_;
};

}  // namespace murphy
