#include "murphy/base/text.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

/// All that the players see of a game: each command as it is played, and then the log and the status.
std::string players_see(const Words& commands) {
  std::string script = "set -e\n";
  for (const auto& command : commands) script += phrase("murphy {}\n", command);
  script +=
      "for f in text plain markdown json csv; do for c in log 'log --last 2' status; do murphy $c --players -f $f; "
      "done; done";
  const auto [output, status] = Shell().run(script);
  INFO(script << "\n" << output);
  REQUIRE(status == 0);
  return output;
}

/// The same public story, with secrets that come from `secret_seed`.
Words patrol(std::uint64_t story_seed, std::uint64_t secret_seed) {
  Random story(story_seed);
  Random secret(secret_seed);
  Words clubs = {"AC --dice 1,2", "4C --dice 2", "9C --dice 2,1", "10C --dice 1,1", "QC --dice 1,3", "KC", "3C"};
  Words commands = {phrase("new vietnam --squads A=4,B=5 --every 1 --seed {} --players", secret_seed)};
  for (int turn = 2; turn <= 7; ++turn) {
    const bool has_event = story.one_in(2);
    std::string card = secret.one_in(2) ? secret.word({"6C", "7C"}) : phrase("{}{}", turn, secret.word({"H", "S"}));
    if (turn == 4 && secret.one_in(2)) card = "2C";
    if (has_event) {
      const auto club = clubs.begin() + story.between(0, std::ssize(clubs) - 1);
      card = *club;
      clubs.erase(club);
    }
    const std::string turn_command = phrase("turn --card {} --players", card);
    if (secret.one_in(3)) {
      commands.insert(commands.end(), {"turn --card JC >/dev/null", phrase("reroll --card {} --players", card)});
    } else {
      commands.push_back(turn_command);
    }
    if (secret.one_in(3)) commands.emplace_back("note ambush ahead --players");
    if (secret.one_in(4)) commands.insert(commands.end(), {"draw --card JC >/dev/null", "undo --players"});
  }
  return commands;
}

TEST_CASE("Patrols that differ only in secrets give the players the same bytes", "[secrets]") {
  for (std::uint64_t story = 0; story < 4; ++story) {
    const Words one = patrol(story, 100 + story);
    const Words other = patrol(story, 200 + story);
    REQUIRE(one != other);
    const std::string seen = players_see(one);
    CHECK(contains(seen, "Turn 6"));
    CHECK(seen == players_see(other));
  }
}

TEST_CASE("Surprise turns that have not come give the players the same bytes", "[secrets]") {
  const auto game = [](const std::string& schedule) {
    return players_see(
        {"new snafu --players " + schedule, "pregame --dice 3,3,5,2 --players", "turn --players", "turn --players"});
  };
  const std::string seen = game("--seed 1");
  CHECK(contains(seen, "Obscurement"));
  CHECK(seen == game("--seed 2 --surprise-turns 3,7"));
  CHECK(seen == game("--seed 3 --surprises 2 --turns 8 --dice 8,5"));
}

}  // namespace
}  // namespace murphy::test
