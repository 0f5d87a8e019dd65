#include "secrecy.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "murphy/base/text.hpp"
#include "tokens.hpp"

namespace murphy {
namespace {

std::size_t sure_mark_length(Tokens tokens) {
  return phrase_length(
      tokens, {"eyes only", "not for player", "not for the player", "do not read", "don t read", "dont read",
               "do not show", "don t show", "do not reveal", "players keep out", "not public", "do not tell player",
               "do not tell the player", "don t tell player", "don t tell the player"});
}

std::size_t leading_mark_length(Tokens tokens) {
  return phrase_length(tokens, {"secret", "top secret", "gm", "dm", "gamemaster", "gamesmaster", "game master",
                                "games master", "dungeon master"});
}

std::size_t mark_length(Tokens tokens) {
  // These are too often something else, such as a reference, to be marks on their own.
  const bool is_qualified = (phrase_length(tokens, {"ref", "judge", "keeper"}) > 0 &&
                             phrase_length(tokens.subspan(1), {"only", "note", "info", "eyes"}) > 0) ||
                            (phrase_length(tokens, {"me only", "control only"}) > 0 && starts_part(tokens, 2));
  return std::max({sure_mark_length(tokens), leading_mark_length(tokens), std::size_t{is_qualified ? 1U : 0U},
                   phrase_length(tokens, {"hidden", "private", "confidential", "classified", "spoiler", "referee",
                                          "umpire", "white cell", padlock})});
}

/// A word that goes with a mark and says nothing of its own, as in "for the referee's use only".
bool goes_with_mark(Tokens tokens) {
  return std::ranges::all_of(tokens[0].word, is_digit) ||
         phrase_length(tokens, {"only",  "eyes",   "for",    "the",         "use",     "strictly", "keep",    "kept",
                                "out",   "note",   "info",   "information", "section", "table",    "unit",    "stuff",
                                "alert", "ahead",  "from",   "to",          "player",  "until",    "turn",    "at",
                                "start", "aloud",  "this",   "below",       "and",     "revealed", "spotted", "warning",
                                "very",  "highly", "behind", "screen"}) > 0;
}

/// A word for some of an army, which does not say whose.
bool names_forces(Tokens tokens) {
  return phrase_length(tokens, {"reserve", "unit", "force", "troop", "reinforcement", "deployment", "setup"}) > 0;
}

bool has_digit(Tokens tokens, std::size_t at) {
  return at < tokens.size() && std::ranges::any_of(tokens[at].word, is_digit);
}

std::size_t end_of_part(Tokens tokens, std::size_t at) {
  while (!starts_part(tokens, at)) ++at;
  return at;
}

/// A run of marks, with the words that go with them.
struct Mark {
  std::size_t first = 0;  ///< these three are places among the tokens
  std::size_t core = 0;   ///< the first word that is itself a mark
  std::size_t end = 0;
  Label weakest = Label::column;  ///< the first kind of label in which it counts
  bool is_apart = false;
};

/// "Tiger hidden", but not "not hidden".
bool trails(Tokens tokens, std::size_t at) {
  return at > 0 && at + 1 == tokens.size() && is_among(tokens[at].word, {"hidden", "secret"}) &&
         !is_among(tokens[at - 1].word, {"not", "no", "never", "longer", "if", "when", "a", "the"});
}

/// "Secret orders", and the same after a number or dice. Of other marks only the possessive leads: "Umpire's chart".
/// "Hidden" must be said of forces or of one name: "Hidden German reserves", "Germany hidden".
bool marks_title(Tokens tokens, std::size_t at) {
  const std::string& word = tokens[at].word;
  // "DM +1" is a modifier to the dice.
  if (word == "dm" && has_digit(tokens, at + 1)) return false;
  const bool is_first = starts_part(tokens, at) || has_digit(tokens, at - 1) ||
                        (starts_part(tokens, at - 1) && tokens[at - 1].word == "the" && word.ends_with("'s"));
  if (word == "hidden") {
    if (at <= 2 && trails(tokens, at)) return !is_among(tokens[at - 1].word, {"is", "are"});
    return is_first && tokens.size() <= at + 3 && names_forces(tokens.last(1));
  }
  return is_first && (leading_mark_length(tokens.subspan(at)) > 0 ||
                      is_among(word, {"referee's", "referees", "umpire's", "umpires"}));
}

bool says_where(Tokens tokens, std::size_t at) {
  return at < tokens.size() &&
         is_among(tokens[at].word, {"in", "on", "at", "by", "near", "under", "behind", "until", "from"});
}

std::vector<Mark> marks_among(Tokens tokens) {
  std::vector<Mark> marks;
  for (std::size_t first = 0, end = 0; first < tokens.size(); first = end = std::max(end, first + 1)) {
    Label weakest = Label::column;
    std::optional<std::size_t> core;
    std::optional<std::size_t> apart;  // where it is set off from the words before
    while (end < tokens.size() && (end == first || !starts_part(tokens, end))) {
      const Tokens rest = tokens.subspan(end);
      const std::size_t length = mark_length(rest);
      if (length == 0 && !goes_with_mark(rest)) break;
      // The hyphen of "T-34" sets nothing off.
      const bool is_joined =
          rest[0].divide == Divide::space || (rest[0].divide == Divide::hyphen && has_digit(rest, 0));
      if (!apart && !core && !is_joined) apart = end;
      if (length > 0 && marks_title(tokens, end)) weakest = std::min(weakest, Label::title);
      if (rest[0].word == "only" || sure_mark_length(rest) > 0) weakest = Label::sentence;
      if (!core && length > 0) core = end;
      end += std::max<std::size_t>(length, 1);
    }
    if (!core) continue;
    // "(hidden in the barn)" is all one mark, and so is "(secret reserve)".
    if (tokens[first].divide == Divide::bracket &&
        (says_where(tokens, end - 1) || says_where(tokens, end) ||
         (names_forces(tokens.subspan(end)) && starts_part(tokens, end + 1))))
      end = end_of_part(tokens, end);
    const bool is_apart = apart && starts_part(tokens, end);
    if (is_apart) {
      // In "Kris, private" it is a rank.
      const bool is_rank =
          end == first + 1 && tokens[first].word == "private" && tokens[first].divide != Divide::bracket;
      weakest = std::min(weakest, is_rank ? Label::title : Label::name);
    }
    marks.push_back({apart.value_or(first), *core, end, weakest, is_apart});
  }
  return marks;
}

/// "Restricted", "Ref" or "Germany only". Over figures they are a terrain, a page and a condition.
bool has_doubtful_mark(std::string_view text, Tokens tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!starts_part(tokens, at + 1)) continue;
    if (starts_part(tokens, at)) {
      if (phrase_length(tokens.subspan(at), {"restricted", "ref", "keeper"}) > 0) return true;
    } else if (tokens[at].word == "only" && !has_digit(tokens, at - 1)) {
      const char initial = text[tokens[at - 1].from];
      const bool may_be_name = ascii_upper(initial) == initial || end_of_part(tokens, 1) == tokens.size();
      if (may_be_name &&
          phrase_length(tokens.subspan(at - 1), {"night", "day", "summer", "winter", "turn", "use", "vehicle", "tank",
                                                 "infantry", "cavalry", "artillery"}) == 0)
        return true;
    }
  }
  return false;
}

/// Every row of a file is asked this, and nearly all lack the letters that a mark needs. Keep it in step with the
/// marks.
bool may_have_mark(std::string_view text) {
  const std::string words = lower(text);
  return std::ranges::any_of(
      std::array{"only",   "not ",    "t read",       "t show",     "t reveal", "t tell", "keep",   "secret",
                 "hidden", "private", "confidential", "classified", "spoiler",  "ref",    "umpire", "judge",
                 "gm",     "dm",      ".m",           "master",     "cell",     "🔒",     "🔐"},
      [&](const char* word) { return contains(words, word); });
}

/// True if a mark in a result is said to the referee, and is no part of what happens.
bool is_aside(std::string_view result, Tokens tokens, const Mark& mark) {
  const std::string& word = tokens[mark.core].word;
  const std::string_view before = result.substr(0, tokens[mark.first].from);
  std::string_view after = result.substr(tokens[mark.end - 1].to);
  after.remove_prefix(std::min(after.find_first_not_of("*_ "), after.size()));
  const std::size_t link = before.rfind("[[");
  if ((link != std::string_view::npos && !contains(before.substr(link), "]]")) || after.starts_with("](")) return false;
  if (is_among(word, {"🔒", "🔐"}) && !before.empty() && !trim(after).empty()) return true;
  if (before.ends_with("[!") || (mark.is_apart && mark.weakest == Label::sentence)) return true;
  const bool is_modifier = is_among(word, {"dm", "hidden"}) && after.starts_with(':') && has_digit(tokens, mark.end);
  if (is_modifier || (word == "dm" && has_digit(tokens, mark.core + 1))) return false;
  if (mark.is_apart && tokens[mark.first].divide == Divide::bracket) return true;
  // "Hidden: cannot be shot at" is a state, and "Private: Jones" is a rank.
  if (is_among(word, {"hidden", "private"}) && phrase_length(tokens.subspan(mark.core + 1), {"note", "info"}) == 0)
    return false;
  if (after.starts_with(':')) return mark.is_apart || word == "gm";
  // "Mines - secret", but not "Door, secret".
  return mark.is_apart && trails(tokens, mark.core) && tokens[mark.core].divide == Divide::punctuation &&
         !trim(before).ends_with(',');
}

/// A unit can be hidden in more words than a table can.
std::vector<Token> unit_tokens(std::string_view text) {
  std::vector<Token> tokens = tokens_of(text);
  for (Token& token : tokens) {
    if (token.word == "concealed" || text.substr(token.from, token.to - token.from) == "HIP") token.word = "hidden";
  }
  return tokens;
}

/// Those that stand apart, and also "Tiger hidden" and "hidden in the woods".
std::vector<Mark> unit_marks(Tokens tokens) {
  std::vector<Mark> marks;
  for (Mark mark : marks_among(tokens)) {
    const bool is_placed =
        tokens[mark.core].word == "hidden" && starts_part(tokens, mark.first) && says_where(tokens, mark.core + 1);
    if (is_placed) mark.end = end_of_part(tokens, mark.end);
    const bool is_last = trails(tokens, mark.core);
    // The number in "Loki 2 hidden" is part of the name.
    if (is_last && has_digit(tokens, mark.core - 1)) mark.first = mark.core;
    if (is_placed || is_last || mark.weakest <= Label::name) marks.push_back(mark);
  }
  return marks;
}

std::string with_marks_cut(std::span<const Mark> marks, std::string_view words, Tokens tokens) {
  std::string text(words);
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
    const std::size_t from = tokens[mark->first].from;
    if (from < text.size()) cut_out(text, from, std::min(tokens[mark->end - 1].to, text.size()));
  }
  return std::string(trim(text));
}

std::size_t public_at(std::string_view words) {
  constexpr std::string_view mark = "(public)";
  const auto found = std::ranges::search(words, mark, {}, ascii_lower);
  return found.empty() ? std::string_view::npos : static_cast<std::size_t>(found.begin() - words.begin());
}

}  // namespace

Secrecy secrecy_of(std::string_view words, Label label) {
  if (public_at(words) != std::string_view::npos) return Secrecy::open;
  const std::vector<Token> tokens = tokens_of(words);
  const auto counts = [&](const Mark& mark) { return mark.weakest <= label; };
  const bool is_secret = std::ranges::any_of(marks_among(tokens), counts) ||
                         (label == Label::column_of_words && has_doubtful_mark(words, tokens));
  return is_secret ? Secrecy::secret : Secrecy::unmarked;
}

std::string without_public(std::string_view words) {
  const std::size_t at = public_at(words);
  if (at == std::string_view::npos) return std::string(words);
  return std::string(trim(std::string(trim(words.substr(0, at))).append(words.substr(words.find(')', at) + 1))));
}

std::string without_marks(std::string_view words) {
  if (secrecy_of(words, Label::name) != Secrecy::secret) return without_public(words);
  const std::vector<Token> tokens = tokens_of(words);
  std::vector<Mark> marks = marks_among(tokens);
  std::erase_if(marks, [](const Mark& mark) { return mark.weakest > Label::name; });
  return with_marks_cut(marks, words, tokens);
}

std::string subject_of(std::string_view title) {
  std::string subject = without_marks(title);
  if (!is_marked(title, Label::title)) return subject;
  const std::vector<Token> tokens = tokens_of(subject);
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(std::max<std::size_t>(mark_length(rest), 1))) {
    if (mark_length(rest) == 0 && !names_forces(rest)) return subject;
  }
  return "";
}

UnitWords unit_words(std::string_view text) {
  if (public_at(text) != std::string_view::npos) return {without_public(text)};
  const std::vector<Token> tokens = unit_tokens(text);
  const std::vector<Mark> marks = unit_marks(tokens);
  UnitWords read{with_marks_cut(marks, text, tokens), !marks.empty()};
  for (const Token& token : tokens) {
    // "Tiger (secret weapon)" keeps its words, which may be its kind.
    if (token.divide == Divide::bracket && is_among(token.word, {"hidden", "secret"})) read.is_hidden = true;
  }
  if (!read.is_hidden && tokens.size() > 1 && tokens[0].word == "hidden" && tokens[1].divide == Divide::space)
    read.after_hidden = trim(text.substr(tokens[0].to));
  return read;
}

bool says_unit_is_hidden(std::string_view field) {
  if (public_at(field) != std::string_view::npos) return false;
  const std::vector<Token> tokens = unit_tokens(field);
  return std::ranges::any_of(unit_marks(tokens), [&](const Mark& mark) {
    const std::string& word = tokens[mark.core].word;
    if (word == "hidden") return !field.substr(tokens[mark.end - 1].to).starts_with(':');
    // "Umpire" may be who moves it.
    const bool is_whole = mark.first == 0 && mark.end == tokens.size();
    return is_whole && (mark.weakest == Label::sentence || is_among(word, {"secret", padlock}));
  });
}

bool is_banner(std::string_view line) {
  constexpr std::size_t longest = 100;
  if (line.size() > longest) return false;
  const bool is_heading = line.starts_with('#') || line.substr(0, line.find_last_not_of("*_ ") + 1).ends_with(':');
  if (is_heading) return is_marked(line, Label::title);
  return may_have_mark(line) && is_marked(line, Label::sentence) && without_marks(line).empty();
}

bool is_footer(std::string_view line) {
  return is_banner(line) && !line.starts_with('#') && !contains(line, ":");
}

std::optional<std::size_t> secret_start(std::string_view result) {
  if (!may_have_mark(result) || public_at(result) != std::string_view::npos) return std::nullopt;
  const std::vector<Token> tokens = tokens_of(result);
  for (const Mark& mark : marks_among(tokens)) {
    if (!is_aside(result, tokens, mark)) continue;
    const std::string_view before = result.substr(0, tokens[mark.first].from);
    const std::string_view after = result.substr(tokens[mark.end - 1].to);
    const std::size_t start = before.find_last_not_of("([!>*_-:,; ") + 1;
    // A mark with no words of its own speaks of those before it, unless it starts a sentence.
    const bool is_closed = (after.starts_with(')') || after.starts_with(']')) && !before.ends_with("[!") &&
                           !after.substr(1).starts_with(':') && !before.substr(0, start).ends_with('.');
    return is_closed || std::ranges::none_of(after, is_alphanumeric) ? 0 : start;
  }
  return std::nullopt;
}

}  // namespace murphy
