#include "murphy/app/batch.hpp"

#include <algorithm>

#include "murphy/app/actions.hpp"
#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/sides.hpp"
#include "roller.hpp"
#include "tellings.hpp"
#include "whom.hpp"

namespace murphy {
namespace {

/// The only dice in a formula, if they are always as many and as large.
const Pool* only_pool(const Formula& dice) {
  std::vector<const Expr*> terms;
  dice.expr.walk([&](const Expr& part) {
    if (part.as<Expr::Dice>() != nullptr) terms.push_back(&part);
  });
  const Pool* pool = terms.size() == 1 && terms[0]->operands.empty() ? terms[0]->as<Expr::Dice>()->pool.get() : nullptr;
  return pool != nullptr && !pool->reroll && !pool->explode && pool->die.digits == 1 ? pool : nullptr;
}

}  // namespace

class Batch::Runs {
 public:
  Runs(Library& shelves, Luck luck, RollOf roll, Detail detail)
      : library(&shelves),
        request(std::move(roll)),
        seed(static_cast<std::uint64_t>(luck.seed)),
        reader(luck.reader),
        has_typed_dice(!luck.typed.dice.empty() || luck.typed.ask_dice),
        chance(Generator(seed), std::move(luck.typed),
               [this, asker = std::move(luck.asker)](const Question& question) {
                 if (!recorder) return asker(question, events.finished());
                 return asker(as_put_to(reader, question, play.state),
                              told_so_far(true_move(nullptr), events.finished(), reader));
               }),
        roller(chance, events, request, detail, reader),
        for_totals(chance, events, Detail::words) {}

  /// Where only dice are rolled, there is no secret for an error to give away.
  void make_public_if_harmless(const Error& error) const {
    const auto is_dice = [](const Rollable& rollable) { return std::holds_alternative<Formula>(rollable); };
    if (!rollables.empty() && std::ranges::all_of(rollables, is_dice))
      fail(error.blame(), openly(error.diagnostics().front()));
  }

  [[nodiscard]] TrueMove true_move(const State* after) const {
    const auto again = [this](Chance& luck, Events& told, State& state) {
      Interpreter second(*pack, luck, told, {act.without});
      Play known{play.action, bind_arguments(*pack, play.action->arguments, act.arguments, state), state};
      second.play(known);
      state = std::move(second.position().state);
    };
    return {*pack, recorder->script, play.state, after, words_given(act.arguments), again};
  }

  Library* library;
  RollOf request;
  std::uint64_t seed;
  Viewer reader;
  bool has_typed_dice;
  Events events;
  TypedChance chance;

  // For dice and tables.
  Roller roller;
  State game;
  DiceRoller for_totals;
  std::vector<Rollable> rollables;
  const Pool* only_pool = nullptr;
  std::unordered_map<std::string, Rollable> unlisted;
  std::vector<const Pack*> unlisted_packs;

  // For an action.
  std::optional<Interpreter> interpreter;
  Play play;
  const Pack* pack = nullptr;
  Act act;
  std::optional<Recorder> recorder;  // there if units are hidden from the reader
  std::vector<Event> retold;
};

Batch::Batch(const RollOf& request, Library& library, Luck luck, Detail detail)
    : runs_(std::make_unique<Runs>(library, std::move(luck), request, detail)) {
  if (!request.what.empty()) runs_->rollables = read_rollables(request, library);
  if (gives_totals() && !runs_->has_typed_dice)
    runs_->only_pool = only_pool(std::get<Formula>(runs_->rollables.front()));
}

Batch::Batch(const OneOff& request, Library& library, Luck luck, Detail detail)
    : runs_(std::make_unique<Runs>(library, std::move(luck), RollOf(), detail)) {
  const Pack& pack =
      request.makeup.is_plain() ? library.select(request.makeup.name()).pack : library.load(request.makeup);
  runs_->play = prepare(request, pack);
  runs_->reader = viewer_in(runs_->play.state, pack, runs_->reader);
  runs_->pack = &pack;
  runs_->act = request.act;
  const bool retells = !runs_->reader.is_referee() && runs_->play.state.roster.has_hidden();
  Chance& chance = retells ? static_cast<Chance&>(runs_->recorder.emplace(runs_->chance)) : runs_->chance;
  runs_->interpreter.emplace(pack, chance, runs_->events, TableOptions{request.act.without},
                             retells ? Detail::words_and_dice : detail);
}

Batch::~Batch() = default;

void Batch::use_game(const Pack& pack, State state) try {
  runs_->game = runs_->reader.is_referee() ? std::move(state) : as_known_to(runs_->reader, state, pack);
  const std::string& whom = runs_->request.whom;
  runs_->roller.use_game({&pack, &runs_->game},
                         whom.empty() ? std::nullopt : std::optional(whom_called(whom, runs_->game, pack)));
} catch (const UnplacedError& error) {
  fail(Blame::command, openly({.message = error.what(), .option = "for"}));
}

bool Batch::has_lost_changes() const {
  return runs_->roller.has_lost_changes();
}

std::int64_t Batch::roll_count(const Formula& dice) {
  SeededChance apart{Generator(runs_->seed, 1)};
  Events unseen;
  DiceRoller roller(runs_->has_typed_dice ? static_cast<Chance&>(runs_->chance) : apart, unseen, Detail::words);
  return std::clamp<std::int64_t>(roller.total_of(dice), 0, limits::count);
}

std::span<const Event> Batch::run() try {
  runs_->events.clear();
  if (runs_->interpreter) runs_->interpreter->play(runs_->play);
  for (const Rollable& rollable : runs_->rollables) runs_->roller.roll(rollable);
  if (!runs_->recorder) return runs_->events.all();
  const auto retold = retell(runs_->true_move(&runs_->interpreter->position().state), runs_->reader);
  runs_->recorder->script = {};
  runs_->retold = as_told_to(runs_->reader, retold ? retold->events : std::span<const Event>(runs_->events.all()));
  return runs_->retold;
} catch (const Error& error) {
  runs_->make_public_if_harmless(error);
  throw;
}

std::span<const Event> Batch::roll(const std::string& what) {
  constexpr std::size_t most_remembered = 1'000;
  Runs& runs = *runs_;
  auto rollable = runs.unlisted.find(what);
  if (rollable == runs.unlisted.end()) {
    if (runs.unlisted.size() == most_remembered) runs.unlisted.clear();
    rollable = runs.unlisted.emplace(what, read_rollable(what, runs.request, *runs.library)).first;
    const auto* table = std::get_if<TableRoll>(&rollable->second);
    if (table != nullptr && std::ranges::count(runs.unlisted_packs, table->pack) == 0) {
      runs.unlisted_packs.push_back(table->pack);
      check_options(runs.request, runs.unlisted_packs);
    }
  }
  runs.events.clear();
  runs.roller.roll(rollable->second);
  return runs.events.all();
}

bool Batch::gives_totals() const {
  const auto* dice = runs_->rollables.size() == 1 ? std::get_if<Formula>(&runs_->rollables.front()) : nullptr;
  return dice != nullptr && dice->expr.gives_number() && !runs_->request.listing.any() && runs_->request.whom.empty();
}

void Batch::run_totals(std::span<std::int64_t>& totals) {
  const Formula& dice = std::get<Formula>(runs_->rollables.front());
  std::size_t made = 0;
  try {
    for (; made < totals.size(); ++made) totals[made] = runs_->for_totals.total_of(dice);
  } catch (const Error&) {
    totals = totals.first(made);
    throw;
  }
}

std::size_t Batch::throws() const {
  constexpr std::int64_t most = 10'000;
  if (runs_->only_pool == nullptr) return 0;
  std::int64_t count = 1;
  for (std::int64_t die = 0; die < runs_->only_pool->count && count <= most; ++die)
    count *= runs_->only_pool->die.sides;
  return count <= most ? static_cast<std::size_t>(count) : 0;
}

std::size_t Batch::next_throw() const {
  return runs_->chance.foresee(runs_->only_pool->count, runs_->only_pool->die.sides);
}

void Batch::finish() const try {
  runs_->chance.finish();
  if (runs_->rollables.empty()) check_options(runs_->request, runs_->unlisted_packs);
} catch (const Error& error) {
  runs_->make_public_if_harmless(error);
  throw;
}

}  // namespace murphy
