// A saved game under crashes, damage and commands that run at once.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "murphy/app/inspect.hpp"
#include "murphy/app/open_game.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/system.hpp"
#include "murphy/game/changes.hpp"
#include "murphy/game/repair.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"

namespace murphy::test {
namespace {

constexpr std::string_view counter = R"({"format": 1, "name": "counter", "saved": {"n": 0}, "actions": {
  "tick": {"do": [{"add": 1, "to": "n"}, {"say": "tick {n} é {1d6}"}]},
  "shout": {"do": [{"set": "s", "text": "aaaa"}, {"times": 19, "set": "s", "text": "{s}{s}"}, {"say": "{s}{s}{s}"}]}}})";

/// A game of `counter` after some ticks.
struct Ticked {
  /// With some bulk in its state, a record holds only what has changed.
  explicit Ticked(int ticks, std::size_t bulk = 0) {
    shell.write("counter.json",
                replaced(counter, R"("n": 0)", phrase(R"("n": 0, "bulk": "{}")", std::string(bulk, 'x'))));
    start_game({makeup_of({"counter.json"})}, path, {}, library);
    for (int i = 0; i < ticks; ++i) tick();
    bytes = read_file(path);
  }

  Saved tick() { return std::get<Saved>(OpenGame(path).play(Move(Act{"tick"}), {}, library)); }
  [[nodiscard]] bool is_sound() { return check(path, library).diagnostics.empty(); }
  [[nodiscard]] std::int64_t count() const {
    return find_in(GameFile(path, File::Access::read).state().saved, "n")->number();
  }
  [[nodiscard]] std::size_t start_of_line(std::size_t number) const {
    std::size_t at = 0;
    while (--number > 0) at = bytes.find('\n', at) + 1;
    return at;
  }
  /// Makes these bytes the game, with nothing beside it.
  void become(std::string_view other) const {
    shell.write("murphy-game.jsonl", other);
    std::filesystem::remove(path + ".cut");
  }

  Shell shell;
  std::string path = shell.path("murphy-game.jsonl");
  Library library{{shell.path("")}};
  std::string bytes;
};

TEST_CASE("A game cut at any byte of its last record opens at the record before, plays on, and keeps the rest",
          "[game]") {
  Ticked game(2);
  const std::size_t last_record = game.start_of_line(3);
  for (std::size_t length = last_record; length <= game.bytes.size(); ++length) {
    CAPTURE(length);
    game.become(game.bytes.substr(0, length));
    const std::int64_t kept = length >= game.bytes.size() - 1 ? 2 : 1;
    REQUIRE(game.count() == kept);
    const bool unfinished = kept == 1 && length > last_record;
    CHECK(game.tick().warning.has_value() == unfinished);
    if (unfinished) CHECK(read_file(game.path + ".cut") == game.bytes.substr(last_record, length - last_record));
    CHECK(game.is_sound());
    CHECK(game.count() == kept + 1);
  }
}

TEST_CASE("Every changed byte is found by check", "[game]") {
  Ticked game(2);
  REQUIRE(game.is_sound());
  for (std::size_t at = 0; at < game.bytes.size(); ++at) {
    std::string changed = game.bytes;
    changed[at] = static_cast<char>(changed[at] ^ 1);
    game.become(changed);
    CAPTURE(at, game.bytes.substr(at, 20));
    CHECK(check(game.path, game.library).errors() == 1);
  }
}

TEST_CASE("A last record with any one byte missing and no newline is damage, and is never overwritten", "[game]") {
  Ticked game(2);
  const std::string whole = game.bytes.substr(0, game.bytes.size() - 1);
  for (std::size_t at = game.start_of_line(3); at + 1 < whole.size(); ++at) {
    const std::string slipped = std::string(whole).erase(at, 1);
    game.become(slipped);
    CAPTURE(at, whole.substr(at, 20));
    try {
      // Only a slip in the checksum's own punctuation can look like a crash, and then the record is kept.
      const Saved saved = game.tick();
      CHECK(saved.warning.has_value());
      CHECK(at > whole.rfind(",\"checksum"));
      CHECK(read_file(game.path + ".cut") == slipped.substr(game.start_of_line(3)));
    } catch (const Error& error) {
      CHECK(error.diagnostics().front().remedy == Remedy::repair_game);
      CHECK(read_file(game.path) == slipped);
    }
  }
}

TEST_CASE("Repair keeps every sound record in the game, and every damaged one beside it", "[game]") {
  Ticked game(4);
  for (std::size_t line = 1; line <= 5; ++line) {
    CAPTURE(line);
    std::string damaged = game.bytes;
    const std::size_t start = game.start_of_line(line);
    damaged.replace(damaged.find("\"turn\":0", start), 8, "\"turn\":9");
    game.become(damaged);
    const Repaired repaired = repair_game(game.path);
    CHECK(read_file(repaired.kept_in) == damaged.substr(start, game.start_of_line(line + 1) - start));
    CHECK(repaired.rules_changed == (line == 1));
    CHECK(game.is_sound());
    CHECK(game.count() == (line == 5 ? 3 : 4));
    CHECK(!repair_game(game.path).rewritten);
    CHECK(std::holds_alternative<Saved>(OpenGame(game.path).play(Undo{1}, {}, game.library)));
  }
}

TEST_CASE("The changes between two random values make one into the other", "[game]") {
  Random random(1);
  const std::function<Json(int)> made = [&](int depth) {
    if (depth == 0 || (depth < 3 && random.one_in(3)))
      return random.one_in(2) ? Json::of_number(random.between(0, 2)) : Json::of_text(random.word({"a", "b", ""}));
    Json json = Json::of(depth == 3 || random.one_in(2) ? Json::Kind::object : Json::Kind::array);
    for (std::int64_t items = random.between(0, 5); items > 0; --items) {
      const std::string key = json.is(Json::Kind::object) ? random.word({"id", "x", "y", "+", "in"}) : "";
      if (key.empty() || json.find(key) == nullptr) json.put(key, made(depth - 1));
    }
    return json;
  };
  for (std::uint64_t pair = 0; pair < cases_to_try(2'000); ++pair) {
    Json one = made(3);
    const Json other = made(3);
    CAPTURE(json_text(one), json_text(other));
    CHECK(changes_between(one, one).items.empty());
    Faults none;
    apply_changes(parse_json(json_text(changes_between(one, other)), none), one);
    REQUIRE(json_text(one) == json_text(other));
  }
}

TEST_CASE("A large game saves what has changed, and loses no move to any one damaged record", "[game]") {
  constexpr int ticks = 30;
  Ticked game(ticks, 4'000);
  const std::size_t per_tick = (game.bytes.size() - game.start_of_line(2)) / ticks;
  CHECK(per_tick < 1'000);
  CHECK(contains(game.bytes.substr(game.start_of_line(2)), "\"state\":"));
  for (std::size_t line = 2; line <= ticks + 1; ++line) {
    CAPTURE(line);
    game.become(std::string(game.bytes).replace(game.start_of_line(line) + 20, 1, "?"));
    CHECK(!game.is_sound());
    repair_game(game.path);
    CHECK(game.is_sound());
    CHECK(game.count() == (line > ticks ? ticks - 1 : ticks));
    game.tick();
    CHECK(game.is_sound());
  }
}

TEST_CASE("After several damaged records in a row, a large game goes on from a state that it really had", "[game]") {
  Ticked game(2, 9'000);
  REQUIRE(game.shell.run("murphy effect Fog; murphy effect Rain; murphy tick; murphy tick").status == 0);
  game.bytes = read_file(game.path);
  game.become(std::string(game.bytes).erase(game.start_of_line(4), game.start_of_line(6) - game.start_of_line(4)));
  CHECK_THROWS_AS(game.count(), Error);
  const Repaired repaired = repair_game(game.path);
  CHECK(read_file(repaired.kept_in) == game.bytes.substr(game.start_of_line(6)));
  CHECK(game.count() == 2);
}

TEST_CASE("Undo and redo find the state of any record of a large game", "[game]") {
  Ticked game(30, 4'000);
  for (std::int64_t commands = 1; commands <= 30; commands += 7) {
    OpenGame(game.path).play(Undo{commands}, {}, game.library);
    CHECK(game.count() == 30 - commands);
    OpenGame(game.path).play(Redo{commands}, {}, game.library);
    CHECK(game.count() == 30);
  }
  CHECK(game.is_sound());
}

TEST_CASE("Games are resumed while other commands play in them, and no tick is lost", "[processes]") {
  const Ticked game(1, 4'000);
  const auto run = game.shell.run(R"(murphy new counter.json --replace >/dev/null
    for i in {1..8}; do murphy tick & murphy resume 1 & done >/dev/null; wait
    ls murphy-game.jsonl* | wc -l; cat murphy-game.jsonl* | grep -c '"tick"\]'; murphy check murphy-game.jsonl* >/dev/null)");
  CHECK(run.output == "2\n9\n");
  CHECK(run.status == 0);
}

TEST_CASE("A kill at any moment of a replace or a resume loses no game", "[processes]") {
  const Ticked game(3, 400'000);
  const auto run = game.shell.run(R"(for pause in 0.002 0.005 0.01 0.02 0.04 0.08 0.15 0.3; do
    for command in 'new counter.json --replace' 'resume 1'; do
      murphy $command >/dev/null 2>&1 & sleep $pause; kill -9 $! 2>/dev/null; wait
      grep -qs '"tick 3' murphy-game.jsonl murphy-game.jsonl.old* || echo lost
    done
  done 2>/dev/null; murphy check murphy-game.jsonl >/dev/null && echo sound)");
  CHECK(run.output == "sound\n");
}

TEST_CASE("Twenty commands at once all count", "[processes]") {
  const Ticked game(0);
  const auto run = game.shell.run("for i in {1..20}; do murphy tick -f plain & done | cut -d' ' -f2 | sort -n | xargs");
  CHECK(run.output == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20\n");
  CHECK(game.count() == 20);
}

TEST_CASE("Of ten games started at once in one file, one wins, and nothing else is left", "[processes]") {
  const auto run = Shell().run("for i in {1..10}; do murphy new kit -f plain 2>/dev/null & done | wc -l; ls -A");
  CHECK(run.output == "1\nmurphy-game.jsonl\n");
}

TEST_CASE("A game is replaced while other commands play in it, and no tick is lost", "[processes]") {
  Ticked game(1);
  const auto run = game.shell.run(
      "for i in {1..6}; do murphy tick & murphy new counter.json --replace & done >/dev/null; wait; ls -A | wc -l; cat "
      "murphy-game.jsonl* | grep -c '\"tick\"\\]'");
  CHECK(run.output == "8\n7\n");
  CHECK(game.is_sound());
}

TEST_CASE("A kill in the middle of a write loses only the command that was being saved", "[processes]") {
  Ticked game(1);
  const std::string script = game.shell.script_for("exec murphy shout >/dev/null");
  bool landed = false;
  for (int attempt = 0; attempt < 100 && !landed; ++attempt) {
    game.become(game.bytes);
    const pid_t process = fork();
    if (process == 0) _exit(execlp("bash", "bash", "-c", script.c_str(), nullptr));
    // The record is megabytes long, so the file is seen to grow while it is being written.
    bool running = true;
    while (running && std::filesystem::file_size(game.path) == game.bytes.size())
      running = waitpid(process, nullptr, WNOHANG) == 0;
    REQUIRE(running);
    kill(process, SIGKILL);
    waitpid(process, nullptr, 0);
    landed = !read_file(game.path).ends_with("}\n");
  }
  REQUIRE(landed);
  CHECK(game.tick().warning.has_value());
  CHECK(game.count() == 2);
  CHECK(game.is_sound());
}

TEST_CASE("A write that fails part-way leaves the file as it was, unfinished record and all", "[game]") {
  const Ticked game(0);
  const std::string before = game.bytes + "{\"number\":2,\"he";
  game.become(before);
  const auto run = game.shell.run("ulimit -f 2; murphy note $(printf 'x%.0s' {1..3000})");
  CHECK(run.status == 1);
  CHECK(contains(run.output, "cannot write murphy-game.jsonl"));
  CHECK(read_file(game.path) == before);
}

TEST_CASE("Input and output wait on pipes that another program has made non-blocking", "[game]") {
  const auto run =
      Shell().run(R"(loosen() { perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) for STDIN, STDOUT; exec @ARGV' "$@"; }
    { sleep 0.3; echo d1; } | loosen murphy roll --each - -f plain | cat
    loosen murphy roll d1 -n 500000 -f plain </dev/null | { sleep 0.3; wc -l; })");
  CHECK(run.output == "1\n500000\n");
}

TEST_CASE("A read that a signal interrupts goes on", "[game]") {
  const Shell shell;
  REQUIRE(shell.run("mkfifo pipe").status == 0);
  struct sigaction interrupting{};
  struct sigaction before{};
  interrupting.sa_handler = [](int) {};
  sigaction(SIGUSR1, &interrupting, &before);
  const pid_t reader = getpid();
  const pid_t writer = fork();
  if (writer == 0) {
    const int pipe = open(shell.path("pipe").c_str(), O_WRONLY);
    for (int i = 0; i < 20; ++i) {
      usleep(2'000);
      kill(reader, SIGUSR1);
    }
    _exit(write(pipe, "late", 4) == 4 ? 0 : 1);
  }
  CHECK(read_file(shell.path("pipe")) == "late");
  waitpid(writer, nullptr, 0);
  sigaction(SIGUSR1, &before, nullptr);
}

}  // namespace
}  // namespace murphy::test
