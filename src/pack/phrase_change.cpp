// Reading what a row changes.
#include <algorithm>
#include <tuple>

#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/pack/nouns.hpp"
#include "phrase_scanner.hpp"

namespace murphy {
namespace {

using ChangeHow = Change::How;

constexpr std::string_view change_examples =
    "'Men -d3', 'VP +2', 'Quality = Rookie', 'lost' or 'returns', with ; between several";
constexpr std::string_view condition_advice =
    "write a condition as in 'Men -1 if infantry', 'Crew -1 if any' or 'lost if Men under 3'";

/// With a space before the sign of "Men-1", and on each side of an equals sign.
std::string spaced_change(std::string_view text) {
  std::string out = replaced(replaced(replaced(text, "−", "-"), "–", "-"), "×", " x");
  if (const std::size_t equals = out.find('='); equals != std::string::npos) return out.replace(equals, 1, " = ");
  for (std::size_t at = 1; at < out.size() && !starts_like_dice(out); ++at) {
    if (is_one_of(out[at], "+-*/") && starts_like_dice(trim(std::string_view(out).substr(at + 1)))) {
      const bool is_word =
          is_one_of(out[0], "+-") || is_among(lower(out.substr(0, out.find(' '))), {"lose", "loses", "gain", "gains"});
      return is_word ? out : out.insert(at + 1, " ").insert(at, " ");
    }
  }
  return out;
}

/// The "to" of "Speed to 0" ends a field, but not that of "Turns to reload -1".
bool ends_field(PhraseScanner& in) {
  if (in.take("to")) {
    const bool has_number = starts_like_dice(in.peek());
    --in.at;
    return has_number;
  }
  return in.at_break() || in.sees("=|+|-|*|/|x2|x3|becomes|halved|doubled|and|up|down|by|each|is|reduced|increased");
}

std::string take_field(PhraseScanner& in, bool is_damage = false) {
  in.skip("of|its|their|his|her|the");
  const std::size_t first = in.at;
  while (!ends_field(in) && !(is_damage && in.peek() == "damage")) ++in.at;
  std::string field = in.written_from(first);
  if (field.ends_with(':')) field.pop_back();
  constexpr std::size_t most_words = 3;
  if (field.empty() || in.at - first > most_words || starts_like_dice(field)) in.refuse("lost returns");
  if (is_built_in_field(field))
    in.refuse_because("a row changes a unit's own fields, and not its name, kind or side, or whether it is hidden");
  return field;
}

Formula take_amount(PhraseScanner& in) {
  auto amount = in.take_count();
  if (!amount) in.refuse("lost returns");
  return std::move(*amount);
}

/// "+2 VP" and "lose d3 men".
std::optional<Change> change_from_amount(std::string_view text, std::string_view written) {
  const bool has_sign = !text.empty() && is_one_of(text[0], "+-");
  PhraseScanner in(has_sign ? phrase("{} {}", text[0], text.substr(1)) : text, "change", change_examples, written);
  if (in.take("loses half|lose half")) {
    Change change{ChangeHow::halve, take_field(in)};
    if (!in.at_end()) in.refuse();
    return change;
  }
  // "2 Hull damage" is taken off the Hull, where "Damage +2" is a field of its own.
  const bool is_damage = starts_like_dice(text) && !has_sign && lower(text).ends_with(" damage");
  const bool is_less = in.take("-|loses|lose") || is_damage;
  if (!is_less && !in.take("+|gains|gain")) return std::nullopt;
  Formula amount = take_amount(in);
  // The "to" of "+5 to Men" is no part of the field, as that of "+1 to hit" is.
  if (!in.sees("to hit|to wound|to kill|to save")) in.take("to");
  Change change{is_less ? ChangeHow::subtract : ChangeHow::add, take_field(in, is_damage), std::move(amount)};
  in.skip("damage|each");
  if (!in.at_end()) in.refuse();
  return change;
}

Change one_change(std::string_view written) {
  const std::string text = spaced_change(trim(written));
  if (auto change = change_from_amount(text, written)) return std::move(*change);
  PhraseScanner in(text, "change", change_examples, written);
  in.take("it is|is");
  if (in.take("lost|destroyed|killed|dead|dies|eliminated|removed from play|remove from play|taken out of "
              "play|removed|remove|out of play|sunk|sinks") &&
      in.at_end())
    return {ChangeHow::lose};
  if (in.at = 0;
      in.take("returns to play|returns|returned|return|recovers|comes back|back in play|back") && in.at_end())
    return {ChangeHow::bring_back};
  in.at = 0;
  const bool is_halved = in.take("halve|half");
  const bool is_reduced = in.take("reduce|lower|decrease");
  const bool is_raised = in.take("increase|raise");
  in.take("set");
  Change change{ChangeHow::halve, take_field(in)};
  in.take("is");
  const bool sets = in.take("=|becomes|to|reduced to|increased to|down to|up to");
  if (!sets && (is_reduced || is_raised || is_among(in.peek(), {"up", "down", "reduced", "increased"}))) {
    change.how = is_reduced || in.take("down|reduced") ? ChangeHow::subtract : ChangeHow::add;
    in.skip("up|increased|by");
    change.amount = take_amount(in);
  } else if (sets) {
    const std::size_t first = in.at;
    while (!in.at_end()) ++in.at;
    change = {ChangeHow::set, change.field, std::nullopt, in.written_from(first)};
    if (change.value.empty() || contains(change.value, "=")) in.refuse();
    if (reads_as_dice(change.value)) change.amount = parse_count(change.value);
  } else if (is_among(in.peek(), {"+", "-", "*"})) {
    change.how = in.take("+") ? ChangeHow::add : (in.take("-") ? ChangeHow::subtract : ChangeHow::multiply);
    in.take("*");
    change.amount = take_amount(in);
  } else if (is_among(in.peek(), {"x2", "x3", "doubled"})) {
    change = {ChangeHow::multiply, change.field, fixed_count(in.peek() == "x3" ? 3 : 2)};
    ++in.at;
  } else if (!is_halved && !in.take("halved|/ 2")) {
    in.refuse("lost returns");
  }
  in.take("each");
  if (in.take("for|until|while|this turn"))
    in.refuse_because("a change is never undone. Say a passing penalty in the row's words, and its length under Lasts");
  if (!in.at_end()) in.refuse();
  return change;
}

/// Takes the "(min 1)" off "Move -2 (min 1)".
Range take_bounds(std::string& text) {
  Range bounds{Range::open_low, Range::open_high};
  const std::size_t at =
      std::min({text.find(" (m"), text.find(" (up to"), text.find(" min"), text.find(" max"), text.find(" to a m")});
  if (at == std::string::npos) return bounds;
  PhraseScanner in(replaced(text.substr(at), "%", ""), "change", change_examples);
  for (Range found = bounds;;) {
    in.skip(",|and|to a");
    const bool is_least = in.take("minimum|min.|min");
    const bool is_bound = is_least || in.take("maximum|max.|max|up to");
    in.take("of");
    const auto number = is_bound ? in.take_number() : std::nullopt;
    if (!number) return bounds;
    (is_least ? found.low : found.high) = *number;
    if (!in.at_end()) continue;
    if (found.low > found.high) in.refuse_because("its minimum is above its maximum");
    text.erase(at);
    return found;
  }
}

/// Takes the side off "enemy VP" or "VP to the enemy". "Side armour" is a unit's.
std::optional<Change::Whose> take_whose(std::string& words) {
  for (const std::string_view ending : {" to the enemy", " to enemy", " for the enemy", " for enemy"}) {
    if (lower(words).ends_with(ending)) return words.resize(words.size() - ending.size()), Change::Whose::enemy;
  }
  const std::size_t space = words.find(' ');
  const std::string first = space == std::string::npos ? "" : as_easily_typed(words.substr(0, space));
  const bool is_enemy = is_among(first, {"enemy", "enemy's", "opponent", "opponent's"});
  if (!is_enemy && !is_among(first, {"own", "our", "side's"})) return std::nullopt;
  words.erase(0, space + 1);
  return is_enemy ? Change::Whose::enemy : Change::Whose::own;
}

/// Takes the "if Men under 3", "if infantry" or "at 0" off a change, and gives it those.
void take_condition(std::string& text, std::string_view written, Change& change) {
  for (std::size_t at = text.find(' '); at != std::string::npos; at = text.find(' ', at + 1)) {
    const std::string words(trim(std::string_view(text).substr(at)));
    const std::string first = lower(words.substr(0, words.find(' ')));
    if (!is_among(first, {"if", "unless", "when", "once", "at"})) continue;
    PhraseScanner in(with_spaced_comparisons(words), "change", change_examples, written);
    in.take("if|when|once");
    auto test = first == "unless" ? std::nullopt : in.take_field_test();
    const Words nouns = nouns_in(words);
    if (test && in.at_end()) {
      change.if_field = std::move(test);
      change.if_words = words;
    } else if (first == "if" && nouns.size() == 2 && nouns[1] == "any") {
      change.if_field = {"", {1, Range::open_high}};
    } else if (first == "if" && nouns.size() == 2 && (at < text.find('=') || is_common_noun(nouns[1]))) {
      change.if_noun = nouns[1];
    } else if (first == "if" || first == "unless") {
      in.refuse_because(condition_advice);
    } else {
      continue;
    }
    text.erase(at);
    return;
  }
}

/// The last with the same owner. But "lost at 0" looks back past a gain, such as "Red VP +1", to what may run out.
Change* change_tested_by(const Change& change, std::span<Change> earlier) {
  const bool runs_out = change.field.empty() && change.if_field->field.empty() && change.if_field->numbers.high == 0;
  Change* found = nullptr;
  for (Change& each : earlier) {
    const bool is_passed =
        runs_out && each.how == ChangeHow::add && found != nullptr && found->how == ChangeHow::subtract;
    if (each.whose == change.whose && !is_passed) found = &each;
  }
  return found;
}

/// In "Men -d3; lost at 2", the test is of Men, which is on its way down. A unit that has no Men loses none.
void settle_test(Change& change, Change* previous, const PhraseScanner& in) {
  FieldTest& test = *change.if_field;
  if (test.field.empty()) test.field = change.field;
  if (test.field.empty() && previous != nullptr && !change.if_words.empty()) test.field = previous->field;
  if (test.field.empty()) in.refuse_because(condition_advice);
  const bool follows = previous != nullptr && same_name(previous->field, test.field);
  const bool falls = follows && (previous->how == ChangeHow::subtract || previous->how == ChangeHow::halve);
  if (falls) previous->needs_field = true;
  if (test.is_reached && !follows) in.refuse_because(phrase("write '{0} or more' or '{0} or less'", test.numbers.low));
  if (test.is_reached && falls) test.numbers = {Range::open_low, test.numbers.low};
}

/// A change, with any side, bounds, percentage and condition that it has.
Change qualified_change(std::string_view written, std::span<Change> earlier) {
  const PhraseScanner in(written, "change", change_examples);
  std::string text(written);
  const auto ends_with = [&](std::string_view ending) { return lower(text).ends_with(ending); };
  if (std::ranges::any_of(std::array{" each turn", " per turn", " every turn", " a turn"}, ends_with))
    in.refuse_because("a change is made once. For one that goes on, write it in a column headed 'Each turn'");
  const bool sets = contains(text.substr(0, lower(text).find(" if ")), "=") || contains(lower(text), "becomes");
  Change change;
  if (!sets) change.bounds = take_bounds(text);
  take_condition(text, written, change);
  if (!sets && change.bounds == Change().bounds) change.bounds = take_bounds(text);
  const std::size_t percent = sets ? std::string::npos : text.find('%');
  if (percent != std::string::npos) text.erase(percent, 1);
  change.is_percent = percent != std::string::npos;
  const bool is_for_each = ends_with(" each");
  const auto whose = take_whose(text);
  Change bare = one_change(text);
  change.whose = whose.value_or(take_whose(bare.field).value_or(Change::Whose::victims));
  std::tie(change.how, change.field, change.amount, change.value) =
      std::tie(bare.how, bare.field, bare.amount, bare.value);
  if (change.is_percent && change.how != ChangeHow::add && change.how != ChangeHow::subtract)
    in.refuse_because("a percentage is added or taken off, as in 'Men -20%'");
  if (change.if_field) settle_test(change, change_tested_by(change, earlier), in);
  const bool tests_victims =
      !change.if_noun.empty() || (change.if_field && !same_name(change.if_field->field, change.field));
  if (change.whose != Change::Whose::victims && (tests_victims || is_for_each || change.field.empty()))
    in.refuse_because(
        "a side's field changes once, whatever becomes of the units. To score for each of them, use a table under "
        "Then");
  return change;
}

/// "Men -1; lost at 0" for "Men -1 (lost at 0)", and likewise for "(if infantry)".
std::string without_remarks(std::string text) {
  for (const auto& [opening, plain] : {std::pair(" (lost ", "; lost "), std::pair(" (if ", " if ")}) {
    const std::size_t at = text.find(opening);
    if (const std::size_t end = text.find(')', at); end != std::string::npos)
      text.erase(end, 1).replace(at, std::string_view(opening).size(), plain);
  }
  return replaced(replaced(replaced(text, ", min", " min"), ", max", " max"), ", to a m", " to a m");
}

}  // namespace

std::vector<Change> parse_changes(std::string_view text) {
  keep_within(limits::phrase_length, text.size());
  std::vector<Change> changes;
  const std::string joined = without_remarks(std::string(text));
  const std::string parts = contains(text, "=") ? joined : replaced(joined, " and ", ";");
  for (const std::string_view item : items_of_phrase(parts, ";,\n")) changes.push_back(qualified_change(item, changes));
  return changes;
}

}  // namespace murphy
