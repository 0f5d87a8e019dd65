// Reading how long something lasts, when it starts, and when a table is rolled.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/expr/reach.hpp"
#include "phrase_scanner.hpp"

namespace murphy {
namespace {

constexpr std::string_view time_keywords =
    "turn turns next until game this each every from start side private deck never";

constexpr std::string_view each_for_itself =
    ", for each unit|, each unit|, for each|, each|, per unit|for each unit|each unit|for each|each|per unit";

/// The rest of a clause, as the name of something that the referee can trigger.
std::string take_happening(PhraseScanner& in) {
  in.skip("it is|it's|they are|he is|it has|is|the|a|an|next|first|someone|anyone");
  in.take("time it|time they|time");
  const std::size_t first = in.at;
  const auto at_test = [&] {
    PhraseScanner ahead = in;
    return in.at > first && ahead.take("on") && ahead.take_test();
  };
  while (!in.at_break() && in.peek() != "or" && !at_test()) ++in.at;
  const auto is_suspect = [](const std::string& word) {
    return is_digit(word[0]) ||
           (word.size() > 3 && !is_among(word, {"burns", "burn"}) && nearest_name(word, Words{"turn", "turns"}));
  };
  const std::string name = slug(in.written_from(first));
  if (name.empty() || std::ranges::any_of(in.keys_from(first), is_suspect)) in.refuse(time_keywords);
  return name;
}

std::optional<Formula> take_turn_count(PhraseScanner& in) {
  auto count = in.take_count();
  const auto counts = count ? reach(count->expr) : std::nullopt;
  if (counts && (counts->back().high < 1 || counts->back().high > limits::argument))
    in.refuse_because(phrase("the turns must be from 1 to {}", with_commas(limits::argument)));
  return count;
}

/// "ends on 5+", or "roll a d10 each turn, ends on 8+".
std::optional<DiceTest> take_ending_throw(PhraseScanner& in) {
  constexpr std::string_view endings = "it|ends|returns|recovers|clears|lifts|stops|on";
  PhraseScanner ahead = in;
  const std::size_t first = ahead.take("roll a|roll") ? ahead.at : 0;
  if (first > 0 && contains(ahead.peek(), "d") && ahead.take_count()) {
    const std::string dice = ahead.written_from(first);
    if (ahead.take("each turn|every turn")) {
      ahead.skip(",|and");
      ahead.skip(endings);
      const std::size_t faces = ahead.at;
      ahead.take_numbers();
      in.at = ahead.at;
      return PhraseScanner(phrase("{} on {}", ahead.written_from(faces), dice), "duration", "'until 6 on d6'")
          .take_test();
    }
  }
  in.skip(endings);
  return in.take_test();
}

void read_end(PhraseScanner& in, Duration& lasts) {
  const std::size_t first = in.at;
  const bool is_through = in.take("through|to");
  const bool is_until = is_through || in.take("until|till|til");
  // Its group ends it, so there is nothing for the referee to trigger.
  if (is_until && in.take("replaced|it is replaced|it changes|the weather changes|weather changes"))
    return extend(lasts.until, ", or ", "u" + in.written_from(first).substr(1));
  in.skip("for|the|rest of|remainder of|whole|entire|all|this|current");
  const bool to_end = in.take("end of") || is_through;
  in.skip("the|this");
  if (in.take("turn and next|turn and the next")) return static_cast<void>(lasts.turns = fixed_count(2));
  if (in.take("ongoing|duration of the game|duration|game|battle|scenario|permanently|permanent|forever|for "
              "good|ever|always|end"))
    return;
  if (in.take("first turn")) return static_cast<void>(lasts.last_turn = 1);
  const bool is_next = in.take("start of next|start of the next|next");
  if (in.take_turns()) {
    if (const auto turn = is_until ? in.take_number() : std::nullopt) {
      lasts.last_turn = to_end ? *turn : *turn - 1;
    } else if (is_next && !is_until && !to_end) {
      in.refuse_because(
          "for this turn and the next, write '2 turns'. For the next alone, write '1 turn', and have it start 'next "
          "turn'");
    } else {
      lasts.turns = fixed_count(is_next && to_end ? 2 : 1);
    }
  } else if (is_until && !is_through) {
    in.at = first + 1;
    const bool is_for_each = in.take("each unit|each one|each|the unit|it|they");
    if (auto test = in.take_test()) {
      lasts.until_dice = std::move(test);
      lasts.is_for_each = is_for_each;
    } else {
      in.at = first + 1;
      lasts.happening = take_happening(in);
      extend(lasts.until, ", or ", "u" + in.written_from(first).substr(1));
      // "Until repaired on 5+".
      PhraseScanner ahead = in;
      if (ahead.take(", on|,|on") && (ahead.peek().ends_with('+') || ahead.keys_from(ahead.at - 1).front() == "on"))
        lasts.until_dice = ahead.take_test();
      if (lasts.until_dice) in.at = ahead.at;
    }
  } else if (is_among(in.peek(), {"roll", "ends", "returns", "recovers", "clears", "lifts", "stops"})) {
    lasts.until_dice = take_ending_throw(in);
    if (!lasts.until_dice) in.refuse(time_keywords);
    in.take("to end");
  } else if (auto turns = take_turn_count(in)) {
    lasts.turns = std::move(turns);
    in.take("full");
    in.take_turns();
  } else {
    in.refuse(time_keywords);
  }
}

class ScheduleReader {
 public:
  explicit ScheduleReader(std::string_view text)
      : in_(text, "schedule",
            "'each turn, each side, on 5-6', 'at the start', 'every 2 turns, from turn 3' or 'turns 2 and 5'") {
    in_.skip(",");
  }

  Schedule read() {
    if (in_.at_end()) in_.refuse();
    for (; !in_.at_end(); in_.skip(",|and")) {
      const std::size_t first = in_.at;
      if (when_.at_start && !when_.test && in_.take("then")) when_.is_sure_at_start = true;
      if (!read_turns() && !read_manner()) in_.refuse(time_keywords);
      extend(when_.words, ", ", in_.written_from(first));
    }
    if (dice_ && !when_.test) in_.refuse_because("say which rolls bring an event, as in 'on 5-6'");
    const bool is_bounded = from_ || bounds_.high != Range::open_high;
    if (is_never_ && (when_.at_start || repeats_ || !when_.turns.empty()))
      in_.refuse_because("'never' goes with no turn");
    if (repeats_ && !when_.turns.empty()) in_.refuse_because("either list the turns, or say how often");
    if (!is_never_ && when_.turns.empty() && (repeats_ || is_bounded || !when_.at_start))
      when_.turns = {{1, Range::open_high}};
    if (parity_) from_ = from_.value_or(1) + (from_.value_or(1) % 2 != *parity_ ? 1 : 0);
    when_.first = bounds_.low = from_.value_or(when_.every);
    when_.turns = intersection(when_.turns, {bounds_});
    if (when_.is_private && !when_.subjects) when_.subjects = parse_target("each side");
    return std::move(when_);
  }

 private:
  std::int64_t take_turn() {
    const auto turn = in_.take_turns() ? in_.take_number() : std::nullopt;
    if (!turn || *turn < 1) in_.refuse(time_keywords);
    return *turn;
  }

  bool read_rhythm() {
    const std::size_t first = in_.at;
    in_.take("at the start of|at start of|start of|at the beginning of|on|in");
    std::optional<std::int64_t> every = 1;
    if (const bool is_odd = in_.take("odd turns|every odd turn"); is_odd || in_.take("even turns|every even turn")) {
      if (std::exchange(repeats_, true)) in_.refuse(time_keywords);
      parity_ = is_odd ? 1 : 0;
      return when_.every = 2, true;
    }
    if (!in_.take("each|every|once per|once a|per")) return in_.at = first, false;
    if (in_.take("other|second|2nd")) every = 2;
    if (in_.take("third|3rd")) every = 3;
    if (in_.take("fourth|4th")) every = 4;
    if (const auto number = in_.take_number()) every = number;
    if (!in_.take_turns()) return in_.at = first, false;
    if (*every < 1 || std::exchange(repeats_, true)) in_.refuse(time_keywords);
    when_.every = *every;
    return true;
  }

  bool read_turns() {
    const std::size_t first = in_.at;
    if (read_rhythm()) return true;
    if (in_.take("at the end of|at end of|end of"))
      in_.refuse_because(
          "a table is rolled as a turn starts. For the end of each turn, write 'each turn, from turn 2'");
    if (in_.take("from|starting on|starting from|starting")) {
      from_ = take_turn();
      in_.take("onwards|onward");
    } else if (in_.take("after")) {
      from_ = take_turn() + 1;
    } else if (in_.take("until|up to|to|through")) {
      bounds_.high = take_turn();
    } else if (in_.take("at the start of|at start of|on|in|at"); in_.take_turns()) {
      Ranges turns = intersection(in_.take_numbers(), {{1, Range::open_high}});
      if (turns.empty()) in_.refuse(time_keywords);
      turns.insert(turns.end(), when_.turns.begin(), when_.turns.end());
      when_.turns = merged(std::move(turns));
    } else {
      in_.at = first;
      if (!in_.take("at the start|at start|game start|start|before the game|before the battle|pregame|pre-game|at "
                    "setup|at set-up|setup"))
        return false;
      in_.take("of the game|of game|of the battle");
      when_.at_start = true;
    }
    return true;
  }

  /// The "a d10" of "roll a d10, on 9+".
  bool read_dice() {
    in_.take("a|one");
    if (contains(in_.peek(), "d")) dice_ = in_.take_count();
    return dice_.has_value();
  }

  bool read_manner() {
    if (in_.take("never|on demand|by hand")) return is_never_ = true;
    if (in_.take("in private|privately|private")) return when_.is_private = true;
    if (in_.take("in secret|secretly|secret")) return when_.is_secret = true;
    if (in_.take("in public|publicly")) return when_.is_public = true;
    if (in_.take("as a deck|as deck|deck|as cards|no repeats")) return when_.is_deck = true;
    if (in_.take("roll")) return !dice_ && !when_.test && read_dice();
    in_.skip("an event|events|event|happens|occurs");
    if (in_.take("on")) return !when_.test && (when_.test = in_.take_test(dice_));
    if (auto chance = in_.take_chance()) return !std::exchange(when_.test, std::move(chance));
    if (when_.subjects) return false;
    if (in_.take("for each side|each side|every side|both sides|per side|for each player|each player|per player"))
      return (when_.subjects = parse_target("each side")).has_value();
    const bool has_lead = in_.take("only for|for") || is_among(in_.peek(), {"each", "every", "1", "one", "random"});
    const std::size_t first = in_.at;
    while (!in_.at_break() && in_.peek() != "only") ++in_.at;
    if (!has_lead && in_.at_break()) return false;
    if (in_.at > first && nearest_name(in_.keys_from(first).back(), Words{"turn", "turns", "side"}) &&
        !is_among(in_.keys_from(first).back(), {"side", "gun", "guns"}))
      return false;
    when_.subjects = parse_target(in_.written_from(first));
    in_.take("only");
    if (when_.subjects->picker)
      in_.refuse_because("nobody can pick before the roll. Put the pick in the rows' targets");
    return true;
  }

  PhraseScanner in_;
  Schedule when_;
  std::optional<Formula> dice_;
  std::optional<std::int64_t> from_;
  std::optional<std::int64_t> parity_;  // 1 for odd turns, and 0 for even
  Range bounds_{1, Range::open_high};
  bool repeats_ = false;
  bool is_never_ = false;
};

}  // namespace

std::optional<Duration> parse_duration(std::string_view text) {
  PhraseScanner in(text, "duration", "'2 turns', 'd3 turns', 'this turn', 'game', 'until rallied' or 'until 6 on d6'");
  if (in.take("instantly|instant|immediately|immediate|once|one-off|one shot|one use|now|0 turns|0") && in.at_end())
    return std::nullopt;
  Duration lasts;
  bool dice_bring_happening = false;
  in.at = 0;
  do {
    const Duration before = lasts;
    in.take("no reminder|no reminders") ? static_cast<void>(lasts.is_recalled = false) : read_end(in, lasts);
    dice_bring_happening = !before.until_dice && lasts.until_dice && before.happening != lasts.happening;
    in.take("only");
    // "Each turn" says only when the dice are thrown.
    if (lasts.until_dice && !in.take(", each turn|each turn") && in.take(each_for_itself)) lasts.is_for_each = true;
    if (!before.happening.empty() && before.happening != lasts.happening) in.refuse_because("name only one happening");
  } while (in.take(", or|or|,"));
  if (!in.at_end()) in.refuse(time_keywords);
  if (const auto& test = lasts.until_dice) {
    const std::string shows = phrase("{} {} shows {} as a turn ends", lasts.is_for_each ? "a unit's own" : "a",
                                     test->dice.text, test->faces_in_words());
    extend(lasts.until, ", ",
           (dice_bring_happening ? "which happens by itself if " : (lasts.until.empty() ? "until " : "or until ")) +
               shows);
  }
  return lasts;
}

std::optional<Delay> parse_delay(std::string_view text) {
  PhraseScanner in(text, "start", "'next turn', 'in d3 turns', 'on turn 4', 'on 5-6' or 'on grenade'");
  if (in.take("now|at once|immediately|immediate|this turn") && in.at_end()) return std::nullopt;
  in.at = 0;
  Delay delay;
  if (in.take("at the end of next turn|at end of next turn|end of next turn|after next turn") && in.at_end())
    return Delay{.turns = fixed_count(2)};
  in.at = 0;
  if (in.take("secretly|in secret"))
    in.refuse_because("to keep the start from the players, head its column 'Starts (secret)', or give the row a Bluff");
  in.take("at the start of|at start of|start of|not before");
  const bool is_in = in.take("in|after");
  const bool is_on = !is_in && in.take("on|upon|when|if|at|from");
  const std::size_t first = in.at;
  if (in.take("the next|next|the following|following|the end of this|end of this|the end of|end of") &&
      in.take_turns()) {
    delay.turns = fixed_count(1);
  } else if (in.at = first; in.take_turns()) {
    delay.on_turn = take_turn_count(in);
    if (!delay.on_turn) in.refuse(time_keywords);
  } else if (auto test = is_on ? in.take_test() : std::nullopt) {
    delay.on_dice = std::move(test);
    delay.words =
        phrase("when a {} shows {} as a turn starts", delay.on_dice->dice.text, delay.on_dice->faces_in_words());
  } else if (auto turns = is_on ? std::nullopt : take_turn_count(in)) {
    delay.turns = std::move(turns);
    if (!in.take_turns() && !is_in && in.at_end())
      in.refuse_because(phrase("write 'in {0} turns' or 'on turn {0}'", delay.turns->text));
    in.take("later|time");
  } else if (is_on || in.peek() == "next" || in.keys_from(0).size() == 1) {
    delay.happening = take_happening(in);
    delay.words = in.written_from(0);
    delay.words[0] = ascii_lower(delay.words[0]);
    if (first == 0) delay.words.insert(0, delay.words.starts_with("next time") ? "the " : "on the ");
  } else {
    in.refuse(time_keywords);
  }
  if (!in.at_end()) in.refuse(time_keywords);
  return delay;
}

Schedule parse_schedule(std::string_view text) {
  return ScheduleReader(text).read();
}

}  // namespace murphy
