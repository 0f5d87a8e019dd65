#include "foreign_dice.hpp"

#include <algorithm>

#include "murphy/expr/parse.hpp"

namespace murphy {
namespace {

/// A term of dice in pieces: 4d6x>=5kh3 has the modifiers "x" for ">=5" and "kh" for "3".
struct Term {
  struct Modifier {
    std::string name;
    std::string faces;
  };

  std::string count;
  std::string sides;
  std::vector<Modifier> modifiers;
};

std::string take_while(std::string_view& text, std::string_view set) {
  const std::string_view run = text.substr(0, text.find_first_not_of(set));
  text.remove_prefix(run.size());
  return std::string(run);
}

constexpr std::string_view numerals = "0123456789";

std::optional<Term> take_term(std::string_view& text) {
  std::string_view rest = text;
  Term term{take_while(rest, numerals)};
  if (rest.size() < 2 || rest[0] != 'd' || !(is_digit(rest[1]) || is_one_of(rest[1], "f%["))) return std::nullopt;
  rest.remove_prefix(1);
  term.sides = take_while(rest, numerals);
  if (term.sides.empty()) {
    term.sides = rest.substr(0, rest[0] == '[' ? rest.find(']') + 1 : 1);
    rest.remove_prefix(term.sides.size());
  }
  while (!rest.empty() && (is_letter(rest[0]) || is_one_of(rest[0], "!%"))) {
    // In "kh" the h belongs to the k, but "xkh" is two.
    constexpr std::array<std::string_view, 14> longer = {"!!i", "min", "max", "!!", "!i", "kh", "kl",
                                                         "dh",  "dl",  "rr",  "ro", "ri", "xo", "cs"};
    const auto name = std::ranges::find_if(longer, [&](auto each) { return rest.starts_with(each); });
    Term::Modifier modifier{std::string(name != longer.end() ? *name : rest.substr(0, 1))};
    rest.remove_prefix(modifier.name.size());
    modifier.faces = take_while(rest, "<=>");
    modifier.faces += take_while(rest, numerals);
    term.modifiers.push_back(std::move(modifier));
  }
  text = rest;
  return term;
}

std::optional<std::string> translated(std::string_view formula, std::optional<std::string> (*translate)(const Term&)) {
  const std::string plain = lower(trim(formula));
  std::string out;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto term = !out.empty() && is_letter(out.back()) && out.back() != 'x' ? std::nullopt : take_term(rest);
    const auto own = term ? translate(*term) : std::string(rest.substr(0, 1));
    if (!own) return std::nullopt;
    out += *own;
    if (!term) rest.remove_prefix(1);
  }
  if (!reads_as_dice(out) || !parse_dice(out).expr.gives_number()) return std::nullopt;
  return out == plain ? std::string(trim(formula)) : out;
}

/// Where that many sides are meant, and not a d6 for each digit.
std::string with_all_sides(const Term& term) {
  return is_among(term.sides, {"66", "666"}) ? "(" + term.sides + ")" : term.sides;
}

std::optional<std::string> foundry_term(const Term& term) {
  if (term.sides.starts_with('[')) return std::nullopt;
  std::string out = term.count + "d" + with_all_sides(term);
  bool has_kept = false;
  for (const auto& [name, faces] : term.modifiers) {
    if (is_among(name, {"k", "kh", "kl", "d", "dl", "dh"})) {
      out += (name == "k" ? "kh" : (name == "d" ? "dl" : name)) + faces;
      has_kept = true;
    } else if (name == "cs" && !faces.empty() && &name == &term.modifiers.back().name) {
      return phrase("({} {}{})", out, is_digit(faces[0]) ? "=" : "", faces);
    } else if (has_kept || !is_among(name, {"x", "r", "rr"}) || contains(out, "!")) {
      return std::nullopt;  // Foundry goes from left to right, and Murphy rerolls, then explodes, then keeps
    } else {
      out += name == "x" ? "!" + faces : (name == "r" ? "ro" : "rr") + (faces.empty() ? "1" : faces);
    }
  }
  return out;
}

/// The plugin's d[3,5] shows every number from 3 to 5.
std::string faces_between(const std::string& sides) {
  constexpr std::int64_t most_faces = 200;
  const auto ends = split(std::string_view(sides).substr(1, sides.size() - 2), ',');
  const auto low = ends.size() == 2 ? parse_number(trim(ends[0])) : std::nullopt;
  const auto high = low ? parse_number(trim(ends[1])) : std::nullopt;
  if (!high) return sides;
  Words faces;
  for (std::int64_t face = *low; face < *high && std::ssize(faces) < most_faces; ++face)
    faces.push_back(std::to_string(face));
  faces.push_back(std::to_string(*high));
  return *low <= *high && std::ssize(faces) <= most_faces ? "[" + join(faces, ",") + "]" : "[]";
}

std::optional<std::string> dice_roller_term(const Term& term) {
  std::string out = term.count + "d" + (term.sides.starts_with('[') ? faces_between(term.sides) : term.sides);
  for (const auto& [name, faces] : term.modifiers) {
    // After ! or r a bare number is how many times at most, and with nothing there it is once.
    const bool is_limited = faces.empty() || is_digit(faces[0]);
    if (is_among(name, {"!", "!!"}) || (name == "r" && is_limited && !is_among(faces, {"", "1"}))) return std::nullopt;
    if (name == "r" || name == "ri") {
      out += (name == "r" ? "ro" : "rr") + (is_limited ? "1" : faces);
    } else if (name == "!i" || name == "!!i") {
      out += name.substr(0, name.size() - 1) + faces;
    } else if (name != "%" || !is_among(term.sides, {"66", "666"})) {
      out += (name == "k" ? "kh" : (name == "d" ? "dl" : name)) + faces;
    }
  }
  return out;
}

/// Without Foundry's remarks in square brackets, as in 1d6[fire].
std::string without_flavour(std::string_view formula) {
  std::string out;
  for (auto open = formula.find('['); open != std::string_view::npos && contains(formula.substr(open), "]");
       open = formula.find('[')) {
    out += formula.substr(0, open);
    formula.remove_prefix(formula.find(']', open) + 1);
  }
  return out.append(formula);
}

}  // namespace

std::optional<std::string> from_foundry(std::string_view formula) {
  if (limits::expression_length.exceeded_by(formula.size())) return std::nullopt;
  std::string plain = without_flavour(formula);
  // Foundry keeps the fraction of a division that nothing rounds.
  const bool is_rounded = contains(plain, "floor(") || contains(plain, "ceil(") || contains(plain, "round(");
  if (contains(plain, "/") && !is_rounded) return std::nullopt;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (is_one_of(plain[at], "<=>") && at > 0 && !is_letter(plain[at - 1]) && !is_one_of(plain[at - 1], "<>"))
      return std::nullopt;
  }
  return translated(plain, foundry_term);
}

std::optional<std::string> from_dice_roller(std::string_view formula) {
  return limits::expression_length.exceeded_by(formula.size()) ? std::nullopt : translated(formula, dice_roller_term);
}

std::string cannot_roll(std::string_view formula) {
  return phrase("Murphy has no dice that mean the same as '{}'{}", shortened(formula),
                contains(formula, "!") ? ": there ! explodes a limited number of times, and !i without limit" : "");
}

}  // namespace murphy
