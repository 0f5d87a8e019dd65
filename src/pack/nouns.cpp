#include <algorithm>
#include <array>

#include "murphy/base/json.hpp"
#include "murphy/base/names.hpp"
#include "murphy/pack/nouns.hpp"

namespace murphy {
namespace {

constexpr auto group_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/groups.inc"
});

/// It need not be English, so long as the singular and the plural come to the same.
std::string singular(std::string word) {
  if (word.size() > 4 && word.ends_with("ies")) return word.replace(word.size() - 3, 3, "y");
  if (word.ends_with("men")) return word.replace(word.size() - 2, 2, "an");
  for (const std::string_view ending : {"sses", "ches", "shes", "xes", "roes"}) {
    if (word.ends_with(ending)) return word.substr(0, word.size() - 2);
  }
  if (word.size() > 3 && word.ends_with("ie")) return word.replace(word.size() - 2, 2, "y");
  if (word.size() > 2 && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  return word;
}

struct CommonGroups {
  using Index = std::map<std::string, std::string, std::less<>>;

  CommonGroups() {
    Faults none;
    const Json json = parse_json(group_files[0].second, none);
    any_unit = json.words_at("any unit");
    formations = json.words_at("formations");
    for (const Json& word : json.find("other words")->items) meanings[word.key] = word.text;
    for (const Json& group : json.find("or else")->items) wider[group.key] = group.text;
    for (const Json& kind : json.find("if it stands alone")->items) other_groups[kind.key] = kind.text;
    for (const Json& word : json.find("a kind of")->items) broader_words[word.key] = word.text;
    for (const Json& words : json.find("the same")->items) {
      for (const Json& word : words.items) first_words[singular(word.text)] = singular(words.items.front().text);
    }
    for (const auto& [key, index] : {std::pair("groups", &kinds), std::pair("if nothing else", &weak_kinds)}) {
      for (const Json& group : json.find(key)->items) {
        meanings[group.key] = kinds[group.key] = group.key;
        for (const Json& kind : group.items) (*index)[join(nouns_in(kind.text), " ")] = group.key;
      }
    }
  }

  Words any_unit;
  Words formations;
  Index meanings;  ///< the group that a word stands for as a whole
  Index wider;
  Index other_groups;  ///< a bare "carrier" is a vehicle in one game, and a ship in another
  Index first_words;   ///< of each list of words that mean the same
  Index broader_words;
  Index kinds;
  Index weak_kinds;  ///< a "tank platoon" is no infantry
};

const CommonGroups& common_groups() {
  static const CommonGroups groups;
  return groups;
}

/// The last known phrase decides, as in "infantry gun", and the longest of those, as in "machine gun".
std::string group_among(const Words& words, const CommonGroups::Index& kinds) {
  constexpr std::size_t longest = 4;
  for (std::size_t end = words.size(); end > 0; --end) {
    for (std::size_t from = end - std::min(end, longest); from < end; ++from) {
      const auto found = kinds.find(join(std::span(words).subspan(from, end - from), " "));
      if (found != kinds.end()) return found->second;
    }
  }
  return "";
}

std::string_view usual_word(std::string_view noun) {
  const auto found = common_groups().first_words.find(noun);
  return found != common_groups().first_words.end() ? found->second : noun;
}

bool has_noun(std::string_view text, const std::string& noun) {
  const Words words = nouns_in(text);
  const auto found = std::ranges::find_if(words, [&, meant = usual_word(noun)](const std::string& word) {
    const auto wider = common_groups().broader_words.find(usual_word(word));
    return usual_word(word) == meant || (wider != common_groups().broader_words.end() && wider->second == meant);
  });
  return found != words.end() && (found == words.begin() || !is_among(*std::prev(found), {"non", "not"}));
}

/// "Tiger" or "Tiger 2".
bool is_named(const Unit& unit, const std::string& noun) {
  if (is_ascii(unit.name[0]) && ascii_lower(unit.name[0]) != noun[0]) return false;
  const Words words = nouns_in(unit.name);
  return !words.empty() && words[0] == noun && (words.size() == 1 || (words.size() == 2 && parse_number(words[1])));
}

}  // namespace

Words nouns_in(std::string_view text) {
  Words nouns;
  const std::string words = slug(is_all_ascii(text) ? std::string(text) : as_easily_typed(text));
  for (const std::string_view word : split(words, '-')) {
    // "Anti-tank" is no tank, and "U-boat" is one word.
    if (!nouns.empty() && (nouns.back() == "anti" || (nouns.back() == "u" && word.starts_with("boat")))) {
      nouns.back() += nouns.back() == "u" ? "boat" : word;
    } else if (!word.empty()) {
      nouns.push_back(singular(std::string(word)));
    }
  }
  return nouns;
}

bool means_any_unit(std::string_view noun) {
  return noun == "unit" || std::ranges::count(common_groups().any_unit, noun) > 0;
}

bool is_common_noun(std::string_view noun) {
  return means_any_unit(noun) || common_groups().kinds.contains(noun) || common_groups().weak_kinds.contains(noun);
}

bool means_common_group(std::string_view noun) {
  return common_groups().meanings.contains(noun);
}

std::string common_group_of(const Unit& unit) {
  const Words words = nouns_in(unit.kind.empty() ? unit.name : unit.kind);
  const std::string group = group_among(words, common_groups().kinds);
  return group.empty() ? group_among(words, common_groups().weak_kinds) : group;
}

Words names_of_common_groups() {
  Words names;
  for (const auto& [word, group] : common_groups().meanings) {
    if (word == group) names.push_back(group);
  }
  return names;
}

std::string wider_group(std::string_view group) {
  const auto found = common_groups().wider.find(group);
  return found != common_groups().wider.end() ? found->second : "";
}

bool answers_to(const Unit& unit, const std::string& noun, const UnitRules& rules) {
  if (contains(noun, " ")) return contains(phrase(" {} ", join(nouns_in(unit.kind), " ")), phrase(" {} ", noun));
  for (const std::string& group : rules.groups) {
    const bool starts_otherwise = is_letter(group[0]) && ascii_lower(group[0]) != ascii_lower(noun[0]);
    if (!starts_otherwise && (group == noun || singular(slug(group)) == noun)) return unit.group == group;
  }
  if (means_any_unit(noun)) return true;
  const CommonGroups& common = common_groups();
  std::string group = common_group_of(unit);
  // A "character" whose file calls it a vehicle is one, but a leader who is infantry is still a leader.
  if (rules.groups.empty() && common.meanings.contains(unit.group) && unit.group != wider_group(group))
    group = unit.group;
  const auto meaning = common.meanings.find(noun);
  if (meaning != common.meanings.end() && meaning->second == group) return true;
  if (const auto other = common.other_groups.find(lower(unit.kind));
      meaning != common.meanings.end() && other != common.other_groups.end() && other->second == meaning->second &&
      unit.group.empty())
    return true;
  if (meaning == common.meanings.end() && is_named(unit, noun)) return true;
  // A "tank rider" is no tank, but a "cavalry officer" is an officer and a "mortar team" a team.
  const auto own_group = common.kinds.find(noun);
  const bool fits = group.empty() || own_group == common.kinds.end() || own_group->second == group;
  return (fits && has_noun(unit.kind, noun)) || std::ranges::any_of(unit.fields, [&](const Unit::Field& field) {
           constexpr std::size_t longest_label = 30;  // a longer value is a remark, and may speak of anything
           return !field.is_secret && field.value.size() <= longest_label && has_noun(field.value, noun);
         });
}

bool answers_to_all(const Unit& unit, const Words& nouns, const UnitRules& rules) {
  const auto has_pair = [&](std::size_t first) {
    return first + 1 < nouns.size() && answers_to(unit, phrase("{} {}", nouns[first], nouns[first + 1]), rules);
  };
  const auto is_formation = [](const std::string& word) {
    return std::ranges::count(common_groups().formations, word) > 0;
  };
  // An "infantry battalion" is any infantry whose kind does not call it a company or the like.
  const auto goes_unsaid = [&](std::size_t at) {
    return at > 0 && is_formation(nouns[at]) && std::ranges::none_of(nouns_in(unit.kind), is_formation);
  };
  for (std::size_t i = 0; i < nouns.size(); ++i) {
    if (!answers_to(unit, nouns[i], rules) && !has_pair(i) && (i == 0 || !has_pair(i - 1)) && !goes_unsaid(i))
      return false;
  }
  return true;
}

Words with_pairs(const Words& nouns) {
  Words all = nouns;
  for (std::size_t i = 1; i < nouns.size(); ++i) all.push_back(phrase("{} {}", nouns[i - 1], nouns[i]));
  return all;
}

bool may_mean_side(std::string_view noun, std::string_view word_of_side) {
  const auto [shorter, longer] = std::ranges::minmax({noun, word_of_side}, {}, &std::string_view::size);
  return usual_word(noun) == usual_word(word_of_side) ||
         (longer.starts_with(shorter) && longer.size() - shorter.size() <= (shorter.size() > 4 ? 2 : 0));
}

}  // namespace murphy
