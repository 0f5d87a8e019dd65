// Table files as people save them. tests/cases/tables.md has what the command line says of them.
#include "murphy/import/import.hpp"
#include "murphy/odds/odds.hpp"
#include "support/catch.hpp"

namespace murphy::test {
namespace {

std::string odds_of(const Pack& pack) {
  Words lines;
  for (const auto& line : exact_odds(RowPicker(pack, {0}, {}), 1).lines)
    lines.push_back(line.outcome + " " + line.chance);
  return join(lines, " | ");
}

/// The odds of a file's first table, which must be the same once it has been imported; or else the error.
std::string reading_of(const std::string& name, const std::string& bytes) try {
  const Draft draft = read_draft(name, bytes);
  const Pack pack = load_pack(draft);
  const std::string odds = odds_of(pack);
  CHECK(odds_of(load_pack(Source{"imported", tidy_json(editable_json(draft, pack))})) == odds);
  return odds;
} catch (const Error& error) {
  return std::string("refused: ") + error.what();
}

void check_all(const std::string& name, const std::string& expected, const Words& files) {
  for (const auto& file : files) {
    for (const auto& bytes :
         {file, "\uFEFF" + replaced(file, "\n", "\r\n"), replaced(file, "\n", "\r"), "\n" + file + "\n\n"}) {
      CAPTURE(name, bytes);
      const std::string reading = reading_of(name, bytes);
      if (expected.starts_with("refused: ")) {
        CAPTURE(reading);
        CHECK((reading.starts_with("refused: ") && contains(reading, expected.substr(9))));
      } else {
        CHECK(reading == expected);
      }
    }
  }
}

const std::string weather = "Fog 1/2 | Rain 1/3 | Clear 1/6";
const std::string even = "Fog 1/3 | Rain 1/3 | Clear 1/3";

TEST_CASE("CSV and TSV", "[files]") {
  check_all("w.csv", weather,
            {"d6,Result\n1-3,Fog\n4-5,Rain\n6,Clear\n", "D6;Result\n1-3;Fog\n4-5;Rain\n6;Clear",
             "Roll\tText\n1-3\tFog\n4-5\tRain\n6\tClear\n", "01-03|Fog\n04-05|Rain\n06|Clear\n",
             "Weather,,\n,,\nRoll (d6),Result,\n1-3,Fog,\n,,\n4-5,Rain,\n6,Clear,\n",
             "Result,d6\nFog,1-3\nRain,4-5\nClear,6\n", "Fog,1-3\nRain,4-5\nClear,6\n",
             "Result,Weight\nFog,3\nRain,2\nClear,1\n", "Result,Weight\nFog,3\nRain,2\nClear,1\nTotal,6\n",
             "```csv\nd6,Result\n1-3,Fog\n4-5,Rain\n6,Clear\n```\n", "WEIGHT;Result\n1,5;Fog\n1;Rain\n0,5;Clear\n",
             "\"d6\",\"Result\"\n\"1,2,3\",\"Fog\"\n\"4 or 5\",\"Rain\"\n\"6+\",\"Clear\"\n",
             "1,2,3;Fog\n4,5;Rain\n6;Clear\n", "sep=;\nd6;Result\n1-3;Fog\n4-5;Rain\n6;Clear\n",
             ",d6,Result\n, 1-3 , Fog \n,4-5,Rain\n,6,Clear\n", "d6 Weather\n1-3,Fog\n4-5,Rain\n6,Clear\n",
             "d6,Result\n1-3,Fog\nd6,Result\n4-5,Rain\n6.0,Clear\n",
             "d6,Result,d6,Result\n1-3,Fog,6,Clear\n4-5,Rain,,\n", "d6,1-3,4-5,6\nResult,Fog,Rain,Clear\n"});
  check_all(
      "w.CSV", even,
      {"Fog\nRain\nClear\n", "Result\nFog\nRain\nClear\n", "d3\n\"Fog\"\nRain\nClear\n", "Fog,\nRain,\nClear,\n"});
  check_all("w.csv", "Fog, thick\nand cold 1/2 | {Rain} @x 1/2",
            {"d2,Result\n1,\"Fog, thick\nand cold\"\n2,{Rain} @x\n"});
  check_all("w.csv", "Sky: Fog; Wind: calm 1/2 | Wind: gale 1/2", {"d2,Sky,Wind\n1,Fog,calm\n2,,gale\n"});
  check_all("w.csv", "Item: Rope; Cost: 7 1/2 | Item: Lamp; Cost: 2 1/2", {"Item,Cost\nRope,7\nLamp,2\n"});
  check_all("w.csv", "refused: turned the range into a date",
            {"d6,R\n2-Jan,Fog\n3-6,Rain\n", "1,Fog\n04/03/2026,Rain\n", "2-Jan,Fog\n4-Mar,Rain\n"});
  check_all("w.csv", "refused: '1-,3'", {"d6,R\n\"1-,3\",Fog\n4-6,Rain\n"});
  check_all("w.csv", "refused: never closed", {"d2,R\n1,\"Fog\n2,Rain\n"});
  check_all("w.csv", "\"Run!\" he said 1/3 | Fog 1/3 | Rain 1/3",
            {"R,weight\n\"Run!\" he said,1\nFog,1\n\"Rain\",1\n"});
  check_all("w.csv", "A: \"Big\" Al; B: joins 1/1", {"d1,A,B\n1,\"Big\" Al,\"joins\"\n"});
  check_all("w.csv", "6\" gun 1/2 | Rain 1/2", {"d2,R\n1,6\" gun\n2,Rain\n"});
  check_all("w.csv", "refused: double quotes", {"d2,R\n1,Fog, thick\n2,Rain\n"});
  check_all("w.csv", "refused: weight", {"R,weight\nFog,lots\nRain,1\n"});
  check_all("w.csv", "refused: UTF-8", {"d2,R\n1,Caf\xE9\n2,Rain\n"});
}

TEST_CASE("Every column is accounted for", "[files]") {
  check_all(
      "w.csv", weather,
      {"Min,Max,Event\n1,3,Fog\n4,5,Rain\n6,6,Clear\n", "Event,Max,Min\nFog,3,1\nRain,5,4\nClear,6,6\n",
       "Event;FROM;TO\nFog;1;3\nRain;4;5\nClear;6;6\n", "Event,Range,Secret\nFog,1-3,a\nRain,4-5,\nClear,6,\n",
       "Event,Chance\nFog,1/2\nRain,1 in 3\nClear,1/6\n", "Event,Copies\nFog,3\nRain,2\nClear,\n",
       "Probability (%),Event\n51,Fog\n34,Rain\n17,Clear\n", "Fog,3\nRain,2\nClear,1\n",
       "Sky\nFog,3\n# rare\nRain,2\nClear,1\n", "d6,R\n1 thru 3,Fog\n4 through 5,Rain\n6,Clear\n",
       "1-3,Fog,6,Clear\n4-5,Rain,,\n", "Fog,Rain,Clear\n1-3,4-5,6\n", "1-3,4-5,6\nFog,Rain,Clear\n",
       "d6,R,GM notes\n1-3,Fog,x\n4-5,Rain %%x%%,\n6,Clear,\n", "d6,R\n1-3,Fog\n4-5,Rain\n6,Clear\n\nAdd 1 at night.\n",
       "d6,R\n1-3,Fog\n4-5,Rain\n6,Clear\n\nLoot\nd2,R\n1,a\n2,b\n",
       "d6,Sky,d8,Loot\n1-3,Fog,1-4,a\n4-5,Rain,5-8,b\n6,Clear,,\n"});
  check_all("w.txt", weather, {"Sky\nFog,3\nRain,2\nClear,1\n", "Fog: 1-3\nRain: 4-5\nClear: 6\n"});
  check_all(
      "w.csv", weather,
      {"R,Weight\nFog,3\nRain,2\nSubtotal,5\nClear,1\n\nSource: a book\n",
       "d6,R\n1-3,Fog\n4-5,Rain\n6,Clear\n*Not at sea\n",
       ",Players,Referee\nd6,R,Truth\n1-3,Fog,a\n4-5,Rain,b\n6,Clear,c\n", "d6,Secret\n1-3,Fog\n4-5,Rain\n6,Clear\n",
       "d6,R,Referee notes (do not read out),Secret effect\n1-3,Fog,a,b\n4-5,Rain,,\n6,Clear,,\n"});
  check_all("w.csv", "Fog 4/5 | Rain 1/5", {"R,Summer\nFog,80%\nRain,20%\n", "R,Cumulative %\nFog,80\nRain,100\n"});
  check_all("w.csv", "refused: has rolls for Summer and Winter", {"R,Summer,Winter\nFog,80%,20%\nRain,20%,80%\n"});
  check_all("w.txt", weather,
            {"d6 Sky\n1-3 Fog\n4-5 Rain\n6 Clear\n\nNote: not at sea.\n",
             "d6 Result    d6 Result\n1-2  Fog   4-5  Rain\n3  Fog   6  Clear\n"});
  check_all("w.txt", "Hit on a 5 or 6. 1/2 | Miss 1/2", {"d6 Fire\n1-3 Hit on a\n5 or 6.\n4-6 Miss\n"});
  check_all("w.md", "a 1/2 | b 1. c 2. d 1/2", {"## Events (d2)\n1. a\n2. b\n   1. c\n   2. d\n"});
  check_all("w.md", "a 1/6 | b 5/6", {"Roll 2d6.\n\n| Roll | R |\n|-|-|\n| 1-4 | a |\n| 5-12 | b |\n"});
  check_all("w.txt", "Fog 1/10 | Clear 9/10", {"Fog (10%)\nClear (90%)\n", "10% Fog\n90% Clear\n"});
  check_all("w.csv", "Unit: a; Points: 5 1/2 | Unit: b; Points: 2 1/2", {"Unit,Points\na,5\nb,2\n"});
  check_all("w.csv", "Fog; no sight 1/2 | Rain; mud 1/2", {"Result\nFog; no sight\nRain; mud\n"});
  check_all("w.csv", "refused: They may be weights", {"5,Pikes\n2,Bows\n1,Guns\n"});
  check_all("w.csv", "refused: several columns with no heading", {"Pikes,5,10\nBows,2,8\n"});
  check_all("w.csv", "refused: is a date", {"D6;Résultat\n01-févr;A\n03-juin;B\n", "d6,2-Jan,3+\n1-6,a,b\n"});
  check_all("w.csv", "refused: cannot read the roll", {"Roll,R\nlow,a\nhigh,b\n", "Min,Max,R\nabout 1,5,a\n6,6,b\n"});
  check_all("w.csv", "refused: gap", {"Min,Max,Event\n1,4,Fog\n6,6,Rain\n"});
  check_all("w.txt", "refused: does not give one total", {"2d6 Weather\nFog\nRain\nSun\n"});
  check_all("w.md", "Graze 5/12 | Down 7/12",
            {"## Wounds (2d6)\n\n- **2-6:** Graze\n- **7-12:** Down\n",
             "## Wounds (2d6)\n\n- **2-6**: Graze\n- *7-12* Down\n"});
}

TEST_CASE("A table that would give what nobody meant is refused, and the advice works", "[files]") {
  struct Case {
    std::string name, file, advice, mended, odds;
  };
  const std::string halves = "Fog 1/2 | Rain 1/2";
  const std::string long_list = "a\nb\nc\nd\n\nLoot";
  for (const auto& [name, file, advice, mended, odds] : std::vector<Case>{
           {"w.csv", "R,Chance\nFog,30%\nRain,30%\n", "headed Weight", "R,Weight\nFog,30\nRain,30\n", halves},
           {"w.csv", "R,Chance\nFog,50%\nSun,\nRain,50%\n", "write 0%", "R,Chance\nFog,50%\nSun,0%\nRain,50%\n",
            halves},
           {"w.csv", "R,Weight\nFog,2\n\nRare\nRain,2\n", "start it with #", "R,Weight\nFog,2\n\n# Rare\nRain,2\n",
            halves},
           {"w.csv", "d2,R\n1,Fog\n2,\n", "with a dash", "d2,R\n1,Fog\n2,-\n", "Fog 1/2 | - 1/2"},
           {"w.csv", "R,Weight\n,3\n,3\n", "Write one", "R,Weight\nFog,3\nRain,3\n", halves},
           {"w.csv", "Modified roll,R\n1-3,Fog\n4-8,Rain\n", "modified rolls", "Modified d6,R\n1-3,Fog\n4-8,Rain\n",
            halves},
           {"w.csv", "Min,Max,R\n1,5,Fog\n2,6,Rain\n", "mend them", "Min,Max,R\n1,3,Fog\n4,6,Rain\n", halves},
           {"w.md", "Roll d6.\n\n| Roll | R |\n|-|-|\n| 2-3 | Fog |\n| 4-8 | Rain |\n", "than the d6",
            "| d6 | R |\n|-|-|\n| 1-3 | Fog |\n| 4-8 | Rain |\n", halves},
           {"w.txt", "d2 sky: Fog, Rain\n", "a line of its own", "d2 sky:\nFog\nRain\n", halves},
           {"w.txt", long_list + "\ne\nf\ng\n", "a colon", long_list + ":\ne\nf\ng\n",
            "a 1/4 | b 1/4 | c 1/4 | d 1/4"}}) {
    check_all(name, "refused: " + advice, {file});
    check_all(name, odds, {mended});
  }
  check_all("w.md", halves, {"Roll a d6.\n\n| Modified roll | R |\n|-|-|\n| 1-3 | Fog |\n| 4+ | Rain |\n"});
}

TEST_CASE("A file of too many rows is refused", "[files]") {
  std::string lines;
  for (std::int64_t i = 0; i <= limits::markdown_parts.most; ++i) lines += "a\n";
  for (const char* name : {"w.txt", "w.csv", "w.md"}) CHECK(contains(reading_of(name, lines), "the limit for a"));
}

TEST_CASE("Markdown", "[files]") {
  const std::string rows = "| 1-3 | Fog |\n| 4-5 | Rain |\n| 6 | Clear |\n";
  check_all("w.md", weather,
            {"| d6 | Sky |\n|---|---|\n" + rows, "d6 | Sky\n--|--\n1-3 | Fog\n4-5 | Rain\n6 | Clear\n",
             "| | |\n|-|-|\n| **d6** | **Sky** |\n| **1-3** | Fog |\n| **4-5** | Rain |\n| **6** | Clear |\n",
             "# Sky\nSome prose.\n| dice: 1d6 | Sky |\n|:-:|:-:|\n" + rows + "^sky\n",
             "| Unit | Move |\n|-|-|\n| Tank | 12 |\n| Jeep | 20 |\n\n## Sky (1D6)\n\n| Roll | Sky |\n|-|-|\n" + rows +
                 "| | |\nMore prose.\n",
             "| d6 | Sky |\n|-|-|\n| 1-3 | Fog |\n\n| 4-5 | Rain |\n\n| 6 | Clear |\n",
             "| Sky | d6 |\n|-|-|\n| Fog | 1-3 |\n| Rain | 4-5 |\n| Clear | 6 |\n",
             "> | d6 | Sky |\n> |-|-|\n> | 1-3 | Fog |\n> | 4-5 | Rain |\n> | 6 | Clear |\n",
             "```\n| d2 | No |\n|-|-|\n| 1 | a |\n| 2 | b |\n```\n\n| d6 | Sky |\n|-|-|\n" + rows});
  CHECK(reading_of("w.md", "---\ntitle: 2d6\n---\n| Roll | Sky |\n|-|-|\n" + rows) == weather);
  check_all("w.md", even,
            {"# Sky\n\n- Fog\n- Rain\n- Clear\n", "1. Fog\n1. Rain\n1. Clear\n",
             "| Sky |\n|-|\n| Fog |\n| Rain |\n| Clear |\n"});
  check_all("w.md", "a | b\nc 1/2 | **[[Bridge]]** {2d6} 1/2",
            {"| d2 | R |\n|-|-|\n| 1 | a \\| b<br>c |\n| 2 | **[[Bridge]]** `dice: 2d6` |\n"});
  check_all("w.md", "A: a 1/2 | A: b; B: c 1/2", {"#\n\n| d2 | A | B |\n|-|-|-|\n| 1 | a |\n| 2 | b | c |\n"});
  const Source mixed{"w.md", "| d1 | R |\n|-|-|\n| 1 | a |\n\n# Loot (d2)\n1. b\n2. c\n\n# Plan\n1. Attack\n"};
  CHECK(names_of(load_pack(read_draft(mixed.name, mixed.text)).tables) == Words{"r", "loot"});
  check_all("w.md", "refused: more cells", {"| d2 | R |\n|-|-|\n| 1 | a | b |\n| 2 | c |\n"});
  check_all("w.md", "refused: no table", {"Just prose.\n", "| Unit | Move |\n|-|-|\n| Tank | 12 |\n| Jeep | 20 |\n"});
}

TEST_CASE("Pasted text", "[files]") {
  check_all("w.txt", even,
            {"1. Fog\n2. Rain\n3. Clear\n", "1) Fog\n2) Rain\n3) Clear\n", "1 Fog\n2 Rain\n3 Clear",
             "1: Fog\n2: Rain\n3: Clear\n", "- Fog\n- Rain\n- Clear\n", "Weather\n• Fog\n• Rain\n• Clear\n",
             "Fog\nRain\nClear\n", "d3 Weather\nFog\nRain\nClear\n", "1 - Fog\n2 - Rain\n3 - Clear\n",
             "Weather\n\nFog\nRain\nClear\n", "1\tFog\n2\tRain\n3\tClear\n", "Weather\n1.Fog\n2.Rain\n3.Clear\n"});
  check_all("w.txt", weather,
            {"1-3 Fog\n4-5 Rain\n6 Clear\n", "d6 Weather\n1–3 Fog\n4 to 5 Rain\n6+ Clear\n",
             "1-3\nFog\n4-5\nRain\n6\nClear\n", "1, 2, 3 Fog\n4 or 5 Rain\n6 or more Clear\n",
             "D6\n3 or less: Fog\n\n4-5: Rain\n\n6: Clear\n", "1-3,Fog\n4-5,Rain\n6,Clear\n"});
  check_all("w.txt", "Ambush by 20 men in the woods 1/2 | Rain 1/2",
            {"1 Ambush by\n20 men in\nthe woods\n2 Rain\n", "d2 Events\n1. Ambush by\n20 men in the woods\n2. Rain\n"});
  check_all("w.txt", "Fog for 2 turns 1/2 | Rain 1/2", {"1. Fog for\n2 turns\n2. Rain\n"});
  check_all("w.txt", "3 goblins 1/2 | A wolf 1/2",
            {"3 goblins\nA wolf\n", "1 - 3 goblins\n2 - A wolf\n", "1 3 goblins\n2 A wolf\n"});
  check_all("w.txt", "2d6 goblins 1/3 | A wolf 1/3 | 8-wheeler 1/3", {"2d6 goblins\nA wolf\n8-wheeler\n"});
  check_all("w.txt", "refused: gap",
            {"1. Fog\n2. Rain\n4. Clear\n", "1 Fog\n2 Rain\n4 Clear\n", "d6\n1-2 Fog\n4-6 Rain\n"});
  check_all("w.txt", "refused: overlap", {"1-3 Fog\n3-6 Rain\n"});
  check_all("w.txt", "refused: '1-,3'", {"d6\n1-,3 Fog\n4-6 Rain\n"});
}

TEST_CASE("Ranges, and the dice that they imply", "[files]") {
  const auto two_rows = [](const std::string& dice, const std::string& first, const std::string& second) {
    return reading_of("w.csv", phrase("{};R\n{};a\n{};b\n", dice, first, second));
  };
  CHECK(two_rows("d100", "01-95", "96-00") == "a 19/20 | b 1/20");
  CHECK(two_rows("d%", "1-99", "00") == "a 99/100 | b 1/100");
  CHECK(two_rows("Roll", "01-50", "51-00") == "a 1/2 | b 1/2");
  CHECK(two_rows("Roll (d10)", "1-7", "8-0") == "a 7/10 | b 3/10");
  CHECK(two_rows("d10", "0", "1-9") == "a 1/10 | b 9/10");
  CHECK(two_rows("d10", "0", "1-10") == "b 1/1");
  CHECK(two_rows("d6-3", "-2 - -1", "0+") == "a 1/3 | b 2/3");
  CHECK(two_rows("%d8", "2-", "≥3") == "a 1/4 | b 3/4");
  CHECK(two_rows("2D6+S", "≤2", "3+") == "a 1/36 | b 35/36");
  CHECK(two_rows("1d2*10", "10", "20") == "a 1/2 | b 1/2");
  CHECK(two_rows("d66", "11-26", "31-66") == "a 1/3 | b 2/3");
  CHECK(two_rows("Roll", "11-26", "31-66") == "a 1/3 | b 2/3");
  CHECK(two_rows("1d66", "1-6", "7-66") == "a 1/11 | b 10/11");
  CHECK(two_rows("Roll", "2-6", "7-12") == "a 5/12 | b 7/12");
  CHECK(two_rows("Roll", "3", "4-18") == "a 1/216 | b 215/216");
  CHECK(contains(two_rows("Roll", "2-6", "7-16"), "names no dice"));
  CHECK(contains(two_rows("d6", "1-3", "4-0"), "backwards"));
}

TEST_CASE("Foundry exports", "[files]") {
  check_all(
      "w.json", weather,
      {R"({"name": "W", "formula": "1d6", "results": [{"type": 0, "text": "<p>Fog</p>", "weight": 1, "range": [1, 3]},
                 {"type": "text", "text": "@UUID[Item.x1]{Rain}", "weight": 9, "range": [4, 5]}, {"text": "Clear", "range": [6, 6]}]})",
       R"({"name": "W", "formula": "", "results": [{"name": "Fog", "description": "", "range": [1, 3]},
                 {"name": "", "description": "<p>R&#97;in</p>", "range": [4, 5]}, {"name": "Clear", "description": "<p>Sun</p>", "range": [6, 6]}]})",
       R"({"name": "W", "results": [{"text": "Fog", "weight": 3}, {"text": "Rain", "weight": 2}, {"text": "Clear"}]})"});
  check_all(
      "w.json", "{1d12} rats & {5d4} {bats} 1/1 | Smoke 1/2",
      {R"({"name": "W", "formula": "1d2", "results": [{"text": "[[1d12]] rats &amp; [[/r 5d4]] {bats}", "range": [1, 2]}, {"text": "Smoke", "range": [2, 2]}]})"});
}

}  // namespace
}  // namespace murphy::test
