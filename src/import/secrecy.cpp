#include "secrecy.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// What stands before a word. A hyphen sets off "Reserves-hidden", but it also joins "hidden-valley".
enum class Divide : std::uint8_t { space, hyphen, punctuation, bracket };

struct Token {
  std::string word;  ///< in lower case, with a plain apostrophe
  std::size_t from = 0;
  std::size_t to = 0;
  Divide divide = Divide::space;
};
using Tokens = std::span<const Token>;

/// Symbols and emoji start with these bytes. Any other character beyond ASCII is taken for a letter.
bool is_symbol(std::string_view character) {
  return is_ascii(character[0]) ? !is_alphanumeric(character[0]) : is_one_of(character[0], "\xC2\xE2\xEF\xF0");
}

Divide divide_at(std::string_view character) {
  if (is_among(character, {"(", "["})) return Divide::bracket;
  if (is_among(character, {"-", "_", "‐", "‑"})) return Divide::hyphen;
  const bool is_quiet = is_among(character, {" ", "*", "~", "=", "`", "\\", "\"", "'", "‘", "’", "“", "”", "\u00A0"});
  return is_quiet ? Divide::space : Divide::punctuation;
}

/// "GMNotes", "isHidden" and "Secret2" are two words each, and "GMs" is one.
bool starts_new_word(std::string_view text, std::size_t at) {
  const auto is_capital = [&](std::size_t i) { return i < text.size() && ascii_lower(text[i]) != text[i]; };
  const auto is_small = [&](std::size_t i) { return i < text.size() && ascii_upper(text[i]) != text[i]; };
  if (is_digit(text[at])) return at > 1 && is_letter(text[at - 1]) && is_letter(text[at - 2]);
  if (is_among(text.substr(at, 4), {"note", "NOTE", "only", "ONLY"})) return true;
  return is_capital(at) && (is_small(at - 1) || (is_small(at + 1) && is_small(at + 2)));
}

std::vector<Token> tokens_of(std::string_view text) {
  constexpr std::size_t longest = 2'000;
  text = text.substr(0, longest);
  std::vector<Token> tokens;
  Divide divide = Divide::punctuation;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    while (end < text.size() && !starts_character(text[end])) ++end;
    const std::string_view character = text.substr(at, end - at);
    const bool in_word = !tokens.empty() && tokens.back().to == at;
    const bool in_initials = in_word && character == "." && is_among(tokens.back().word, {"g", "d", "gm", "dm"}) &&
                             (tokens.back().word.size() == 1 || text[at - 2] == '.');
    const bool is_sign = !in_word && is_one_of(character[0], "+-") && end < text.size() && is_digit(text[end]);
    if (in_initials || (in_word && is_among(character, {"'", "’", "‘"}) && lower(text.substr(end, 1)) == "s")) {
      if (!in_initials) tokens.back().word += '\'';
      tokens.back().to = end;
    } else if (is_symbol(character) && !is_sign) {
      const bool is_dash = character == "-" && !in_word;
      divide = std::max(divide, is_dash ? Divide::punctuation : divide_at(character));
    } else {
      if (!in_word || starts_new_word(text, at)) tokens.push_back({"", at, end, std::exchange(divide, Divide::space)});
      for (const char byte : character) tokens.back().word += ascii_lower(byte);
      tokens.back().to = end;
    }
  }
  return tokens;
}

/// True of the word itself, its plural and its possessive.
bool is_form_of(std::string_view word, std::string_view stem) {
  return word.starts_with(stem) && is_among(word.substr(stem.size()), {"", "s", "'s"});
}

/// How many tokens from the start spell one of these phrases.
std::size_t phrase_length(Tokens tokens, std::initializer_list<std::string_view> phrases) {
  for (std::string_view phrase : phrases) {
    for (std::size_t length = 0; length < tokens.size() && tokens[length].word[0] == phrase[0];) {
      const std::size_t end = phrase.find(' ');
      if (!is_form_of(tokens[length++].word, phrase.substr(0, end))) break;
      if (end == std::string_view::npos) return length;
      phrase.remove_prefix(end + 1);
    }
  }
  return 0;
}

std::size_t sure_mark_length(Tokens tokens) {
  return phrase_length(tokens, {"eyes only", "not for player", "not for the player", "do not read", "don t read",
                                "dont read", "do not show", "don t show", "do not reveal", "players keep out"});
}

std::size_t leading_mark_length(Tokens tokens) {
  return phrase_length(tokens, {"secret", "top secret", "gm", "dm", "gamemaster", "gamesmaster", "game master",
                                "games master", "dungeon master"});
}

std::size_t mark_length(Tokens tokens) {
  // These are too often something else, such as a reference, to be marks on their own.
  const bool is_qualified = phrase_length(tokens, {"ref", "judge", "keeper"}) > 0 &&
                            phrase_length(tokens.subspan(1), {"only", "note", "info", "eyes"}) > 0;
  return std::max({sure_mark_length(tokens), leading_mark_length(tokens), std::size_t{is_qualified ? 1U : 0U},
                   phrase_length(tokens, {"hidden", "private", "confidential", "spoiler", "referee", "umpire"})});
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

/// A run of marks, with the words that go with them.
struct Mark {
  std::size_t from = 0;
  std::size_t to = 0;
  Label weakest = Label::column;  ///< the first kind of label in which it counts
  bool is_apart = false;
};

/// "Secret orders", and the same after a number or dice. Of other marks only the possessive leads: "Umpire's chart".
bool leads_title(Tokens tokens, std::size_t at) {
  const auto is_number = [&](std::size_t i) {
    return i < tokens.size() && std::ranges::any_of(tokens[i].word, is_digit);
  };
  const auto starts_part = [&](std::size_t i) { return tokens[i].divide >= Divide::punctuation; };
  const std::string& word = tokens[at].word;
  // "DM +1" is a modifier to the dice.
  if (word == "dm" && is_number(at + 1)) return false;
  const bool is_first = starts_part(at) || is_number(at - 1) ||
                        (starts_part(at - 1) && tokens[at - 1].word == "the" && word.ends_with("'s"));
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
    bool has_mark = false;
    Label weakest = Label::column;
    std::optional<std::size_t> apart;  // where it is set off from the words before
    while (end < tokens.size() && (end == first || tokens[end].divide < Divide::punctuation)) {
      const Tokens rest = tokens.subspan(end);
      const std::size_t length = mark_length(rest);
      if (length == 0 && !goes_with_mark(rest)) break;
      if (!apart && !has_mark && rest[0].divide != Divide::space) apart = end;
      if (length > 0 && leads_title(tokens, end)) weakest = std::min(weakest, Label::title);
      if (rest[0].word == "only" || sure_mark_length(rest) > 0) weakest = Label::sentence;
      has_mark = has_mark || length > 0;
      end += std::max<std::size_t>(length, 1);
    }
    if (!has_mark) continue;
    // "(hidden in the barn)" is all one mark.
    if (tokens[first].divide == Divide::bracket && (says_where(tokens, end - 1) || says_where(tokens, end))) {
      while (end < tokens.size() && tokens[end].divide < Divide::punctuation) ++end;
    }
    const bool is_apart = apart && (end == tokens.size() || tokens[end].divide >= Divide::punctuation);
    if (is_apart) {
      // In "Kris, private" it is a rank.
      const bool is_rank =
          end == first + 1 && tokens[first].word == "private" && tokens[first].divide != Divide::bracket;
      weakest = std::min(weakest, is_rank ? Label::title : Label::name);
    }
    marks.push_back({tokens[apart.value_or(first)].from, tokens[end - 1].to, weakest, is_apart});
  }
  return marks;
}

/// Every row of a file is asked this, and nearly all lack the words that such a mark needs.
bool may_have_sure_mark(std::string_view text) {
  const std::string words = lower(text);
  return std::ranges::any_of(std::array{"only", "not for", "t read", "t show", "t reveal", "keep out", "[!"},
                             [&](const char* word) { return contains(words, word); });
}

std::size_t public_at(std::string_view words) {
  constexpr std::string_view mark = "(public)";
  const auto found = std::ranges::search(words, mark, {}, ascii_lower);
  return found.empty() ? std::string_view::npos : static_cast<std::size_t>(found.begin() - words.begin());
}

/// Takes out a stretch of text, with the punctuation and emoji that set it off.
void cut_out(std::string& text, std::size_t from, std::size_t to) {
  const auto in_word = [&](std::size_t at) {
    while (at > 0 && !starts_character(text[at])) --at;
    return !is_symbol(std::string_view(text).substr(at, 1));
  };
  const std::size_t start = from;
  while (from > 0 && !in_word(from - 1) && !is_one_of(text[from - 1], ")]\"")) --from;
  const std::size_t end = to;
  while (to < text.size() && !in_word(to)) ++to;
  std::string around = text.substr(from, start - from) + text.substr(end, to - end);
  for (const std::string_view pair : {"()", "[]"}) {
    if (const auto open = around.find(pair[0]);
        open != std::string::npos && around.find(pair[1], open) != std::string::npos)
      around.erase(open, around.find(pair[1], open) + 1 - open);
  }
  // What is left of the brackets belongs to other words, as in "Tiger (tank, hidden)".
  std::string kept = contains(around, ")") ? ")" : (contains(around, "(") ? " (" : "");
  if (kept.empty() && from > 0 && to < text.size()) kept = trim(around).empty() ? " " : ", ";
  text.replace(from, to - from, kept);
}

}  // namespace

Secrecy secrecy_of(std::string_view words, Label label) {
  if (public_at(words) != std::string_view::npos) return Secrecy::open;
  const auto counts = [&](const Mark& mark) { return mark.weakest <= label; };
  return std::ranges::any_of(marks_among(tokens_of(words)), counts) ? Secrecy::secret : Secrecy::unmarked;
}

std::string without_public(std::string_view words) {
  const std::size_t at = public_at(words);
  if (at == std::string_view::npos) return std::string(words);
  return std::string(trim(std::string(trim(words.substr(0, at))).append(words.substr(words.find(')', at) + 1))));
}

std::string without_marks(std::string_view words) {
  if (secrecy_of(words, Label::name) != Secrecy::secret) return without_public(words);
  std::string text(words);
  const std::vector<Mark> marks = marks_among(tokens_of(words));
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
    if (mark->weakest <= Label::name) cut_out(text, mark->from, std::min(mark->to, text.size()));
  }
  return std::string(trim(text));
}

bool is_banner(std::string_view line) {
  constexpr std::size_t longest = 100;
  if (line.size() > longest) return false;
  const bool is_heading = line.starts_with('#') || line.substr(0, line.find_last_not_of("*_ ") + 1).ends_with(':');
  if (is_heading) return is_marked(line, Label::title);
  return may_have_sure_mark(line) && is_marked(line, Label::sentence) && without_marks(line).empty();
}

std::optional<std::size_t> secret_start(std::string_view result) {
  if (!may_have_sure_mark(result) || public_at(result) != std::string_view::npos) return std::nullopt;
  for (const Mark& mark : marks_among(tokens_of(result))) {
    const std::string_view before = result.substr(0, mark.from);
    const std::size_t link = before.rfind("[[");
    if (link != std::string_view::npos && !contains(before.substr(link), "]]")) continue;
    if (!before.ends_with("[!") && !(mark.is_apart && mark.weakest == Label::sentence)) continue;
    const bool comes_last = std::ranges::none_of(result.substr(mark.to), is_alphanumeric);
    return comes_last ? 0 : before.find_last_not_of("([!>*_-:,; ") + 1;
  }
  return std::nullopt;
}

std::optional<bool> yes_or_no(std::string_view cell) {
  const std::string word = lower(replaced(trim(cell), "\uFE0F", ""));
  if (is_among(word, {"yes", "y", "x", "[x]", "true", "1", "hidden", "✓", "✔", "☑", "☒", "✅", "√", "×"})) return true;
  if (is_among(word, {"", "no", "n", "[ ]", "false", "0", "-", "–", "—", "☐"})) return false;
  return std::nullopt;
}

}  // namespace murphy
