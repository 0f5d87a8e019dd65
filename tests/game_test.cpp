#include "murphy/game/game.hpp"

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

constexpr std::string_view counter = R"({"format": 1, "name": "counter", "saved": {"n": 0},
  "actions": {"tick": {"do": [{"add": 1, "to": "n"}, {"say": "tick {n} é {1d6}"}]}}})";

std::int64_t ticks_in(const std::string& path) {
  const Game game(path, File::Access::read);
  game.look_back([](Entry&) { return true; });
  return find_in(game.state().saved, "n")->number();
}

TEST_CASE("A game cut at any byte of its last record opens at the record before, and plays on", "[game]") {
  const Shell shell;
  shell.write("counter.json", counter);
  REQUIRE(shell.run("murphy new counter.json && murphy tick && murphy tick").status == 0);
  const std::string whole = read_file(shell.path("murphy-game.jsonl"));
  const std::string path = shell.path("cut.jsonl");
  const std::size_t last_record = whole.rfind('\n', whole.size() - 2) + 1;
  for (std::size_t length = last_record; length <= whole.size(); ++length) {
    CAPTURE(length);
    shell.write("cut.jsonl", whole.substr(0, length));
    const std::int64_t kept = length >= whole.size() - 1 ? 2 : 1;
    REQUIRE(ticks_in(path) == kept);
    {
      Game game(path, File::Access::write);
      CHECK(game.torn_record().has_value() == (kept == 1 && length > last_record));
      game.commit({{"note"}, {}, game.state()});
    }
    CHECK(!Game(path, File::Access::read).torn_record());
    CHECK(ticks_in(path) == kept);
  }
}

TEST_CASE("Twenty commands at once all count", "[game]") {
  const Shell shell;
  shell.write("counter.json", counter);
  const auto run = shell.run(
      "murphy new counter.json >/dev/null; for i in {1..20}; do murphy tick -f plain & done | cut -d' ' -f2 | sort -n "
      "| xargs");
  CHECK(run.output == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20\n");
  CHECK(ticks_in(shell.path("murphy-game.jsonl")) == 20);
}

TEST_CASE("Of ten games started at once in one file, one wins", "[game]") {
  const auto run = Shell().run("for i in {1..10}; do murphy new kit -f plain 2>/dev/null & done | wc -l; ls");
  CHECK(run.output == "1\nmurphy-game.jsonl\n");
}

TEST_CASE("A kill at any moment loses no command that had printed its result", "[game]") {
  const Shell shell;
  shell.write("counter.json", counter);
  const auto run = shell.run(R"(murphy new counter.json >/dev/null; murphy tick -f plain >told
    for i in {0..59}; do murphy tick -f plain >>told & for ((j = 0; j < i * i; j++)); do :; done; kill -9 $!; wait; done 2>/dev/null
    tail -n 1 told | cut -d' ' -f2)");
  CHECK(ticks_in(shell.path("murphy-game.jsonl")) >= parse_number(trim(run.output)).value_or(Range::open_high));
}

TEST_CASE("A write that fails part-way leaves the file as it was, torn record and all", "[game]") {
  const Shell shell;
  shell.write("counter.json", counter);
  REQUIRE(shell.run("murphy new counter.json && printf '{\"number\":2,\"he' >>murphy-game.jsonl").status == 0);
  const std::string before = read_file(shell.path("murphy-game.jsonl"));
  const auto run = shell.run("ulimit -f 2; murphy note $(printf 'x%.0s' {1..3000})");
  CHECK(run.status == 1);
  CHECK(contains(run.output, "cannot write murphy-game.jsonl"));
  CHECK(read_file(shell.path("murphy-game.jsonl")) == before);
}

}  // namespace
}  // namespace murphy::test
