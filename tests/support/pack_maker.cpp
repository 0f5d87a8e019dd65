#include "pack_maker.hpp"

namespace murphy::test {
namespace {

// Every list of steps with names of its own starts like this, so that any step may read any of them.
constexpr std::string_view opening =
    R"({"set": "b", "to": 1}, {"set": "t", "text": "x"}, {"set": "w", "sum": [[1, ""]]}, {"table": "@plain", "row": 1, "into": "r"},
       {"set": "v", "to": "@plain"}, {"set": "list", "to": []}, {"set": "i", "to": 0}, {"set": "pool", "to": [1]})";

constexpr std::string_view frame = R"json({"format": 1, "name": "made", "saved": {"s": 0, "book": {"k": 0}},
  "start": [{"set": "s", "to": "<dice>"}, {"if": "false", "effect": {"name": "e", "text": "x"}}, {"if": "false", "effect": {"name": "f", "text": "x"}}],
  "tables": {
    "plain": {"fields": {"n": 0, "next": "table?"}, "rows": [
      {"id": "p", "text": "p{s}", "n": 1, "next": "@words"}, {"id": "q", "title": "Q{s}", "text": "q{<dice>}", "next": "@plain"}]},
    "words": ["w{s}", {"do": [{"set": "a", "to": 0}, <opening>, <local>], "text": "{a}{b}{t}"}],
    "chart": {"columns": ["1", "3"], "rows": [{"cells": ["c", "d{s}"]}, {"cells": ["e", "c"]}]},
    "dealt": [{"id": "dealt", "text": "{when(true, @cards, 0)}"}],
    "wide": {"dice": "1d3", "overlap": "all", "gap": "reroll", "rows": [
      {"roll": "1-2", "id": "low", "text": "x", "do": [{"set": "a", "to": 1}, <opening>], "then": [<row>]},
      {"roll": 2, "id": "mid", "text": "{s}", "effect": {"name": "e", "lasts": 1}}]}},
  "decks": {"cards": {"rows": [
    {"card": ["x", "y", "z"], "id": "run", "text": "x", "do": [{"set": "a", "to": "<card>"}, <opening>, <local>, {"set": "who", "to": "a"}]},
    {"card": "j", "id": "joker", "text": "j", "drawn": "shuffle-back"}]}},
  "routines": {
    "pure": {"takes": "a", "gives": ["b", "r", "w"], "do": [<opening>, <local>]},
    "loud": {"takes": "a", "gives": "t", "values": "b", "do": [<opening>, <row>]}},
  "actions": {"go": {"do": [{"set": "a", "to": 0}, <opening>, <action>, {"outcome": "end-<t>-<t>", "say": "x"}]}}})json";

}  // namespace

std::string PackMaker::pack() {
  return fill(frame, {});
}

std::string PackMaker::fill(std::string_view pattern, Place place) {
  std::string out;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '<' && is_letter(pattern[at + 1])) {
      const std::size_t end = pattern.find('>', at);
      out += piece(pattern.substr(at + 1, end - at - 1), place);
      at = end;
    } else {
      out += pattern[at];
    }
  }
  return out;
}

std::string PackMaker::piece(std::string_view kind, Place place) {
  const auto one_of = [&](std::initializer_list<const char*> forms) { return fill(random_.word(forms), place); };
  const Place inner{place.depth - 1, place.local_only, place.may_call};
  if (kind == "opening") return std::string(opening);
  if (kind == "action") return steps({2}, 3) + ", " + steps({1}, 4);
  if (kind == "row") return steps({0, false, false}, 2);
  if (kind == "local") return steps({0, true, false}, 2);
  if (kind == "steps") return steps(inner, 2);
  if (kind == "tries") return steps({0, true, place.may_call}, 2);
  if (kind == "handler") return steps({0, false, false}, 1);
  if (kind == "name") return one_of({"a", "b"});
  if (kind == "dice") return one_of({"1", "0", "1d2"});
  if (kind == "card") return one_of({"0", "0", "when(card = 'x', 1, 0)"});
  if (kind == "effect") return one_of({"e", "f"});
  if (kind == "if")
    return one_of({"(<n>) = 1", "(<n>) > <name>", "t = 'x'", "active('<effect>')", "not who", "a or b and s"});
  if (kind == "n") {
    return one_of({"1d2",
                   "1d2",
                   "a",
                   "b",
                   "a + b",
                   "s",
                   "w",
                   "i",
                   "turn",
                   "book.k",
                   "r.n",
                   "either(r['roll'], 0)",
                   "size(list)",
                   "left(@cards)",
                   "sum(faces(2d2))",
                   "(2d2kh)",
                   "one_of([0, 1])",
                   "2 - <name>",
                   "count(pool, 2)",
                   "matching(pool)",
                   "matching(2d2)",
                   "either(pool[1], 0)",
                   "either(highest(pool), 0)",
                   "((d2,d3)kl)",
                   "mod(a, 2)",
                   "left(@cards, 'x')",
                   "size(discards(@cards))",
                   "size(units('A'))"});
  }
  return one_of({"{<n>}", "{a}{b}", "{t}", "{t}", "{r}", "{r.text}", "{r.next}", "{v}", "{@words}", "{working(w)}",
                 "{who?}", "{list}", "{s}{book.k}", place.local_only ? "{s}" : "{@cards}",
                 place.local_only ? "{b}" : "{left(@cards)}{active('e')}"});
}

std::string PackMaker::steps(Place place, std::int64_t most) {
  Words all;
  for (auto left = random_.between(1, most); left > 0; --left) all.push_back(step(place));
  return join(all, ", ");
}

std::string PackMaker::step(Place place) {
  std::string pattern = "{" + verb(place);
  if (random_.one_in(4)) pattern += R"(, "if": "<if>")";
  if (random_.one_in(8)) pattern += random_.word({R"(, "who": "'A'")", R"(, "who": "t")"});
  if (random_.one_in(6)) {
    pattern += random_.word({R"(, "times": 2)", R"(, "times": "<dice>")", R"(, "each": "i in [1, 2]")",
                             R"(, "each": "i in [1, 2]", "where": "i > <name>")"});
  }
  return fill(pattern + "}", place);
}

std::string PackMaker::verb(Place place) {
  if (place.depth > 0 && random_.one_in(4)) {
    return random_.word(
        {R"("do": [<steps>])", R"("cases": [<steps>, <steps>])",
         R"("repeat": [<tries>, {"set": "i", "to": "1d4"}], "until": "i > 1")",
         R"("table": [{"id": "in", "text": "<t>", "do": [<steps>]}, {"text": "x", "then": [<steps>]}])",
         R"("table": [{"text": "<t>", "do": [<tries>]}, "y"], "into": "spare", "label": "x")",
         R"("do": [{"set": "k", "to": "<dice>"}, {"while": "k > 0", "do": [<steps>, {"set": "k", "to": "1d5 = 1"}]}])",
         R"("do": [{"set": "k", "to": 0}, {"while": "k < 2", "do": [{"add": "1d2", "to": "k"}, <tries>]}])"});
  }
  if (place.may_call && random_.one_in(4)) {
    if (place.local_only) return R"j("call": "pure(<n>)")j";
    return random_.word(
        {R"j("call": "pure(<n>)")j", R"j("call": "loud(<n>)")j", R"("table": "@wide")", R"("draw": "@cards")",
         R"("table": "@dealt")", R"("next_turn": true)", R"("next_turn": "<t>")",
         R"("effect": {"name": "<effect>", "text": "<t>", "lasts": "1d2", "then": [<handler>]})",
         R"("effect": {"name": "<effect>", "text": "x", "after": "<dice>", "turn_start": [<handler>], "turn_end": [<handler>]})",
         R"j("effect": {"name": "<effect>", "text": "x", "on": "units('A')", "lost": [<handler>]})j"});
  }
  if (place.local_only || random_.one_in(2)) {
    return random_.word({R"("set": "<name>", "to": "<n>")", R"("set": "<name>", "to": "1d2")",
                         R"("add": "<n>", "to": "<name>")", R"("set": "t", "text": "<t>")",
                         R"("set": "w", "sum": [["<n>", "<t>"], ["<name>", ""]])", R"("append": "<t>", "to": "list")",
                         R"("table": "@plain", "into": "r")", R"("table": "@plain", "mod": "<name>", "into": "r")",
                         R"("set": "r.n", "to": "<n>")", R"("set": "v", "to": "r.next")", R"("set": "who", "to": "t")",
                         R"j("set": "pool", "to": "faces(2d2)")j", R"("remove": "<n>", "from": "pool")",
                         R"("set": "r", "record": {"name": "t", "text": "t", "n": "<n>"})",
                         R"("table": "@plain", "without": "r", "into": "r")",
                         R"("table": "@chart", "column": "a + 1", "shift": "b", "into": "r")",
                         R"("cases": [{"if": "a + b + s > 2", "refuse": "no"}])"});
  }
  return random_.word({R"("outcome": "o<t>", "say": "<t>")",
                       R"("outcome": "o<t>", "say": "x")",
                       R"("say": "<t>")",
                       R"("secret": "<t>")",
                       R"("offer": "note", "args": {"text": "<dice>"}, "why": "<t>")",
                       R"("say": "x", "values": {"seen": "<n>"})",
                       R"("say": "x", "values": {"seen": "t"})",
                       R"("draw": "@cards", "onto": "list")",
                       R"("discard": "'z'", "to": "@cards")",
                       R"("remove": "'x'", "from": "@cards", "drawn": true)",
                       R"("table": "@chart", "column": "b")",
                       R"("add": "<n>", "to": "s")",
                       R"("set": "book.k", "to": "<n>")",
                       R"("table": "@plain", "keep": "r")",
                       R"("ask": "<t>", "into": "t", "default": "<if>")",
                       R"("insert": "'y'", "to": "@cards")",
                       R"("return": "'x'", "to": "@cards")",
                       R"j("remove": "when(a, 'y', 'z')", "from": "@cards")j",
                       R"("reshuffle": "@cards")",
                       R"("effect": {"name": "<effect>", "text": "<t>", "lasts": "1d2"})",
                       R"("effect": {"name": "f", "text": "x", "replaces": "e"})",
                       R"("do": [{"who": "'A'", "join": "'U'", "onto": "list"}])",
                       R"j("update": "units('A')[1]", "fields": {"Men": "<n>"})j",
                       R"j("set": "s", "to": "either(units('A')[1]['men'], 0) + size(lost_units())")j",
                       R"j("lose": "units('A')[<dice>]")j",
                       R"j("effect": {"name": "<effect>", "text": "x", "on": "units('A')[1]"})j",
                       R"("end": "'<effect>'")",
                       R"("end": "'<effect>'", "after": 1)"});
}

}  // namespace murphy::test
