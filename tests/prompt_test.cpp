// `murphy play` and `log --follow`, as a person at a terminal uses them.
#include "murphy/base/text.hpp"
#include "support/catch.hpp"
#include "support/terminal.hpp"

namespace murphy::test {
namespace {

/// Types once the prompt has come, and gives what came before it.
std::string reply(Terminal& terminal, std::string_view prompt, std::string_view keys) {
  std::string before = terminal.wait_for(prompt);
  terminal.type(keys);
  return before;
}

TEST_CASE("With no game the prompt offers the packs, asks for a setup, and then Enter is a turn", "[terminal]") {
  const Shell shell;
  Terminal terminal(shell, "murphy play --color never");
  CHECK(contains(reply(terminal, "pack> ", "viet\t\n"), "Silence The Gun"));
  reply(terminal, "units (FILE): ", "\n");
  reply(terminal, "squads (NAME=MEN,...): ", "A=10, B=9\n");
  reply(terminal, "every (N): ", "5\n");
  CHECK(contains(reply(terminal, "every (N): ", "3\n"), "from 1 to 3"));
  reply(terminal, "raining (y/N): ", "y\n");
  reply(terminal, "vietnam [Enter: turn]> ", "\n");
  CHECK(contains(reply(terminal, "vietnam, turn 1 [Enter: turn]> ", "\004"), "Remember the rain"));
  CHECK(terminal.finish().status == 0);
  CHECK(contains(shell.run("murphy log").output, "new vietnam --every 3 --raining --squads A=10,B=9"));
}

TEST_CASE("The prompt asks once about each kind that the pack does not know", "[terminal]") {
  const Shell shell;
  shell.write("u.csv", "Side,Name,Kind\nA,Smaug,dragon\nA,Baba,witch\nB,Puff,Dragon\n");
  Terminal terminal(shell, "murphy play --color never");
  reply(terminal, "> ", "new snafu --units u.csv\n");
  reply(terminal, "Does 'dragon' count as vehicle, and not as infantry? [y/N] ", "y\n");
  reply(terminal, "Does 'witch' count as vehicle, and not as infantry? [y/N] ", "\n");
  reply(terminal, "]> ", "\004");
  CHECK(terminal.finish().status == 0);
  CHECK(shell.run("murphy units -f json | jq -r .values.group | xargs").output == "vehicle infantry vehicle\n");
}

TEST_CASE("The prompt completes, asks for what is missing, and outlives mistakes", "[terminal]") {
  const Shell shell;
  shell.write("u.csv", "Side,Name,Kind\nUK,Loki 1,tank\nUK,Loki 2,tank\nJapan,Ōtsu,tank\n");
  REQUIRE(shell.run("murphy new snafu --units u.csv").status == 0);
  Terminal terminal(shell, "murphy play --color never");
  reply(terminal, "]> ", "unit lose lo\t\t");
  reply(terminal, "Loki 1, Loki 2", "2\t\n");
  terminal.wait_for("Loses Loki 2");
  reply(terminal, "]> ", "unit lose Ō\t\n");
  terminal.wait_for("Loses Ōtsu");
  reply(terminal, "]> ", "unit add UK Bren\n");
  reply(terminal, "kind", "carrier\n");
  reply(terminal, "]> ", "tunr\n");
  terminal.wait_for("did you mean 'turn'");
  reply(terminal, "]> ", "attack\n");
  reply(terminal, "mult: ", "\003");
  reply(terminal, "]> ", "attack --dice 2\n");
  reply(terminal, "mult: ", "4\n");
  terminal.wait_for("does 8 damage");
  reply(terminal, "]> ", "note don't look\n");
  terminal.wait_for("Referee only");
  reply(terminal, "]> ", "\033[A again\n");
  terminal.wait_for("▸ don't look again");
  reply(terminal, "]> ", "quit\n");
  CHECK(terminal.finish().status == 0);
}

TEST_CASE("The prompt's help fits one screen, and its rolls are recorded unless it is told otherwise", "[terminal]") {
  const Shell shell;
  REQUIRE(shell.run("murphy new glen").status == 0);
  Terminal terminal(shell, "murphy play --color never");
  reply(terminal, "]> ", "help\n");
  const std::string help = terminal.wait_for("with --help.");
  CHECK(contains(help, "shoot"));
  CHECK(std::ranges::count(help, '\n') < 22);
  reply(terminal, "]> ", "d1+40\n");
  terminal.wait_for("41");
  reply(terminal, "]> ", "d1+50 --no-log\n");
  terminal.wait_for("51");
  CHECK(!contains(reply(terminal, "]> ", "quit\n"), "seed"));
  CHECK(terminal.finish().status == 0);
  REQUIRE(shell.run("echo d1+60 | murphy play").status == 0);
  CHECK(shell.run("murphy log --players -f plain | grep -E '^[0-9]+$'").output == "41\n");
}

TEST_CASE("A sniper check takes fifteen keys, and a soldier's turn eight", "[terminal]") {
  const Shell shell;
  REQUIRE(shell.run("murphy new pg --seed 1 && murphy new glen --seed 1 --game glen.jsonl").status == 0);
  Terminal snipers(shell, "murphy play --color never");
  reply(snipers, "[Enter: fire]> ", "\n");
  reply(snipers, "roll (", "3,3\n");
  reply(snipers, "leader (", "Lt:woods\n");
  reply(snipers, "[Y/n] ", "\n");
  snipers.wait_for("[Enter: fire]> ");
  CHECK(contains(shell.run("murphy log").output, "> fire 3,3 --leader Lt:woods"));

  Terminal skirmish(shell, "murphy play --color never --game glen.jsonl");
  reply(skirmish, "[Enter: next]> ", "\n");
  CHECK(contains(reply(skirmish, "[Enter: next]> ", "shoot 1\n"), " acts "));
  CHECK(contains(skirmish.wait_for("[Enter: next]> "), " fires "));
}

TEST_CASE("Enter answers a pick that leaves no choice, and no other", "[terminal]") {
  const Shell shell;
  REQUIRE(shell
              .run("printf 'Side,Name,Kind\\nA,Loki 1,walker\\nA,Loki 2,walker\\nB,KV,tank\\n' > forces.csv && "
                   "murphy new snafu --units forces.csv && murphy entry pregame damage --dice 1,2")
              .status == 0);
  Terminal terminal(shell, "murphy play --color never");
  reply(terminal, "[Enter: pick all]> ", "\n");
  terminal.wait_for("It falls on Loki 1 and Loki 2");
  reply(terminal, "[Enter: turn]> ", "entry pregame illness --dice 1,1\n");
  terminal.wait_for("To pick for");
  reply(terminal, "[Enter: turn]> ", "quit\n");
  CHECK(terminal.finish().status == 0);
}

TEST_CASE("The players' screen follows the game, through secrets and a new game", "[terminal]") {
  const Shell shell;
  REQUIRE(shell.run("murphy new vietnam --every 1").status == 0);
  Terminal screen(shell, "murphy log --follow --players --color never");
  screen.wait_for("A new game of Vietnam patrol events.\n");
  REQUIRE(shell.run("murphy note Ambush && murphy turn --card 2C").status == 0);
  CHECK(screen.wait_for("quiet.\n") ==
        "\n── Turn 1 ──\nTurn 1, Operational.\nThe card has no effect. The trail stays quiet.\n");
  REQUIRE(shell.run("murphy undo && murphy new pg --replace").status == 0);
  CHECK(!contains(screen.wait_for("A new game of Panzer"), "Undone"));
}

}  // namespace
}  // namespace murphy::test
