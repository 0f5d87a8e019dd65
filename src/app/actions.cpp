#include "murphy/app/actions.hpp"

#include "murphy/base/names.hpp"

namespace murphy {

const Action& action_called(const std::vector<Action>& actions, const std::string& name, std::string_view kind) {
  if (const Action* action = find_action(actions, name)) return *action;
  // The players may know a pack's actions, but not what its effects wait on.
  const std::string message = unknown_name(kind, name, names_of(actions));
  fail(Blame::command, {.message = message,
                        .for_players = kind == "action" ? message : phrase("unknown {} '{}'", kind, shortened(name))});
}

void choose_how_to_pick(std::optional<bool> at_random, State& state) {
  if (at_random.value_or(false) && state.roster.empty())
    fail(Blame::command, openly({.message = "there are no named units to pick from", .option = "picks"}));
  state.roster.picks_at_random = at_random.value_or(state.roster.picks_at_random);
}

Play prepare(const OneOff& request, const Pack& pack, bool as_if_saved) {
  const Action& action = *pack.action(action_called(pack.actions, request.act.action, "action").name);
  if (action.needs_game && !as_if_saved) {
    fail(Blame::command, openly({.message = phrase("'{}' is only for a saved game", action.name),
                                 .remedy = Remedy::start_game,
                                 .subject = request.makeup.name()}));
  }
  Play play{&action, {}, set_up(pack, request.setup), action.needs_game};
  choose_how_to_pick(request.act.picks_at_random, play.state);
  play.arguments = bind_arguments(pack, action.arguments, request.act.arguments, play.state);
  check_exclusions(request.act.without, std::array{&pack});
  return play;
}

}  // namespace murphy
