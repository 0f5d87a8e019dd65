// Reading whom something falls on.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/expr/reach.hpp"
#include "murphy/pack/nouns.hpp"
#include "phrase_scanner.hpp"

namespace murphy {
namespace {

using Whose = Target::Whose;

constexpr std::string_view target_keywords =
    "each every all random unit units enemy side opponent owner referee picks half vehicle vehicles infantry cavalry "
    "artillery";
/// Murphy cannot see the table, and has no rule for the rest.
constexpr std::string_view not_nouns =
    "nearest|closest|furthest|farthest|largest|smallest|strongest|weakest|best|worst|some|several|most|few|up|within|"
    "in|near|next|with|without|that|which|who|whoever|whichever|is|are|has|have|if|to|by|at|for|picks|chooses";

class TargetReader {
 public:
  explicit TargetReader(std::string_view text)
      : in_(contains(text, " with ") ? with_spaced_comparisons(text) : std::string(text), "target",
            "'1 unit', 'd3 enemy vehicles, owner picks', 'each unit on 5-6', 'all cavalry' or '1 side'", text) {
    target_.words = trim(text);
  }

  Target read() {
    if (!read_side()) read_units();
    if (!in_.at_end()) in_.refuse(target_keywords);
    return std::move(target_);
  }

 private:
  bool takes_all(std::string_view choices) {
    const std::size_t first = in_.at;
    if (in_.take(choices) && in_.at_end()) return true;
    return in_.at = first, false;
  }

  bool read_side() {
    in_.take("the");
    target_.is_side = true;
    if (takes_all("own side|your side|this side|same side|own army|your army|active player|self|you|own|side|army"))
      return true;
    target_.whose = Whose::enemy;
    if (takes_all("enemy side|enemy army|enemy player|other side|opposing side|your opponent|opponent|enemy"))
      return true;
    target_.whose = Whose::each;
    if (takes_all(
            "each side|every side|both sides|all sides|each player|every player|both players|all players|both armies|"
            "everyone|everybody|both|all"))
      return true;
    target_.whose = Whose::any;
    in_.skip("1|a|one|any|either|random");
    if (in_.at > 0 && takes_all("side at random|side|player|army")) return true;
    target_ = {.words = target_.words};
    return in_.at = 0, false;
  }

  void read_units() {
    if (!read_picker()) in_.at = 0;
    in_.take("the");
    if (in_.take("whole army|entire army|whole force|entire force|whole fleet|entire fleet") && in_.at_end()) {
      target_.noun = "units";
      target_.any_of = {{}};
      return;
    }
    if (in_.take("any one|any 1")) --in_.at;
    target_.is_half = in_.take("half of all|half|50%");
    if (!target_.is_half) target_.test = in_.take_chance();
    const bool is_all = !target_.is_half && (target_.test || in_.take("all|each|every"));
    if (!is_all && !target_.is_half) target_.count = in_.take_count();
    if (target_.count) in_.take("x|×");
    if (in_.take("third of|thirds of|quarter of|quarters of|fifth of"))
      in_.refuse_because("give a number, or half, or a chance for each, as in 'each unit on 5-6'");
    const bool is_counted = is_all || target_.is_half || target_.count;
    const bool is_qualified = read_qualifiers();
    read_nouns();
    const std::size_t after_nouns = in_.at;
    while (read_clause()) {
    }
    if (!is_counted && !is_qualified && in_.at == after_nouns && read_name()) return;
    if (target_.noun.empty()) in_.refuse(target_keywords);
    if (!is_counted && is_plural_ && !target_.test)
      in_.refuse_because(phrase("say how many, as in '1 {0}' or 'all {0}'",
                                target_.words.substr(lower(target_.words).starts_with("the ") ? 4 : 0)));
    if (!is_counted && !is_plural_) target_.count = fixed_count(1);
    check();
  }

  bool read_qualifiers() {
    const std::size_t first = in_.at;
    for (;;) {
      if (in_.take("enemy's|enemy|opposing|opponent's|hostile")) {
        target_.whose = Whose::enemy;
      } else if (in_.take("any side's|either side's|any")) {
        target_.whose = Whose::any;
      } else if (in_.take("other|another")) {
        target_.is_other = true;
      } else if (in_.take("lost|destroyed|eliminated")) {
        target_.is_lost = true;
      } else if (!in_.take(
                     "of|the|your|its|their|own|friendly|random|randomly chosen|randomly selected|different|single")) {
        return in_.at > first;
      }
    }
  }

  bool at_clause() {
    const std::size_t first = in_.at;
    const Target before = target_;
    const bool found = read_clause();
    in_.at = first;
    target_ = before;
    return found;
  }

  /// At the comma of "tank, car or gun".
  bool at_list() {
    constexpr std::size_t most_words = 6;
    const std::size_t first = in_.at;
    if (!in_.take(",")) return false;
    while (!in_.at_end() && in_.peek() != "or" && in_.at < first + most_words) ++in_.at;
    const bool goes_on =
        in_.take("or") && !in_.at_end() && !is_digit(in_.peek()[0]) && !in_.take("else|otherwise|failing|if|more|less");
    return in_.at = first, goes_on;
  }

  /// "heavy tanks or guns".
  std::vector<Words> read_alternatives() {
    std::vector<Words> alternatives(1);
    for (std::size_t first = in_.at; (!in_.at_break() || at_list()) && (in_.at == first || !at_clause());) {
      if (in_.take(", or|,|or|and|/|plus|&|+")) {
        // "1 tank or 1 gun" is one unit of either kind, but any other second count would be lost.
        const bool is_same = in_.keys_from(in_.at - 1).front() == "or" && target_.count && target_.count->text == "1" &&
                             in_.take("1|one|a|an");
        if (PhraseScanner ahead = in_;
            !is_same && (ahead.take("all|each|every|half") || ahead.take_count()) && !ahead.at_break())
          in_.refuse_because(
              "a row has one target, with one count. Give the other a row in a table of its own, and name that table "
              "under Then");
        alternatives.emplace_back();
        continue;
      }
      if (in_.peek() == "hidden")
        in_.refuse_because(
            "a row cannot choose by whether a unit is hidden. Say it in the row's words, and reveal the unit yourself");
      if (in_.take("reroll|re-roll|roll again"))
        in_.refuse_because("to roll again when no unit fits, write 'again' in a column headed 'If none'");
      if (in_.take(not_nouns) || in_.peek() == "on")
        in_.refuse_because(
            "Murphy chooses only by side, kind and field, as in '1 unit with the lowest Morale'. Or have someone pick, "
            "as in '1 unit, referee picks', and say the rest in the row's words");
      std::string_view word = in_.peek();
      ++in_.at;
      const bool is_negated = word.starts_with("non-");
      if (is_negated) target_.none_of.push_back(nouns_in(word.substr(4)));
      for (bool is_first = true; const std::string_view part : split(is_negated || word == "of" ? "" : word, '/')) {
        if (!std::exchange(is_first, false)) alternatives.emplace_back();
        std::ranges::move(nouns_in(part), std::back_inserter(alternatives.back()));
      }
    }
    return alternatives;
  }

  void read_nouns() {
    const std::size_t first = in_.at;
    if (in_.at_break() || at_clause()) {
      // "d3 enemy" and "1 random" are of any unit, but a bare number says too little.
      if (in_.at > 1 || (in_.at == 1 && target_.whose == Whose::enemy)) target_.noun = "unit";
      target_.any_of = {{}};
      return;
    }
    target_.any_of = read_alternatives();
    if (target_.any_of.back().empty() && target_.none_of.empty()) in_.refuse(target_keywords);
    target_.noun = in_.written_from(first);
    const std::string& last = in_.keys_from(first).back();
    is_plural_ = last.ends_with('s') && !last.ends_with("ss");
  }

  std::optional<Picker> take_picker() {
    in_.take("the|its|their");
    if (in_.take("referee's|referee|umpire's|umpire|gm's|gm")) return Picker::referee;
    if (in_.take("owning player's|owning player|owner's|owner|controlling player|controller")) return Picker::owner;
    // The words are those of the side that rolled, whose opponent owns an enemy unit.
    const bool of_enemy = target_.whose == Whose::enemy;
    if (in_.take(
            "your opponent's|your opponent|opposing player|other player|other side|opponent's|opponent|enemy's|enemy"))
      return of_enemy ? Picker::owner : Picker::opponent;
    if (in_.take("active player|player's|player|your|you")) return of_enemy ? Picker::opponent : Picker::owner;
    return std::nullopt;
  }

  bool read_picker() {
    const bool is_passive = in_.take("chosen by|picked by|selected by");
    if (!is_passive) in_.take("of");
    auto picker = take_picker();
    if (!picker || (!is_passive && !in_.take("picks|pick|chooses|choose|choice|choosing|selects|decides")))
      return false;
    if (in_.take("half of them|half")) picker = Picker::both;
    target_.picker = picker;
    return true;
  }

  /// The "any unit" of "1 cavalry, or else any unit".
  bool read_fallback() {
    in_.skip(",|then");
    const auto count = in_.take_count();
    if (!target_.count || (count && count->text != target_.count->text))
      in_.refuse_because("give one count for both, as in '1 cavalry, or else any unit'");
    in_.skip("any|other|another|random");
    const std::size_t nouns = in_.at;
    target_.otherwise = read_alternatives();
    target_.aside += phrase(" (or else {})", "any " + in_.written_from(nouns));
    return !target_.otherwise.back().empty();
  }

  /// The rest of "1 unit with Men under 5", or of "the unit with the lowest Morale".
  bool read_having() {
    if (!target_.aside.empty())
      in_.refuse_because(
          "it is not clear which units 'with' is about. Put it first, as in '1 unit with Men under 5, except tanks'");
    const std::size_t first = in_.at;
    in_.take("the");
    const bool is_lowest = in_.take("lowest|least|fewest|smallest");
    if (is_lowest || in_.take("highest|most|greatest|largest")) {
      in_.take("number of");
      const std::size_t field = in_.at;
      while (!in_.at_end_of_field()) ++in_.at;
      target_.having = {in_.written_from(field)};
      target_.rank = is_lowest ? Target::Rank::lowest : Target::Rank::highest;
      in_.take("left|remaining");
    } else {
      target_.having = in_.take_field_test();
    }
    target_.aside += " with " + replaced(in_.written_from(first), " is ", " ");
    return target_.having && !target_.having->field.empty();
  }

  /// The "Ammo" of "all units without Ammo".
  bool read_lack() {
    if (in_.at_end_of_field() || !target_.aside.empty()) return false;
    ++in_.at;
    target_.having = {in_.written_from(in_.at - 1), {Range::open_low, 0}};
    target_.aside += " with no " + target_.having->field;
    return in_.at_end_of_field();
  }

  bool read_clause() {
    const std::size_t first = in_.at;
    in_.skip(",|then");
    const std::size_t start = in_.at;
    if (in_.take("at random|chosen at random|randomly|random")) return true;
    if (in_.take("per side|per player|of each side|from each side|on each side|for each side|each side|on both "
                 "sides|of both sides"))
      return target_.whose = Whose::each, true;
    if (in_.take("of any side|from any side|on any side|of either side|from either side|on either side|any side|either "
                 "side|on the table"))
      return target_.whose = Whose::any, true;
    if (in_.take("except for|except|but not|other than|not")) {
      const std::size_t nouns = in_.at;
      std::ranges::move(read_alternatives(), std::back_inserter(target_.none_of));
      target_.aside += " other than " + in_.written_from(nouns);
      return !target_.none_of.back().empty();
    }
    if (in_.take("or else|or otherwise|otherwise|else|or failing that|failing that|or if none|if none"))
      return read_fallback();
    if (in_.take("if any|if there is one|if there are any|if you have any")) return true;
    if (!target_.having && in_.take("without|out of")) return read_lack() || (in_.at = first, false);
    if (!target_.having && in_.take("with|whose|that has|that have")) return read_having() || (in_.at = first, false);
    if (!target_.picker && read_picker()) return true;
    in_.at = start;
    in_.take("each");
    if (!target_.test && in_.take("on|that rolls|that roll|rolling|which rolls|rolls|roll"))
      target_.test = in_.take_test();
    if (target_.test && in_.at > start + 1) return true;
    return in_.at = first, false;
  }

  /// With no count it is the name of a side or a unit, unless it is a common noun or a slip for one of our own words.
  bool read_name() {
    if (target_.noun.empty() || !in_.at_end()) return false;
    const Words& nouns = target_.any_of.front();
    const bool is_capitalised = std::ranges::all_of(split(target_.noun, ' '), [](std::string_view word) {
      return word.empty() || word[0] != ascii_lower(word[0]) || !is_letter(word[0]) ||
             is_among(word, {"of", "the", "and"});
    });
    const auto is_slip = [](const std::string& noun) {
      return noun.size() > 3 && nearest_name(noun, Words{"enemy", "every", "random", "opponent"});
    };
    if (std::ranges::any_of(nouns, is_slip) ||
        (nouns.size() > 1 && nouns.back() == "unit" && nearest_name(nouns.front(), Words{"each", "all"})))
      in_.refuse(target_keywords);
    if (nouns.size() == 1 && is_common_noun(nouns.back()) && !is_plural_) return false;
    if (!is_capitalised && !nouns.empty() && is_common_noun(nouns.back())) return false;
    if (!is_capitalised && nouns.size() > 2) in_.refuse(target_keywords);
    // "German side" is Germany.
    const bool names_side = nouns.size() > 1 && is_among(nouns.back(), {"side", "player"});
    target_ = {.words = target_.words,
               .name = target_.noun.substr(0, names_side ? target_.noun.rfind(' ') : std::string::npos)};
    return true;
  }

  void check() const {
    if (target_.picker && !target_.count && !target_.is_half) in_.refuse_because("say how many are picked");
    if (target_.picker && target_.whose == Whose::each)
      in_.refuse_because("a pick is from one side. Roll the table for each side instead");
    if (target_.having && target_.having->is_reached)
      in_.refuse_because(phrase("write '{0} or more' or '{0} or less'", target_.having->numbers.low));
    if (target_.rank != Target::Rank::any && (!target_.count || target_.count->text != "1"))
      in_.refuse_because("the lowest or highest is one unit. For several, write as in 'all units with Men under 5'");
    const auto counts = target_.count ? reach(target_.count->expr) : std::nullopt;
    if (counts && limits::units.exceeded_by(counts->back().high)) in_.refuse_because(describe(limits::units));
    if (counts && counts->back().high < 1) in_.refuse_because("its count is never as much as 1");
  }

  PhraseScanner in_;
  Target target_;
  bool is_plural_ = false;
};

}  // namespace

Target parse_target(std::string_view text) {
  return TargetReader(text).read();
}

}  // namespace murphy
