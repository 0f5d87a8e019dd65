// Changing a saved game: starting one, making a move, and taking moves back.
#include "assembly.hpp"
#include "change_rules.hpp"
#include "moves.hpp"
#include "murphy/app/actions.hpp"
#include "murphy/app/calls.hpp"
#include "murphy/app/doubts.hpp"
#include "murphy/app/given.hpp"
#include "murphy/app/open_game.hpp"
#include "murphy/base/overloaded.hpp"
#include "murphy/engine/carry_over.hpp"
#include "murphy/engine/sides.hpp"
#include "rollables.hpp"
#include "running_rows.hpp"
#include "table_games.hpp"
#include "tellings.hpp"
#include "unit_moves.hpp"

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
  const std::string& path;
  const State& before;
  Words arguments;
  std::function<void(const Board&)> carry_out;
};

/// Does some work on a copy of the state. It stops at the first question that has no reply yet. Its luck is
/// recorded only where it will be needed, which is where a unit is hidden.
std::variant<Played, NeedsAnswer> attempt(const Work& work, Generator generator, const Answers& answers, bool records) {
  const Viewer reader = viewer_in(work.before, work.rules.pack, answers.reader);
  const auto play = [&](Chance& chance, Events& events, State& state) {
    work.carry_out({work.rules, work.library, chance, events, state, work.before, work.file, reader, work.path});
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

/// Puts the questions on the units' kinds to the referee, if he can be asked, and takes out the replies that it uses.
std::optional<NeedsAnswer> settle_kinds(Setup& setup, const Pack& pack, Answers& answers) try {
  if (!answers.typed.ask_decisions || !answers.reader.is_referee()) return std::nullopt;
  TypedChance referee(Generator(0), {.ask_decisions = true, .retry = answers.typed.retry},
                      [&](const Question& question) {
                        if (answers.replies.empty()) throw NeedsAnswer{question};
                        std::string reply = std::move(answers.replies.front());
                        answers.replies.erase(answers.replies.begin());
                        return reply;
                      });
  ask_for_groups(setup, pack, [&](const std::string& question) { return referee.decide(question, false); });
  return std::nullopt;
} catch (NeedsAnswer& needs) {
  return std::move(needs);
}

Words arguments_of(const Move& move) {
  const auto* act = std::get_if<Act>(&move);
  const auto* trigger = std::get_if<Trigger>(&move);
  return words_given(act != nullptr ? act->arguments : (trigger != nullptr ? trigger->arguments : Given()));
}

std::string summary_of(const Entry& entry) {
  return entry.lost ? "a command whose record was lost" : shortened(as_one_line(entry.command), 200);
}

Saved save(GameFile& file, Entry entry, State state) {
  entry.number = file.last().number + 1;
  entry.turn = state.turn;
  auto warning = file.append(entry, std::move(state));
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

/// The same record, with only what places it among the others.
Entry place_of(const Entry& entry) {
  return {.number = entry.number,
          .head = entry.head,
          .follows = entry.follows,
          .streams = entry.streams,
          .pack = entry.pack};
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
  if (last.request.find("files") != nullptr)
    fail(Blame::command, "the last command ({}) cannot be rerolled, since it changed the rules", summary_of(last));
  Move move = last.request.is(Json::Kind::null) ? move_from_format_1(last.command, file.rules()->pack)
                                                : move_from_saved(last.request);
  const auto leave_out = [&](Words& without) {
    without.insert(without.end(), reroll.without.begin(), reroll.without.end());
  };
  std::visit(
      Overloaded{[&](Act& act) { leave_out(act.without); }, [&](Trigger& trigger) { leave_out(trigger.without); },
                 [&](RollOf& roll) { leave_out(roll.tables.without); },
                 [&](DrawRows& draw) { leave_out(draw.without); },
                 [&](auto&) {
                   if (!reroll.without.empty())
                     fail(Blame::command, "the last command ({}) has no rows to leave out", summary_of(last));
                 }},
      move);
  return {std::move(move), std::move(entries.back()), last.command, true};
} catch (const UnplacedError& error) {
  fail(Blame::file, "the last command cannot be played again, as its record is damaged: {}", error.what());
}

/// A roll is saved with the whole path of each file, so that `reroll` rolls the same tables from any folder.
Move anchored(Move move, Library& library) {
  auto* roll = std::get_if<RollOf>(&move);
  if (roll == nullptr) return move;
  const std::vector<Rollable> rollables = read_rollables(*roll, library);
  for (std::size_t i = 0; i < rollables.size(); ++i) {
    if (std::holds_alternative<TableRoll>(rollables[i])) roll->what[i] = library.anchored(roll->what[i]);
  }
  return move;
}

Reply make_move(const Plan& plan, GameFile& file, const std::string& path, const Answers& answers, Library& library) {
  const GameRules& rules = *file.rules();
  const Revision revision = file.last().number;
  const State before = file.state_after(plan.base);
  // The dice depend on how many standing commands have used chance, so a command gets the same ones after `undo`. A
  // reroll's depend on the number of records too.
  const Generator generator(static_cast<std::uint64_t>(rules.seed), static_cast<std::uint64_t>(plan.base.streams),
                            plan.rerolls ? static_cast<std::uint64_t>(revision) : 0);
  const auto work = [&](const Board& board) { carry_out(plan.move, board); };
  auto result = attempt({rules, library, &file, path, before, arguments_of(plan.move), work}, generator, answers,
                        before.roster.has_hidden());
  if (auto* needs = std::get_if<NeedsAnswer>(&result)) {
    needs->revision = revision;
    needs->turn = before.turn;
    return std::move(*needs);
  }
  auto& [events, tellings, state, used_chance] = std::get<Played>(result);
  const bool keeps_request = used_chance || std::holds_alternative<Reveal>(plan.move);
  Cues cues = cues_after(before, state, rules.pack);
  Saved saved = save(file,
                     {.head = revision + 1,
                      .follows = plan.base.head,
                      .streams = plan.base.streams + (used_chance ? 1 : 0),
                      .command = plan.command,
                      .request = keeps_request ? saved_form(anchored(plan.move, library)) : Json(),
                      .remark = plan.rerolls ? "Rerolled: " + shortened(as_one_line(plan.command), 200) : "",
                      .events = std::move(events),
                      .tellings = std::move(tellings),
                      .pack = plan.base.pack},
                     std::move(state));
  saved.cues = std::move(cues);
  return saved;
}

/// Saves a record which makes that command the last that stands.
Saved go_to(const Entry& command, const char* by, const std::string& remark, GameFile& file) {
  const std::string turn = command.turn > 0 ? phrase(". It is turn {}.", command.turn) : "";
  return save(file,
              {.head = command.head,
               .follows = command.follows,
               .streams = command.streams,
               .command = {by},
               .remark = remark + turn,
               .pack = command.pack},
              file.state_after(command));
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
  return go_to(*base, "undo", "Undone: " + join(undone, "; "), file);
}

/// The commands that have been undone and can be redone, newest first.
std::vector<Entry> undone_in(const GameFile& file) {
  // Until another move is made, the records of undo and redo all follow the furthest that the game has come.
  std::int64_t furthest = file.last().number;
  if (furthest == file.last().head) return {};
  file.visit_all([&](Entry& entry) { return (furthest = entry.number) != entry.head; });
  std::vector<Entry> undone;
  file.visit_chain(furthest, [&](Entry& entry) {
    if (entry.number <= file.last().head) return false;
    if (!entry.lost) undone.push_back(std::move(entry));
    return true;
  });
  return undone;
}

/// As the log has it, but for its word on any reroll.
LogEntry as_listed(Entry entry) {
  entry.remark.clear();
  if (entry.lost) entry.command = {"lost"};
  return log_entry(std::move(entry));
}

Saved redo(const Redo& request, GameFile& file) {
  const std::vector<Entry> undone = undone_in(file);
  if (undone.empty()) fail_openly(Blame::command, "there is nothing to redo");
  if (request.commands > std::ssize(undone))
    fail(Blame::command, "only {} can be redone", counted(std::ssize(undone), "command"));
  const auto last = undone.rbegin() + request.commands;
  Words redone;
  std::transform(undone.rbegin(), last, std::back_inserter(redone), summary_of);
  const std::string rest = last == undone.rend() ? "" : phrase(". {} more can be redone", undone.rend() - last);
  return go_to(*std::prev(last), "redo", "Redone: " + join(redone, "; ") + rest, file);
}

}  // namespace

Makeup OpenGame::makeup() {
  return makeup_in(ReadLock(*this), path_);
}

std::vector<LogEntry> OpenGame::undoable(std::size_t most) {
  std::vector<LogEntry> entries;
  for (Entry& entry : last_standing(ReadLock(*this), most)) {
    if (entry.follows > 0) entries.push_back(as_listed(std::move(entry)));
  }
  return entries;
}

std::vector<LogEntry> OpenGame::redoable(std::size_t most) {
  std::vector<Entry> undone = undone_in(ReadLock(*this));
  std::vector<LogEntry> entries;
  for (; !undone.empty() && entries.size() < most; undone.pop_back())
    entries.push_back(as_listed(std::move(undone.back())));
  return entries;
}

Reply OpenGame::change_rules(const Request& request, const Answers& answers, Library& library,
                             std::optional<Revision> expected) {
  // A file may come from a terminal or a pipe, so the game is not locked while they are read.
  Makeup makeup;
  Revision read_at = 0;
  {
    const ReadLock file(*this);
    makeup = makeup_in(file, path_);
    read_at = file.last().number;
  }
  const auto* extend = std::get_if<Extend>(&request);
  NewRules next = extend != nullptr ? rules_after(*extend, makeup, pack(), library)
                                    : rules_after(std::get<Reload>(request), makeup, pack(), library);
  GameFile file = lock(File::Access::write);
  const Entry last = place_of(file.last());
  if (last.number != expected.value_or(read_at) || last.number != read_at || file.rules() != known_.rules)
    return Stale{};
  if (const Words kept = keep_running_rows(next.pack, pack(), file.state()); !kept.empty())
    add_sentence(next.news,
                 phrase("What is already running goes on by its old rule: {}.", shortened(listed(kept), 300)));
  const bool is_same = next.pack.source.text == pack().source.text;
  const Steps start(next.pack.start.begin() + (next.starts ? std::ssize(pack().parts) : std::ssize(next.pack.start)),
                    next.pack.start.end());
  const GameRules rules{known_.rules->format, known_.rules->seed, known_.rules->without, std::move(next.pack)};
  State state = carried_over(file.state(), pack(), rules.pack);
  note_homes(next.files, path_, library, state);
  const auto work = [&](const Board& board) {
    if (rules.pack.units.own) note_change_of_units(board);
    carry_out_start(start, board);
  };
  auto result = attempt({rules, library, &file, path_, state, {}, work},
                        Generator(static_cast<std::uint64_t>(rules.seed), static_cast<std::uint64_t>(last.streams)),
                        answers, state.roster.has_hidden());
  if (auto* needs = std::get_if<NeedsAnswer>(&result)) return needs->revision = last.number, std::move(*needs);
  auto& played = std::get<Played>(result);
  played.events.insert(played.events.begin(), Event::for_referee(next.news));
  played.events.front().literals = next.files;
  const auto note = extend != nullptr ? note_on(next.files, rules.pack, state, nullptr, library) : std::nullopt;
  Cues cues = cues_after(state, played.state, rules.pack);
  Saved saved = save(file,
                     {.head = last.number + 1,
                      .follows = last.head,
                      .streams = last.streams + (played.used_chance ? 1 : 0),
                      .command = std::move(next.command),
                      .request = saved_form(next.makeup, path_, library),
                      .events = std::move(played.events),
                      .tellings = std::move(played.tellings),
                      .pack = is_same ? last.pack : file.next_place(),
                      .reloaded = is_same ? "" : rules.pack.source.text},
                     std::move(played.state));
  known_ = file.known();
  saved.preamble = 1;
  saved.cues = std::move(cues);
  if (!saved.warning) saved.warning = note;
  return saved;
}

Reply OpenGame::play(const Request& request, const Answers& answers, Library& library,
                     std::optional<Revision> expected) {
  viewer_called(answers.reader);
  // A table may come from a terminal or a pipe, so the library reads it before the game is locked.
  const auto* reroll = std::get_if<Reroll>(&request);
  const auto* move = std::get_if<Move>(&request);
  if (std::holds_alternative<Reload>(request) || std::holds_alternative<Extend>(request))
    return change_rules(request, answers, library, expected);
  library.use_game(*known_.rules);
  if (const auto* roll = std::get_if<RollOf>(move)) refuse_slips(*roll, library);
  if (move != nullptr) anchored(*move, library);
  if (reroll != nullptr) {
    const Move last = plan_reroll(*reroll, lock(File::Access::read)).move;
    anchored(last, library);
  }

  GameFile file = lock(File::Access::write);
  const bool replaced = std::exchange(known_, file.known()).rules != file.rules();
  library.use_game(*known_.rules);
  if (expected && (replaced || *expected != file.last().number)) return Stale{};
  const auto play = [&]() -> Reply {
    if (move != nullptr)
      return make_move({*move, place_of(file.last()), words_of(*move, pack())}, file, path_, answers, library);
    if (reroll != nullptr) return make_move(plan_reroll(*reroll, file), file, path_, answers, library);
    return std::holds_alternative<Redo>(request) ? redo(std::get<Redo>(request), file)
                                                 : undo(std::get<Undo>(request), file);
  };
  Reply reply = play();
  // Whoever asked may still hold a reference to the pack.
  if (file.rules() == known_.rules) known_ = file.known();
  return reply;
}

Reply start_game(const NewGame& request, const std::string& path, const Answers& answers, Library& library) {
  Assembly assembly = request.same_rules ? Assembly(*request.same_rules) : Assembly();
  if (!request.same_rules) assembly.add(request.makeup, library);
  const GameRules rules{game_format, request.seed, request.without, assembly.pack()};
  const Words files = request.same_rules ? Words() : names_of(request.makeup.files);
  const auto refuse = [&] {
    fail(Blame::file, openly({.message = phrase("{} is there already", path), .remedy = Remedy::replace_game}));
  };
  Setup setup = request.setup;
  Answers for_start = answers;
  if (auto needs = settle_kinds(setup, rules.pack, for_start)) return std::move(*needs);
  State state = set_up(rules.pack, setup);
  note_homes(files, path, library, state);
  choose_how_to_pick(request.picks_at_random, state);
  if (path_exists(path) && !request.replace) refuse();
  auto note = note_on(files, rules.pack, state, request.setup.units ? &*request.setup.units : nullptr, library);
  const auto work = [&](const Board& board) { carry_out_start(rules.pack.start, board); };
  auto result = attempt({rules, library, nullptr, path, state, {}, work},
                        Generator(static_cast<std::uint64_t>(rules.seed)), for_start, state.roster.has_hidden());
  if (auto* needs = std::get_if<NeedsAnswer>(&result)) return std::move(*needs);
  auto& played = std::get<Played>(result);
  const Event opening = Event::for_all(phrase("A new game of {}.", rules.pack.title));
  played.events.insert(played.events.begin(), opening);
  for (Telling& telling : played.tellings) telling.events.insert(telling.events.begin(), opening);
  Cues cues = cues_after(state, played.state, rules.pack);
  Entry first{.streams = played.used_chance ? 1 : 0,
              .command = words_of(request),
              .request = saved_form(request.makeup, path, library),
              .events = std::move(played.events),
              .tellings = std::move(played.tellings),
              .turn = played.state.turn};
  if (!GameFile::create(path, rules, first, played.state, request.replace)) refuse();
  return Saved{log_entry(std::move(first)), 1, std::move(note), 1, std::move(cues)};
}

}  // namespace murphy
