#pragma once

#include "murphy/chance/chance.hpp"
#include "murphy/engine/roster.hpp"

namespace murphy {

/// The luck of one move, kept so that the move can be played again for someone who knows only some of the units.

/// Each question that the rules asked, with its answer, in order.
struct Script {
  enum class Kind : std::uint8_t { dice, called_total, card, decision, note };
  struct Line {
    Kind kind = Kind::dice;
    Occasion occasion;
    Pool pool;
    Roll roll;
    std::string card;
    std::vector<std::int64_t> facts;  ///< a total, a decision as 0 or 1, or what was noted
  };

  /// Where the rules note each list of units that they read while they are about that side.
  static std::string place_of_list(const std::string& side) { return "units " + side; }
  /// Where they note a hidden unit whose roll has led to a row that falls on others.
  static constexpr std::string_view place_of_cause = "cause";

  std::vector<Line> lines;
};

/// Passes every question on to another Chance, and keeps the answers. Every roll must have a record.
class Recorder final : public Chance {
 public:
  explicit Recorder(Chance& source) : source_(&source) {}

  std::int64_t roll(const DiceQuestion& question, Roll* record) override;
  std::optional<std::int64_t> called_total(const DiceQuestion& term, Roll* record) override;
  std::size_t draw(const CardQuestion& question, Draw& record) override;
  bool decide(std::string_view question, bool usual) override;
  void note(std::string_view place, std::span<const std::int64_t> facts) override;
  [[nodiscard]] bool asks_people() const override { return source_->asks_people(); }
  [[nodiscard]] bool wants_occasions() const override { return true; }

  Script script;

 private:
  Face face(const Die& die, std::string_view label) override;
  Script::Line& add(Script::Kind kind, const Occasion* occasion);

  Chance* source_;
};

/// The script has no sure answer to a question.
struct OffScript {
  std::optional<UnitId> fell_on;  ///< if that is because a die chose this unit, which is not known here
};

/// Gives the same answers again, to rules that have fewer units to ask about. Each unit gets the die that it truly got,
/// and the dice of the others are passed over. Where that cannot be told for sure, it throws OffScript.
class Replay final : public Chance {
 public:
  /// These must outlive it. The roster is the viewer's.
  Replay(const Script& script, const Roster& roster, const UnitRules& rules)
      : script_(&script), roster_(&roster), rules_(&rules) {}

  std::int64_t roll(const DiceQuestion& question, Roll* record) override;
  std::optional<std::int64_t> called_total(const DiceQuestion& term, Roll* record) override;
  std::size_t draw(const CardQuestion& question, Draw& record) override;
  bool decide(std::string_view question, bool usual) override;
  std::optional<std::vector<std::int64_t>> recall(std::string_view place) override;
  [[nodiscard]] bool wants_occasions() const override { return true; }
  [[nodiscard]] bool is_replay() const override { return true; }

  /// The first unit that a die picked from a list, and that is not known here.
  [[nodiscard]] std::optional<UnitId> unknown_choice() const;

 private:
  Face face(const Die& die, std::string_view label) override;
  /// Moves on past the next line for that occasion. Null, and it stays where it is, if there is none.
  const Script::Line* next(Script::Kind kind, const Occasion* occasion);
  [[nodiscard]] std::optional<UnitId> unknown_unit(const std::string& whole_name) const;
  /// True also of one that has joined in this move.
  [[nodiscard]] bool knows(UnitId id) const { return id >= roster_->all().size() || roster_->knows(id); }
  /// Every list of units that a rule could read.
  [[nodiscard]] std::vector<UnitIds> possible_lists() const;
  /// The units that so many dice or faces must have stood for, where so many of them are known.
  [[nodiscard]] UnitIds units_behind(const std::string& side, std::int64_t all, std::int64_t known) const;
  [[nodiscard]] std::vector<std::int64_t> dice_of_known(const Script::Line& line, const DiceQuestion& question) const;
  [[nodiscard]] std::int64_t face_among_known(const Script::Line& line, const DiceQuestion& question) const;

  const Script* script_;
  const Roster* roster_;
  const UnitRules* rules_;
  std::size_t read_ = 0;
  std::vector<std::int64_t> faces_;  // still to be shown, the next last
};

}  // namespace murphy
