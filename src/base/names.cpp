#include "murphy/base/names.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(old.begin(), old.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    std::swap(older, old);
    std::swap(old, row);
  }
  return old.back();
}

}  // namespace

std::string name_key(std::string_view name) {
  // One capital sigma has two small forms.
  std::string key = is_all_ascii(name) ? std::string(name) : replaced(lower(composed(name)), "ς", "σ");
  for (char& c : key) c = key_character(c);
  return key;
}

bool have_same_key(std::string_view a, std::string_view b) {
  if (a == b) return true;
  auto alike = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  while (alike < a.size() && alike < b.size() && key_character(a[alike]) == key_character(b[alike])) ++alike;
  // Nothing that follows can make two different ASCII characters the same.
  const auto is_plain = [&](std::string_view name) { return alike == name.size() || is_ascii(name[alike]); };
  if (is_plain(a) && is_plain(b)) return alike == a.size() && alike == b.size();
  return name_key(a) == name_key(b);
}

std::string slug(std::string_view title) {
  std::string out;
  for (const char c : lower(title)) {
    if (is_alphanumeric(c) || !is_ascii(c)) {
      out += c;
    } else if (c != '\'' && !out.empty() && out.back() != '-') {
      out += '-';
    }
  }
  if (out.ends_with('-')) out.pop_back();
  return out;
}

std::string key_as_typed(std::string_view name) {
  const std::string key = name_key(as_easily_typed(trim(name)));
  return key.starts_with("the-") ? key.substr(4) : key;
}

std::optional<std::string> name_typed(std::string_view word, std::span<const std::string> known) {
  const auto same = std::ranges::find_if(known, [&](const std::string& name) { return same_name(name, trim(word)); });
  if (same != known.end()) return *same;
  const std::string key = key_as_typed(word);
  std::optional<std::string> found;
  for (const std::string& name : key.empty() ? known.first(0) : known) {
    if (key_as_typed(name) != key) continue;
    if (found && *found != name) return std::nullopt;
    found = name;
  }
  return found;
}

std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> known) {
  // Bounds on the search keep a file with thousands of bad names quick to refuse.
  constexpr std::size_t longest_name = 64;
  constexpr std::size_t most_names = 2'000;
  if (word.size() > longest_name) return std::nullopt;
  const std::string key = name_key(word);
  std::optional<std::string> best;
  std::size_t best_distance = std::min<std::size_t>((key.size() + 1) / 3, 3) + 1;
  for (const auto& name : known.first(std::min(known.size(), most_names))) {
    if (name.size() > longest_name) continue;
    const std::string other = name_key(name);
    const std::size_t distance = key.size() >= 3 && other.starts_with(key) ? 1 : edit_distance(key, other);
    if (distance < best_distance) {
      best_distance = distance;
      best = name;
    }
  }
  return best;
}

std::string unknown_name(std::string_view kind, std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 40;
  const std::string start = phrase("unknown {} '{}'", kind, shortened(word));
  if (const auto near = nearest_name(word, known)) return phrase("{}; did you mean '{}'?", start, *near);
  if (known.empty()) return start + "; there are none";
  Words choices;
  for (const auto& name : known.first(std::min(known.size(), most_listed))) choices.push_back(shortened(name));
  if (known.size() > most_listed) choices.push_back(phrase("{} more", known.size() - most_listed));
  return phrase("{}; choose from {}", start, listed(choices, "or"));
}

}  // namespace murphy
