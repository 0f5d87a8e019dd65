// Several packs and table files in one game, with one turn, one roster and one set of options.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "pack_reader.hpp"

namespace murphy {
namespace {

/// So that no name which they set is seen by another pack's steps.
Step in_routine_of_its_own(Steps steps, std::span<const Argument> arguments, Pack& pack) {
  Routine routine{.name = "a pack's own steps", .steps = std::move(steps)};
  verb::Call call{pack.routines.size(), {}};
  for (const Argument& argument : arguments)
    call.arguments.push_back({Expr::Name{routine.takes.emplace_back(argument.variable)}});
  pack.routines.push_back(std::move(routine));
  return {.verb = std::move(call)};
}

using DueAt = verb::Due::Moment;

Steps tables_due(const std::string& part, DueAt moment, const Pack& pack) {
  Steps steps;
  for (std::size_t index = 0; index < pack.table_keys.size(); ++index) {
    const Table& table = pack.tables[index];
    if (table.part == part && table.when && (moment == DueAt::turn ? !table.when->turns.empty() : table.when->at_start))
      steps.push_back({.verb = verb::Due{{index}, moment}, .offset = table.offset});
  }
  return steps;
}

void append_steps(Steps& steps, Steps more) {
  std::ranges::move(more, std::back_inserter(steps));
}

void add_arguments(const Action& part, Action& turn) {
  for (Argument argument : part.arguments) {
    if (std::ranges::count(turn.arguments, argument.name, &Argument::name) > 0) continue;
    argument.positional = argument.positional && turn.arguments.empty();
    turn.arguments.push_back(std::move(argument));
  }
}

void combine_turns(std::vector<PartSteps>& parts, Pack& pack) {
  const auto own =
      std::ranges::find_if(pack.actions, [](const Action& action) { return same_name(action.name, "turn"); });
  Action turn = own != pack.actions.end() ? *own
                                          : Action{.name = "turn",
                                                   .help = "Start the next turn, and roll the tables that are due.",
                                                   .needs_game = true};
  turn.steps.clear();
  bool adds_anything = false;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Steps due = tables_due(pack.parts[i], DueAt::turn, pack);
    adds_anything = adds_anything || !due.empty() || (i > 0 && parts[i].turn);
    if (auto& part = parts[i].turn) {
      add_arguments(*part, turn);
      append_steps(turn.steps,
                   parts.size() == 1 ? part->steps : Steps{in_routine_of_its_own(part->steps, part->arguments, pack)});
    }
    if (!due.empty()) {
      const Template announcement{"Turn .", {{5, {"turn", {Expr::Name{"turn"}}}}}};
      turn.steps.push_back({.verb = verb::NextTurn{announcement, true}});
    }
    append_steps(turn.steps, std::move(due));
  }
  if (adds_anything) (own != pack.actions.end() ? *own : pack.actions.emplace_back()) = std::move(turn);
}

void add_pregame(Pack& pack) {
  Action pregame{.name = "pregame",
                 .help = "Roll the tables for the start of a game. A saved game has done so once already."};
  for (const std::string& part : pack.parts) append_steps(pregame.steps, tables_due(part, DueAt::pregame, pack));
  if (!pregame.steps.empty() && find_action(pack.actions, pregame.name) == nullptr)
    pack.actions.push_back(std::move(pregame));
}

/// Event tables speak of sides, so their game must have some way to name them.
void add_sides_option(Pack& pack) {
  const auto has_events = [](const Table& table) {
    return table.when || std::ranges::any_of(table.rows, [](const Row& row) { return row.rule.has_value(); });
  };
  if (pack.units.sides || !pack.units.fixed_sides.empty() ||
      std::ranges::count(pack.setup, "sides", &Argument::name) > 0 || std::ranges::none_of(pack.tables, has_events))
    return;
  const auto chooses_side = [](const Rare<Target>& target) {
    return target && target->is_side && (target->whose == Target::Whose::any || target->whose == Target::Whose::each);
  };
  const bool needs_some =
      std::ranges::any_of(pack.tables,
                          [&](const Table& table) { return table.when && chooses_side(table.when->subjects); }) ||
      std::ranges::any_of(pack.effects,
                          [&](const EffectRule& rule) { return rule.row && chooses_side(rule.row->target); });
  pack.units.sides = pack.setup.size();
  pack.setup.push_back({.name = "sides",
                        .variable = "@sides",
                        .help = "The sides in seat order, if no file of units names them",
                        .placeholder = "NAME",
                        .usual = needs_some ? std::optional<std::string>("Blue,Red") : std::nullopt,
                        .list = true,
                        .distinct = true});
}

}  // namespace

void add_option(Argument option, Pack& pack) {
  const auto first = std::ranges::find(pack.setup, option.name, &Argument::name);
  if (find_in(pack.saved, option.variable) != nullptr)
    throw UnplacedError(phrase("two packs save a value called '{}'", option.variable));
  if (first == pack.setup.end()) return pack.setup.push_back(std::move(option));
  if (first->type != option.type || (first->list || first->repeat) != (option.list || option.repeat))
    throw UnplacedError(phrase("two packs have an option '{}', and take different things for it", option.name));
  // Only the first pack's form can be typed. The other's parts get their defaults, or what the units give.
  for (Argument& part : option.parts) {
    const bool is_name = &part == option.parts.data() && !first->parts.empty();
    if (!is_name && std::ranges::count(first->parts, part.name, &Argument::name) == 0)
      first->parts.push_back(std::move(part));
  }
}

void add_unit_rules(UnitRules rules, Pack& pack) {
  UnitRules& all = pack.units;
  const auto is_known = [&](const std::string& group) { return std::ranges::count(all.groups, group) > 0; };
  if ((all.sides && rules.sides && all.sides != rules.sides) ||
      (!rules.fixed_sides.empty() && (all.sides || !all.fixed_sides.empty())))
    throw UnplacedError("two packs each name the sides in their own way");
  if (!all.groups.empty() && !std::ranges::all_of(rules.groups, is_known))
    throw UnplacedError("two packs sort units into different groups");
  if (rules.sides && !all.fixed_sides.empty()) pack.setup[*rules.sides].usual = join(all.fixed_sides, ",");
  if (all.own && rules.own) throw UnplacedError("two packs each have units of their own");
  if (!all.own) all.own = rules.own;
  std::ranges::move(rules.fields, std::back_inserter(all.fields));
  if (!all.sides) all.sides = rules.sides;
  if (all.count.empty()) all.count = std::move(rules.count);
  if (all.fixed_sides.empty()) all.fixed_sides = std::move(rules.fixed_sides);
  if (all.numbered.empty()) all.numbered = std::move(rules.numbered);
  if (all.groups.empty()) all.groups = std::move(rules.groups), all.kinds = std::move(rules.kinds);
  std::ranges::move(rules.hidden_sides, std::back_inserter(all.hidden_sides));
  if (all.changed && rules.changed) {
    pack.routines.push_back(
        {.name = "each pack's count", .steps = {{verb::Call{*all.changed, {}}}, {verb::Call{*rules.changed, {}}}}});
    all.changed = pack.routines.size() - 1;
  } else if (rules.changed) {
    all.changed = rules.changed;
  }
}

void combine(std::vector<PartSteps> parts, Pack& pack) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    append_steps(parts[i].start, tables_due(pack.parts[i], DueAt::start, pack));
    // Of several packs, each has just one step here, so that a newcomer's start can be run alone.
    for (auto [own, all] : {std::pair(&parts[i].start, &pack.start), std::pair(&parts[i].status, &pack.status)})
      append_steps(*all, parts.size() == 1 ? std::move(*own) : Steps{in_routine_of_its_own(std::move(*own), {}, pack)});
  }
  add_pregame(pack);
  combine_turns(parts, pack);
  add_sides_option(pack);
}

void link_rules(Pack& pack) {
  std::map<std::string, int> uses = {{pack.effect(own_effect(false)).id, 1}, {pack.effect(own_effect(true)).id, 1}};
  for (EffectRule& rule : pack.effects) {
    if (rule.id.empty()) rule.id = rule.name;
    if (const int use = ++uses[rule.id]; use > 1) rule.id += phrase("#{}", use);
  }
  for (std::size_t index = 0; index < pack.tables.size(); ++index) {
    for (const Row& row : pack.tables[index].rows) {
      if (row.rule) pack.effects[*row.rule].row->set_own_table({index});
    }
  }
}

}  // namespace murphy
