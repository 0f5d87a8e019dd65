#include "murphy/chance/pool.hpp"

#include <algorithm>
#include <numeric>

#include "murphy/base/error.hpp"
#include "murphy/base/names.hpp"

namespace murphy {

std::vector<std::int64_t> Die::results() const {
  if (!faces.empty()) return faces;
  std::vector<std::int64_t> all = {0};
  for (int digit = 0; digit < digits; ++digit) {
    std::vector<std::int64_t> longer;
    for (const std::int64_t start : all) {
      for (std::int64_t face = 1; face <= sides; ++face) longer.push_back((start * 10) + face);
    }
    all = std::move(longer);
  }
  return all;
}

Ranges Die::result_ranges() const {
  if (faces.empty() && digits == 1) return {{1, sides}};
  Ranges ranges;
  for (const std::int64_t result : results()) ranges.push_back({result, result});
  return merged(std::move(ranges));
}

std::string Die::notation() const {
  if (!name.empty()) return "d" + name;
  if (sides == 66 || sides == 666) return phrase("d({})", sides);
  std::string text(1, 'd');
  append_number(text, sides);
  return text;
}

std::optional<std::int64_t> Die::face_called(std::string_view symbol) const {
  const auto found = std::ranges::find_if(symbols, [&](const auto& each) { return same_name(each, symbol); });
  return found != symbols.end() ? std::optional(found - symbols.begin() + 1) : std::nullopt;
}

std::int64_t Keep::kept_of(std::int64_t dice) const {
  return drops ? std::max<std::int64_t>(dice - count, 0) : std::min(dice, count);
}

std::string Pool::notation() const {
  if (members) {
    Words each;
    for (const Pool& member : *members) each.push_back(member.notation().substr(member.count == 1 ? 1 : 0));
    return phrase("({}){}", join(each, ","), modifiers);
  }
  std::string text;
  append_number(text, count);
  text += die.notation();
  if (!modifiers.empty()) text += modifiers;
  return text;
}

std::string Pool::as_comparison() const {
  return phrase("({}{}{}){}", count, die.notation(), modifiers.substr(0, count_at), modifiers.substr(count_at));
}

std::vector<bool> Pool::kept_among(std::span<const std::int64_t> results) const {
  std::vector<bool> kept(results.size(), true);
  if (!keep) return kept;
  std::vector<std::size_t> best_first(results.size());
  std::iota(best_first.begin(), best_first.end(), std::size_t{0});
  std::ranges::sort(best_first, [&](std::size_t a, std::size_t b) {
    return results[a] == results[b] ? a < b : (results[a] > results[b]) == keep->keeps_highest();
  });
  for (const std::size_t die_number :
       std::span(best_first).subspan(static_cast<std::size_t>(keep->kept_of(std::ssize(results)))))
    kept[die_number] = false;
  return kept;
}

Ranges Pool::settled_results() const {
  return reroll && !reroll_once ? difference(die.result_ranges(), {*reroll}) : die.result_ranges();
}

std::int64_t Pool::score(std::int64_t result) const {
  if (!tally) return die.symbols.empty() ? result : 0;
  const std::int64_t hit = doubles && doubles->holds(result) ? 2 : 1;
  return (tally->holds(result) ? hit : 0) - (cancels && cancels->holds(result) ? 1 : 0);
}

void Pool::check(bool counts_too) const {
  if (is_plain()) return;
  const Ranges settled = settled_results();
  if (settled.empty()) throw UnplacedError("this die could never stop: every face is rerolled");
  if (explode && difference(settled, {*explode}).empty()) {
    throw UnplacedError("this die could never stop: every face explodes");
  }
  if (compounds || !counts_too) return;
  if (tally && intersection({*tally}, die.result_ranges()).empty()) {
    throw UnplacedError(
        phrase("this counts the dice that match, and no face of a {} can. To compare the total, write {}",
               die.notation(), as_comparison()));
  }
  if (cancels && intersection({*cancels}, die.result_ranges()).empty())
    throw UnplacedError(phrase("no face of a {} matches what follows the f", die.notation()));
  if (doubles && tally && intersection(intersection({*doubles}, {*tally}), die.result_ranges()).empty()) {
    throw UnplacedError("the face after t counts twice, so it must be one that is counted at all");
  }
}

std::int64_t Die::stacked(std::span<const std::int64_t> shown) const {
  if (shown.empty()) return 0;
  return std::ranges::max(shown) +
         std::max<std::int64_t>(std::ranges::count(shown, result_ranges().back().high) - 1, 0);
}

}  // namespace murphy
