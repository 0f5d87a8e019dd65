#include "secret_moves.hpp"

#include <algorithm>

#include "murphy/app/last_secret.hpp"
#include "murphy/app/standing.hpp"
#include "murphy/base/names.hpp"
#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/make_public.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/engine/untold_scores.hpp"
#include "tellings.hpp"
#include "unit_moves.hpp"

namespace murphy {
namespace {

constexpr std::string_view revealed = "Revealed:";

/// What is to be made public.
struct Secret {
  UnitIds units;
  std::vector<std::int64_t> effects;
  std::vector<Event> events;
  std::optional<std::pair<State, State>> told_move;  ///< before and after the command whose words those are
};

/// Leaving aside the units that it is on.
bool is_kept_back(const Effect& effect, const Pack& pack) {
  return !effect.audience.is_everyone() || (rule_of(effect, pack).hidden && !effect.is_revealed);
}

/// The unit of that name that was lost while it was hidden, if there is one.
UnitIds lost_in_hiding(const std::string& name, const Roster& roster) {
  for (UnitId id = 0; id < roster.all().size(); ++id) {
    const Unit& unit = roster[id];
    if (unit.is_lost && unit.is_hidden &&
        (same_name(unit.name, name) || same_name(phrase("{}:{}", unit.side, unit.name), name)))
      return {id};
  }
  return {};
}

Secret secret_called(const Reveal& reveal, const Board& board) {
  const State& truth = board.truth;
  const Pack& pack = board.rules.pack;
  const std::string name = join(reveal.names, " ");
  const auto refuse = [&](std::string message) {
    fail(Blame::command,
         {.message = std::move(message), .for_players = phrase("nothing hidden goes by '{}'", shortened(name))});
  };
  UnitIds units;
  try {
    if (!reveal.is_effect) units = truth.roster.find_each(reveal.names);
  } catch (const UnplacedError&) {
    units =
        lost_in_hiding(name, truth.roster);  // or it may be an effect's name, and if not, the choices are listed below
  }
  const auto in_sight = std::ranges::find_if(units, [&](UnitId id) { return !truth.roster[id].is_hidden; });
  const bool are_hidden = !units.empty() && in_sight == units.end();
  const Effect* effect = effect_called(name, truth, pack);
  if (effect != nullptr && is_kept_back(*effect, pack)) {
    if (!are_hidden) return {.effects = {effect->id}};
    const Unit& unit = truth.roster[units.front()];
    fail(Blame::command, {.message = phrase("a unit and an effect both go by '{}'. For the unit, write {}:{}",
                                            shortened(name), unit.side, unit.name),
                          .remedy = Remedy::reveal_effect});
  }
  if (are_hidden) return {.units = units};
  for (const Effect::Mark& mark :
       units.empty() && effect != nullptr ? std::span(effect->on) : std::span<const Effect::Mark>()) {
    if (truth.roster[mark.unit].is_hidden)
      refuse(phrase("{0} is on {1}, which is hidden. Reveal {1}, and the effect comes into view with it", effect->name,
                    truth.roster[mark.unit].name));
  }
  if (!units.empty() || effect != nullptr)
    refuse(phrase("{} is not hidden", units.empty() ? effect->name : truth.roster[*in_sight].name));
  UnitIds hidden = truth.roster.in_play(pack.units);
  std::erase_if(hidden, [&](UnitId id) { return !truth.roster[id].is_hidden; });
  Words names = truth.roster.handles_of(hidden);
  for (const Effect& each : truth.effects) {
    if (is_kept_back(each, pack)) names.push_back(each.name);
  }
  refuse(names.empty() ? "no unit or effect is hidden" : unknown_name("hidden unit or effect", name, names));
  return {};
}

/// Its words that not everyone has heard, as an event for all. A reminder is no news, and has none.
std::optional<Event> secret_of(const Event& event) {
  std::string words = event.audience().is_everyone() ? "" : event.text;
  add_sentence(words, trim(replaced(event.secret, do_not_read_out, "")));
  if (words.empty() || event.role == Role::aside) return std::nullopt;
  return Event{
      .who = event.who, .title = event.title, .text = phrase("{} {}", revealed, words), .literals = event.literals};
}

/// The units that one of Murphy's own commands hid, or the effect that it kept back, if they are so still.
Secret hidden_by(const Entry& entry, const State& earlier, const State& after, const Board& board) {
  Secret secret;
  const Roster& now = board.truth.roster;
  for (UnitId id = 0; entry.command.front() == "unit" && id < after.roster.all().size(); ++id) {
    const bool was_hidden = id < earlier.roster.all().size() && earlier.roster[id].is_hidden;
    if (!was_hidden && after.roster[id].is_hidden && now[id].is_hidden && !now[id].is_lost) secret.units.push_back(id);
  }
  for (const Effect& effect : board.truth.effects) {
    const bool is_own = rule_of(effect, board.rules.pack).name.empty();
    if (is_own && Range{earlier.effects_started + 1, after.effects_started}.holds(effect.id) &&
        is_kept_back(effect, board.rules.pack))
      secret.effects.push_back(effect.id);
  }
  return secret;
}

Secret last_secret(const Board& board) {
  Secret secret;
  std::optional<Entry> teller;
  board.file->visit_standing([&](Entry& entry) {
    if (teller) {
      const auto& [earlier, after] =
          secret.told_move.emplace(board.file->state_after(entry), board.file->state_after(*teller));
      Secret hidden = hidden_by(*teller, earlier, after, board);
      if (!hidden.units.empty() || !hidden.effects.empty()) secret = std::move(hidden);
      return false;
    }
    // To go back past an earlier telling would give away a secret for a slip of the finger.
    if (entry.command == Words{"reveal"} && entry.request.find("own") != nullptr) return false;
    const bool is_reload = entry.request.find("files") != nullptr
                               ? entry.number > 1
                               : entry.command.front() == "reload" && board.rules.pack.action("reload") == nullptr;
    for (const Event& event : is_reload ? std::span<const Event>() : entry.events) {
      if (auto told = secret_of(event)) secret.events.push_back(std::move(*told));
    }
    const auto was_retold = [](const Event& event) {
      return event.role != Role::aside && event.secret.ends_with(do_not_read_out);
    };
    if (secret.events.empty() && std::ranges::any_of(entry.events, was_retold))
      fail(Blame::command,
           "the last secret is only what a hidden unit had to do with an event. Reveal a unit by its name");
    if (!secret.events.empty()) teller = std::move(entry);
    return true;
  });
  if (!teller) fail_openly(Blame::command, "there is no secret to tell, or the last one has been told already");
  Roster known = board.truth.roster;
  known.show_to(Viewer::players());
  for (const std::string& name : unknown_names(known)) {
    const auto names_it = [&](const Event& event) {
      return event.who == name ||
             without_names(event.title + " " + event.text, {name}) != event.title + " " + event.text;
    };
    if (std::ranges::any_of(secret.events, names_it))
      fail(Blame::command, "the last secret names {}, which is hidden. Reveal that unit first", name);
  }
  return secret;
}

void reveal_units(const UnitIds& all, const Board& board) {
  Roster& roster = board.state.roster;
  for (const UnitId id : all) roster.set_hidden(id, false);
  for (const UnitIds& ids : units_by_side(all, board)) {
    Words names;
    for (const UnitId id : ids) {
      std::string about = roster[id].kind;
      if (roster[id].is_lost) extend(about, ", ", "lost");
      names.push_back(about.empty() ? roster[id].name : phrase("{} ({})", roster[id].name, about));
    }
    board.events.add() = about_units(roster, ids, phrase("{} {}.", revealed, listed(names)));
  }
  for (Event& event : tell_open_scores(board.state)) board.events.add() = std::move(event);
}

void reveal_effect(std::int64_t id, const Board& board) {
  const Effect& real = *std::ranges::find(board.truth.effects, id, &Effect::id);
  const auto is_hidden = [&](const Effect::Mark& mark) { return board.truth.roster[mark.unit].is_hidden; };
  if (!real.on.empty() && std::ranges::all_of(real.on, is_hidden))
    fail(Blame::command, "{} is on {}, which is hidden. Reveal that unit first", real.name,
         board.truth.roster[real.on.front().unit].name);
  State& state = board.state;
  if (effect_with(id, state) == nullptr)
    add_effect_as(id, state, as_first_seen(real, state.roster, unknown_names(state.roster)));
  Effect& effect = *effect_with(id, state);
  std::erase_if(effect.on, [&](const Effect::Mark& mark) { return !state.roster.knows(mark.unit); });
  effect.audience = {};
  effect.is_revealed = true;
  if (effect.text.empty()) effect.text = std::exchange(effect.secret, {});
  board.events.add() = summary_of(view_of(effect, rule_of(effect, board.rules.pack), state.roster), revealed);
  board.events.last().literals = state.literals;
}

/// All that a viewer could be shown of how the game stands.
std::vector<PublicEvent> all_in_sight(const Viewer& viewer, State state, const Pack& pack) {
  state.roster.show_to(viewer);
  std::vector<Event> events = pack_status(state, pack);
  const Standing standing = standing_of(viewer, state, pack);
  events.push_back(Event::for_all(std::to_string(standing.turn)));
  for (const EffectView& effect : standing.effects) events.push_back(summary_of(effect, ""));
  for (const UnitView& unit : standing.units) events.push_back(Event::for_all(unit.handle));
  return heard_by(viewer, events);
}

}  // namespace

void carry_out(const Reveal& reveal, const Board& board) {
  Secret secret = reveal.names.empty() ? last_secret(board) : secret_called(reveal, board);
  reveal_units(secret.units, board);
  for (const std::int64_t effect : secret.effects) reveal_effect(effect, board);
  for (Event& event : secret.events) board.events.add() = std::move(event);
  if (const auto& move = secret.told_move) make_public(move->first, move->second, board.rules.pack, board.state);
}

std::vector<PublicEvent> last_secret_as_told(const std::string& path, Library& library) {
  const GameFile file(path, File::Access::read);
  const State& truth = file.state();
  State state = truth;
  NoChance chance;
  Events events;
  carry_out(Reveal{}, {*file.rules(), library, chance, events, state, truth, &file, Viewer::referee(), path});
  return heard_by(Viewer::players(), events.all());
}

void check_kept_among(const Audience& audience, const Board& board) {
  const Pack& pack = board.rules.pack;
  if (const auto events = board.events.all();
      !audience.side.empty() && !events.empty() && std::ranges::all_of(events, &Event::hidden))
    fail(Blame::command, {.message = phrase("this table is secret, so {} would be told nothing. Roll it for yourself, "
                                            "and tell them in a note. Nothing has been rolled",
                                            audience.side),
                          .option = "to"});
  Words sides = sides_of(board.truth, pack);
  sides.emplace_back();
  const auto would_see = [&](const std::string& side) {
    const Viewer viewer = Viewer::of_side(side);
    return !audience.includes(viewer) &&
           all_in_sight(viewer, board.truth, pack) != all_in_sight(viewer, board.state, pack);
  };
  if (std::ranges::none_of(sides, would_see) && !next_pick(board.state, pack, board.truth.effects_started)) return;
  fail(Blame::command, {.message = "this roll cannot be kept secret, since it would change something that the others "
                                   "can see. Nothing has been rolled",
                        .option = audience.is_referee_only ? "secret" : "to"});
}

}  // namespace murphy
