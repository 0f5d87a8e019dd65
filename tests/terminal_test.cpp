// What only a person at a terminal sees: prompts, progress, colour and wrapping.
#include "support/terminal.hpp"

#include "murphy/base/text.hpp"
#include "support/catch.hpp"

namespace murphy::test {
namespace {

constexpr std::string_view escape = "\033[";

TEST_CASE("Each die is asked for, a wrong one again, and Enter leaves it to Murphy", "[terminal]") {
  const Shell shell;
  Terminal terminal(shell, "murphy roll 2d6 d1 d4 --dice ask --seed 1 -f json");
  CHECK(terminal.wait_for(": ") == "d6 (2d6, 1 of 2): ");
  terminal.type("7\n");
  CHECK(contains(terminal.wait_for("\nd6 (2d6, 1 of 2): "), "has no face '7'"));
  terminal.type("3\n4\n\n");
  const auto [output, status] = terminal.finish();
  CHECK(status == 0);
  CHECK(contains(output, R"("faces":[3,4],"total":7,"typed":true)"));
  CHECK(contains(output, R"("faces":[1],"total":1,"typed":false)"));
}

TEST_CASE("A die is asked for by its side and unit, and several faces may come on one line", "[terminal]") {
  const Shell shell;
  shell.write("u.csv", "Side,Name,Kind\nUK,Foot,infantry\nUK,Matilda,tank\nUK,Bren,carrier\nJapan,Ha-Go,tank\n");
  Terminal terminal(shell, "murphy snafu entry surprise confusion --units u.csv --dice 1,ask --color never");
  CHECK(terminal.wait_for(": ") == "d6 (UK, Matilda, Friendly Fire, each unit, 1 of 3): ");
  terminal.type("5 9 1\n");
  CHECK(contains(terminal.wait_for("d6 (UK, Bren, Friendly Fire, each unit, 2 of 3): "), "has no face '9'"));
  terminal.type("1, 6\n");
  const auto [output, status] = terminal.finish();
  CHECK(status == 0);
  CHECK(contains(output, "It falls on Matilda and Foot: Fire"));
}

TEST_CASE("A pack's question is asked on a terminal, and its answer is obeyed", "[terminal]") {
  const Shell shell;
  Terminal terminal(shell, "murphy pg fire 3,3 --leader Lt --seed 1 -f json");
  terminal.wait_for("[Y/n] ");
  terminal.type("perhaps\n");
  CHECK(contains(terminal.wait_for("[Y/n] "), "answer y or n"));
  terminal.type("n\n");
  const std::string declined = shell.run("murphy pg fire 3,3 --leader Lt --seed 1 -f json --spare Lt").output;
  CHECK(terminal.finish().output == "n\n" + declined);
}

TEST_CASE("A prompt holds no lock, and saves nothing if the game has moved on", "[terminal]") {
  const Shell shell;
  REQUIRE(shell.run("murphy new vietnam --every 1").status == 0);
  Terminal terminal(shell, "murphy turn --card ask --color never");
  CHECK(terminal.wait_for("card (card): ") == "Turn 1, Operational.\ncard (card): ");
  CHECK(shell.run("timeout 60 murphy log --last --players").output == "A new game of Vietnam patrol events.\n");
  SECTION("Nothing else happens") {
    terminal.type("JC\n");
    const auto [output, status] = terminal.finish();
    CHECK(status == 0);
    CHECK(contains(output, "Birds"));
    CHECK(!contains(output, "Turn 1"));
  }
  SECTION("Another command comes first") {
    const std::string other = GENERATE("murphy note first", "murphy new vietnam --replace");
    REQUIRE(shell.run("timeout 60 " + other).status == 0);
    terminal.type("JC\n");
    const auto [output, status] = terminal.finish();
    CHECK(status == 1);
    CHECK(contains(output, "nothing"));
    CHECK(!contains(shell.run("murphy log").output, "Birds"));
  }
}

TEST_CASE("The players' prompt does not say what a die is for", "[terminal]") {
  const Shell shell;
  shell.write(
      "p.json",
      R"({"format": 1, "name": "p", "tables": {"ambush": {"hidden": true, "rows": [{"secret": "a"}, {"secret": "b"}]}},
    "actions": {"go": {"do": [{"secret": "Plot."}, {"table": "@ambush"}, {"say": "Quiet."}]}}})");
  Terminal terminal(shell, "murphy p.json go --dice ask --players");
  terminal.type("9\n1\n");
  const auto [output, status] = terminal.finish();
  CHECK(status == 0);
  CHECK(contains(output, "Quiet."));
  CHECK(!contains(output, "ambush"));
  CHECK(!contains(output, "Plot"));
}

TEST_CASE("Long work shows its progress, on a terminal alone", "[terminal]") {
  const Shell shell;
  Terminal terminal(shell, "murphy odds 100d6 --trials 1000000000");
  CHECK(terminal.wait_for("%").starts_with("\rTrials run: "));
  CHECK(shell.run("timeout 1 murphy odds 100d6 --trials 1000000000").output.empty());
}

TEST_CASE("A person is told that a file is saved, and what check's lines are for. A script is not", "[terminal]") {
  const Shell shell;
  shell.write("t.csv", "d2,Result\n1,a\n2,b\n");
  for (const auto& [command, words] :
       {std::pair("murphy show t.csv -o t.html", "Saved t.html."), std::pair("murphy check t.csv", "lines say how")}) {
    CAPTURE(command);
    CHECK(contains(Terminal(shell, command).finish().output, words));
    CHECK(!contains(shell.run(command).output, words));
  }
}

TEST_CASE("Colour is for terminals, and can be turned off for results, help and errors alike", "[terminal]") {
  const Shell shell;
  for (const std::string command : {"murphy snafu pregame", "murphy roll --help", "murphy", "murphy roll 2d",
                                    "murphy nonsense", "murphy roll d6 --nope"}) {
    CAPTURE(command);
    CHECK(contains(Terminal(shell, command).finish().output, escape));
    CHECK(!contains(Terminal(shell, command + " --color never").finish().output, escape));
    CHECK(!contains(Terminal(shell, "NO_COLOR=1 " + command).finish().output, escape));
    CHECK(!contains(shell.run(command).output, escape));
  }
}

TEST_CASE("Results and errors are wrapped to the terminal, with the caret under its place", "[terminal]") {
  const Shell shell;
  const std::string padding(90, 'a');
  shell.write("long.json",
              phrase(R"({{"format": 1, "name": "{0}", "tables": {{"t": ["{{nope}}", "{0}"]}}}})", padding));
  for (const char* command : {"snafu pregame 9", "glen shoot Nobody 1", "roll '2d6>=7'", "odds 99999d99",
                              "check long.json", "roll long.json"}) {
    const std::string output = Terminal(shell, phrase("murphy {} --color never", command)).finish().output;
    CAPTURE(command, output);
    const auto lines = split(output, '\n');
    CHECK(lines.size() > 2);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      CHECK(display_width(lines[i]) <= 80);
      if (trim(lines[i]) == "^" && contains(command, "long"))
        CHECK(lines[i - 1].substr(lines[i].size() - 1).starts_with("nope"));
    }
  }
}

}  // namespace
}  // namespace murphy::test
