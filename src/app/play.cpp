// Changing a saved game: starting one, making a move, and taking moves back.
#include "moves.hpp"
#include "murphy/app/actions.hpp"
#include "murphy/app/calls.hpp"
#include "murphy/app/doubts.hpp"
#include "murphy/app/given.hpp"
#include "murphy/app/kept_secret.hpp"
#include "murphy/app/open_game.hpp"
#include "murphy/base/overloaded.hpp"
#include "murphy/engine/carry_over.hpp"
#include "murphy/engine/sides.hpp"
#include "table_games.hpp"
#include "targets.hpp"
#include "tellings.hpp"

namespace murphy {
namespace {

/// What a move did. It has the number of no record yet.
struct Played {
  std::vector<Event> events;
  std::vector<Telling> tellings;
  State state;
  bool used_chance = false;
};

struct Work {
  const GameRules& rules;
  Library& library;
  const GameFile* file;
  const State& before;
  Words arguments;
  std::function<void(const Board&)> carry_out;
};

/// Does some work on a copy of the state. It stops at the first question that has no reply yet. Its luck is
/// recorded only where it will be needed, which is where a unit is hidden.
std::variant<Played, NeedsAnswer> attempt(const Work& work, Generator generator, const Answers& answers, bool records) {
  const Viewer reader = viewer_in(work.before, work.rules.pack, answers.reader);
  const auto play = [&](Chance& chance, Events& events, State& state) {
    work.carry_out({work.rules, work.library, chance, events, state, work.before, work.file, reader});
  };
  auto reply = answers.replies.begin();
  TypedChance typed(generator, answers.typed, [&](const Question& question) {
    return reply != answers.replies.end() ? *reply++ : throw NeedsAnswer{question};
  });
  Recorder recorder(typed);
  TrueMove move{work.rules.pack, recorder.script, work.before, nullptr, work.arguments, play};
  Events events;
  Played played{.state = work.before};
  try {
    play(records ? static_cast<Chance&>(recorder) : typed, events, played.state);
  } catch (NeedsAnswer& needs) {
    return NeedsAnswer{as_put_to(reader, std::move(needs.question), work.before),
                       told_so_far(move, events.finished(), reader)};
  }
  typed.finish();
  if (!records && played.state.roster.has_hidden()) return attempt(work, generator, answers, true);
  played.events = {events.all().begin(), events.all().end()};
  played.used_chance = typed.uses() > 0;
  move.after = &played.state;
  played.tellings = tell_everyone(move, played.state, played.events);
  return played;
}

Words arguments_of(const Move& move) {
  const auto* act = std::get_if<Act>(&move);
  const auto* trigger = std::get_if<Trigger>(&move);
  return words_given(act != nullptr ? act->arguments : (trigger != nullptr ? trigger->arguments : Given()));
}

std::string summary_of(const Entry& entry) {
  return entry.lost ? "a command whose record was lost" : shortened(as_one_line(entry.command), 200);
}

Saved save(GameFile& file, Entry entry) {
  entry.number = file.last().number + 1;
  auto warning = file.append(entry);
  const std::size_t remarks = entry.remark.empty() ? 0 : 1;
  return {log_entry(std::move(entry)), file.last().number, std::move(warning), remarks};
}

/// The last commands that stand, newest first. The game's start is the oldest.
std::vector<Entry> last_standing(const GameFile& file, std::size_t count) {
  std::vector<Entry> entries;
  file.visit_standing([&](Entry& entry) {
    entries.push_back(std::move(entry));
    return entries.size() < count;
  });
  return entries;
}

/// A move, and the record that it builds on.
struct Plan {
  Move move;
  Entry base;
  Words command;
  bool rerolls = false;
};

Plan plan_reroll(const Reroll& reroll, const GameFile& file) try {
  std::vector<Entry> entries = last_standing(file, 2);
  if (entries.size() < 2) fail(Blame::command, "there is nothing to reroll");
  if (entries.back().lost)
    fail(Blame::command, "the record before the last command was lost, so that command cannot be played again");
  const Entry& last = entries.front();
  if (last.streams == entries.back().streams) {
    fail(Blame::command, "the last command ({}) used no dice or cards, so there is nothing to reroll",
         summary_of(last));
  }
  Move move = last.request.is(Json::Kind::null) ? move_from_format_1(last.command, file.rules()->pack)
                                                : move_from_saved(last.request);
  const auto leave_out = [&](Words& without) {
    without.insert(without.end(), reroll.without.begin(), reroll.without.end());
  };
  std::visit(
      Overloaded{[&](Act& act) { leave_out(act.without); }, [&](Trigger& trigger) { leave_out(trigger.without); },
                 [&](RollOf& roll) { leave_out(roll.tables.without); },
                 [&](DrawRows& draw) { leave_out(draw.without); }, [](auto&) {}},
      move);
  return {std::move(move), std::move(entries.back()), last.command, true};
} catch (const UnplacedError& error) {
  fail(Blame::file, "the last command cannot be played again, as its record is damaged: {}", error.what());
}

/// A roll is saved with the whole path of each file, so that `reroll` rolls the same tables from any folder.
Move anchored(Move move, Library& library) {
  auto* roll = std::get_if<RollOf>(&move);
  if (roll == nullptr) return move;
  const std::vector<Target> targets = read_targets(*roll, library);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (std::holds_alternative<TableRoll>(targets[i])) roll->what[i] = library.anchored(roll->what[i]);
  }
  return move;
}

Reply make_move(const Plan& plan, GameFile& file, const Answers& answers, Library& library) {
  const GameRules& rules = *file.rules();
  const Revision revision = file.last().number;
  // The dice depend on how many standing commands have used chance, so a command gets the same ones after `undo`. A
  // reroll's depend on the number of records too.
  const Generator generator(static_cast<std::uint64_t>(rules.seed), static_cast<std::uint64_t>(plan.base.streams),
                            plan.rerolls ? static_cast<std::uint64_t>(revision) : 0);
  const auto work = [&](const Board& board) { carry_out(plan.move, board); };
  auto result = attempt({rules, library, &file, plan.base.state, arguments_of(plan.move), work}, generator, answers,
                        plan.base.state.roster.has_hidden());
  if (auto* needs = std::get_if<NeedsAnswer>(&result)) {
    needs->revision = revision;
    needs->turn = plan.base.state.turn;
    return std::move(*needs);
  }
  auto& [events, tellings, state, used_chance] = std::get<Played>(result);
  const bool keeps_request = used_chance || std::holds_alternative<Reveal>(plan.move);
  Cues cues = cues_after(plan.base.state, state, rules.pack);
  Saved saved = save(file, {.head = revision + 1,
                            .follows = plan.base.head,
                            .streams = plan.base.streams + (used_chance ? 1 : 0),
                            .command = plan.command,
                            .request = keeps_request ? saved_form(anchored(plan.move, library)) : Json(),
                            .remark = plan.rerolls ? "Rerolled: " + shortened(as_one_line(plan.command), 200) : "",
                            .events = std::move(events),
                            .tellings = std::move(tellings),
                            .state = std::move(state),
                            .pack = plan.base.pack});
  saved.cues = std::move(cues);
  return saved;
}

Saved undo(const Undo& request, GameFile& file) {
  Words undone;
  std::optional<Entry> base;
  file.visit_standing([&](Entry& entry) {
    // Nobody knows the state that a lost record left, so it is undone along with what followed it.
    if (std::ssize(undone) >= request.commands && !entry.lost) {
      base = std::move(entry);
    } else if (entry.follows > 0) {
      undone.push_back(summary_of(entry));
    }
    return !base;
  });
  if (undone.empty()) fail(Blame::command, "there is nothing to undo");
  if (!base) fail(Blame::command, "only {} can be undone", counted(std::ssize(undone), "command"));
  const std::string turn = base->state.turn > 0 ? phrase(". It is turn {}.", base->state.turn) : "";
  return save(file, {.head = base->head,
                     .follows = base->follows,
                     .streams = base->streams,
                     .command = {"undo"},
                     .remark = "Undone: " + join(undone, "; ") + turn,
                     .state = std::move(base->state),
                     .pack = base->pack});
}

/// The file that a game's pack is read from, if any, so that `reload` finds it again from any folder.
Json origin_of(const std::string& pack, const std::string& game_path, const Library& library) {
  const auto file = library.file_beside(game_path, pack);
  return file ? Json::of_texts({{"file", *file}}) : Json();
}

/// Where the game's present pack came from. Without a file on record, it is whatever that command called it.
NewGame source_of_pack(const GameFile& file, const std::string& game_path) {
  NewGame source;
  file.visit_standing([&](Entry& entry) {
    if (entry.number == file.last().pack.record && entry.command.size() > 1) {
      const Json* origin = entry.request.find("file");
      source.pack = origin != nullptr ? path_from(std::string(folder_of(game_path)), origin->text) : entry.command[1];
    }
    if (entry.number == 1) source.each_turn = text_in(options_in_words(entry.command), "each-turn");
    return true;
  });
  return source;
}

/// For the referee, on what a file has kept from the players.
std::optional<Diagnostic> note_of_secrets(const Pack& file, const State& state) {
  std::string kept = kept_secret(file, state.roster.all());
  if (kept.empty()) return std::nullopt;
  return Diagnostic{.message = std::move(kept), .severity = Severity::note};
}

Saved reload(const std::string& name, Json origin, const Pack& pack, GameFile& file) {
  const Pack& old = file.rules()->pack;
  const Entry& last = file.last();
  check_exclusions(file.rules()->without, std::array{&pack});
  const bool is_same = pack.source.text == old.source.text;
  const std::string text = is_same ? phrase("The game has {} just as it is already.", name)
                                   : phrase("The game goes on under {} as it now is.", name);
  return save(file, {.head = last.number + 1,
                     .follows = last.head,
                     .streams = last.streams,
                     .command = {"reload", name},
                     .request = std::move(origin),
                     .events = {Event::for_referee(text)},
                     .state = carried_over(last.state, old, pack),
                     .pack = is_same ? last.pack : file.next_place(),
                     .reloaded = is_same ? "" : pack.source.text});
}

}  // namespace

Reply OpenGame::play(const Request& request, const Answers& answers, Library& library,
                     std::optional<Revision> expected) {
  viewer_called(answers.reader);
  // A table may come from a terminal or a pipe, so the library reads it before the game is locked.
  const auto* reroll = std::get_if<Reroll>(&request);
  const auto* move = std::get_if<Move>(&request);
  if (const auto* again = std::get_if<Reload>(&request)) {
    NewGame source = source_of_pack(lock(File::Access::read), path_);
    source.pack = again->pack.value_or(source.pack);
    if (!library.load(source.pack).imported) source.each_turn.reset();
    const Pack newer = load_pack(rules_for(source, library));
    GameFile file = lock(File::Access::write);
    return reload(source.pack, origin_of(source.pack, path_, library), newer, file);
  }
  library.use_game(*rules_);
  if (const auto* roll = std::get_if<RollOf>(move)) refuse_slips(*roll, library);
  if (move != nullptr) anchored(*move, library);
  if (reroll != nullptr) {
    const Move last = plan_reroll(*reroll, lock(File::Access::read)).move;
    anchored(last, library);
  }

  GameFile file = lock(File::Access::write);
  const bool replaced = std::exchange(rules_, file.rules()) != file.rules();
  library.use_game(*rules_);
  if (expected && (replaced || *expected != file.last().number)) return Stale{};
  if (move != nullptr) return make_move({*move, file.last(), words_of(*move, pack())}, file, answers, library);
  if (reroll != nullptr) return make_move(plan_reroll(*reroll, file), file, answers, library);
  return undo(std::get<Undo>(request), file);
}

Reply start_game(const NewGame& request, const std::string& path, const Answers& answers, Library& library) {
  const GameRules rules{game_format, request.seed, request.without, load_pack(rules_for(request, library))};
  const auto refuse = [&] {
    fail(Blame::file, openly({.message = phrase("{} is there already", path), .remedy = Remedy::replace_game}));
  };
  State state = set_up(rules.pack, request.setup);
  state.length = request.turns;
  choose_how_to_pick(request.picks_at_random, state);
  if (path_exists(path) && !request.replace) refuse();
  auto note = note_of_secrets(library.load(request.pack), state);
  auto result = attempt({rules, library, nullptr, state, {}, carry_out_start},
                        Generator(static_cast<std::uint64_t>(rules.seed)), answers, state.roster.has_hidden());
  if (auto* needs = std::get_if<NeedsAnswer>(&result)) return std::move(*needs);
  auto& played = std::get<Played>(result);
  const Event opening = Event::for_all(phrase("A new game of {}.", rules.pack.title));
  played.events.insert(played.events.begin(), opening);
  for (Telling& telling : played.tellings) telling.events.insert(telling.events.begin(), opening);
  Entry first{.streams = played.used_chance ? 1 : 0,
              .command = words_of(request),
              .request = origin_of(request.pack, path, library),
              .events = std::move(played.events),
              .tellings = std::move(played.tellings),
              .state = std::move(played.state)};
  if (request.keeps_old && is_regular_file(path)) {
    const File old(path, File::Access::read, File::Locked{});
    keep_beside(path, old.read_at(0, old.size()), "old");
  }
  if (!GameFile::create(path, rules, first, request.replace)) refuse();
  return Saved{log_entry(std::move(first)), 1, std::move(note), 1};
}

}  // namespace murphy
