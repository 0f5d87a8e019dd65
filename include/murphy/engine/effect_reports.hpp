#pragma once

#include "murphy/engine/event.hpp"
#include "murphy/engine/state.hpp"

namespace murphy {

/// What is known and said of lasting effects.

struct Timing {
  std::optional<std::int64_t> starts_on;
  std::optional<std::int64_t> last_turn;
  std::string awaits;  ///< "on grenade", if it starts on no known turn
  std::string until;   ///< "until rallied"
};

/// An effect in force.
struct EffectView {
  /// What it is to some of its units.
  struct Mark {
    Words units;
    std::string text;
  };
  /// What only the referee knows of it.
  struct Secrets {
    std::string name;  ///< by which it is ended
    std::string text;
    Words triggers;
  };

  std::string who;
  std::string title;
  std::string text;  ///< the marks say it better, if there are any
  std::vector<Mark> marks;
  Words units;
  std::int64_t copies = 1;
  std::int64_t to_pick = 0;
  Timing timing;
  bool has_secret_timer = false;
  std::optional<Rhythm> recalled;
  Audience audience;
  std::string label;  ///< its title, or else the name that its pack calls it by
  std::optional<Secrets> secrets;
};

/// For a viewer who may know of it. One that steps have started with a secret keeps its timer secret too.
EffectView view_of(const Effect& effect, const EffectRule& rule, const Roster& roster,
                   const Viewer& viewer = Viewer::referee());

/// An event about an effect, which only those hear who may know of the effect.
Event effect_event(const Effect& effect, const EffectRule& rule, const Roster& roster, const std::string& text);
/// What is said when it ends with no steps of its own.
Event ending_of(const Effect& effect, const EffectRule& rule, const Roster& roster);

/// "Lasts through turn 3." Empty if nothing is known of its start or its end.
std::string timing_of(const Timing& timing);
/// What the effect does, to whom, and for how long.
Event summary_of(const EffectView& effect, std::string_view lead);
/// The same, as it is recalled at the start of a turn.
Event reminder_of(const EffectView& effect);
/// Of several effects at once, by a few words for each.
Event brief_reminder(const Audience& audience, const Words& briefs);
/// One for each happening that it waits on.
std::vector<Offer> triggers_of(const EffectView& effect);

}  // namespace murphy
