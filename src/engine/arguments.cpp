#include "murphy/engine/arguments.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/engine/own_units.hpp"
#include "murphy/engine/players_view.hpp"

namespace murphy {
namespace {

Value choices_of(const Pack& pack, const Argument& argument, const State& state, Record bound) try {
  if (!argument.choices) return {};
  NoChance chance;
  Events events;
  Interpreter interpreter(pack, chance, events);
  interpreter.reset(state, false);
  return interpreter.list_of(*argument.choices, std::move(bound));
} catch (const UnplacedError& error) {
  fail_at(pack.source, argument.offset, error.what());
}

class Binder {
 public:
  /// `sides` is the setup option that the state's units fill in, if there is one.
  Binder(const Pack& pack, State& state, const Argument* sides = nullptr)
      : pack_(&pack), state_(&state), sides_(sides) {}

  Record bind(std::span<const Argument> arguments, const Given& given) {
    // Flags come first, since the choices of any other argument may depend on them.
    for (const Argument& argument : arguments) {
      if (argument.type == Argument::Type::flag)
        bound_.emplace_back(argument.variable, Value(given.contains(argument.name)));
    }
    for (const Argument& argument : arguments) {
      if (argument.type == Argument::Type::flag) continue;
      const auto found = given.find(argument.name);
      argument_ = &argument;
      if (found == given.end() && argument.required && !argument.usual && &argument != sides_)
        refuse(argument.positional ? "this is missing" : "this must be given");
      try {
        bound_.emplace_back(argument.variable, value_of(argument, found != given.end() ? found->second : Words()));
      } catch (const UnplacedError& error) {
        refuse(error.what());
      }
    }
    return bound_;
  }

 private:
  /// What is wrong with a word is no secret, but the choices that it could have been may be.
  [[noreturn]] void refuse(const std::string& message, const std::string& for_players = "") const {
    const std::string lead = argument_->positional ? argument_->placeholder + ": " : "";
    fail(Blame::command, {.message = lead + message,
                          .option = argument_->positional ? "" : argument_->name,
                          .for_players = lead + (for_players.empty() ? message : for_players)});
  }

  /// The file may have hidden units, which such a message would count.
  [[noreturn]] void refuse_for_units(const std::string& message) const {
    refuse(message, "this does not agree with the file of units");
  }

  Value value_of(const Argument& argument, Words given) {
    const bool from_units = given.empty() && &argument == sides_;
    if (from_units) given = state_->roster.sides();
    if (given.empty() && argument.usual) given = {*argument.usual};
    if (!argument.list && !argument.repeat) return given.empty() ? Value() : item_of(argument, given.front());

    List items;
    std::set<std::string> seen;
    for (const auto& word : given) {
      for (const auto part :
           argument.list && !from_units ? items_in(argument, word) : std::vector<std::string_view>{word}) {
        const std::string name =
            items
                .emplace_back(from_units && !argument.parts.empty() ? form_of(argument, {word}, word)
                                                                    : item_of(argument, part))
                .text();
        if (argument.distinct && !seen.insert(name_key(name)).second)
          throw UnplacedError(phrase("'{}' is given twice", name));
      }
    }
    if (!items.empty() && !argument.items.holds(std::ssize(items))) {
      const auto [fewest, most] = argument.items;
      const std::string_view bound = std::ssize(items) < fewest ? "at least " : "at most ";
      const std::string wanted =
          phrase("{}{}", fewest == most ? "" : bound, std::clamp<std::int64_t>(std::ssize(items), fewest, most));
      if (from_units)
        refuse_for_units(phrase("this game has {}, and the units are of {}", wanted, shortened(listed(given), 200)));
      throw UnplacedError(phrase("give {}{}", wanted, argument.list ? ", with commas between them" : ""));
    }
    if (&argument == sides_) check_sides(items);
    return Value(std::move(items));
  }

  /// Between numbers, a space is as good as a comma.
  static std::vector<std::string_view> items_in(const Argument& list, std::string_view given) {
    if (list.type != Argument::Type::number || !list.words.empty() || !list.parts.empty() || contains(given, ",") ||
        trim(given).empty())
      return split(given, ',');
    auto numbers = split(given, ' ');
    std::erase(numbers, "");
    return numbers;
  }

  Value item_of(const Argument& argument, std::string_view given) {
    given = trim(given);
    if (given.empty()) throw UnplacedError("a value is empty");
    if (!argument.parts.empty()) return form_of(argument, parts_of(argument, given), given);
    if (argument.type == Argument::Type::number) return number_of(argument, given);
    return argument.type == Argument::Type::dice ? dice_of(given) : name_of(argument, given);
  }

  void check_sides(const List& seated) const {
    Words names;
    for (const Value& side : seated) names.push_back(side.text());
    for (const auto& side : state_->roster.sides()) {
      if (std::ranges::none_of(names, [&](const auto& name) { return same_name(name, side); }))
        refuse_for_units(phrase("there are units of '{}', which is not among these", side));
    }
  }

  static Words parts_of(const Argument& argument, std::string_view rest) {
    Words words;
    for (const char separator : argument.separators) {
      const std::size_t end = rest.find(separator);
      words.emplace_back(trim(rest.substr(0, end)));
      rest = end == std::string_view::npos ? "" : rest.substr(end + 1);
    }
    words.emplace_back(trim(rest));
    return words;
  }

  /// A side's number of units, or else what the first of them has in the field that is named like this part.
  [[nodiscard]] std::string part_from_units(const std::string& side, const Argument& part,
                                            const std::string& given) const {
    const Roster& roster = state_->roster;
    if (!roster.has_side(side)) return given;
    if (part.name == pack_->units.count) {
      const auto count = std::ssize(roster.in_play(pack_->units, side));
      if (!given.empty() && parse_number(given) != count)
        refuse_for_units(phrase("{} is given {}, but has {}", side, shortened(given), counted(count, "named unit")));
      return std::to_string(count);
    }
    for (const Unit& unit : roster.all()) {
      for (const Unit::Field& field : unit.fields) {
        if (given.empty() && same_name(field.name, part.name) && same_name(unit.side, side)) return field.value;
      }
    }
    return given;
  }

  Value form_of(const Argument& argument, Words words, std::string_view given) {
    Record record;
    words.resize(argument.parts.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
      const Argument& part = argument.parts[i];
      const std::string word = i > 0 && &argument == sides_ ? part_from_units(words[0], part, words[i]) : words[i];
      if (word.empty() && part.required) {
        throw UnplacedError(
            phrase("'{}' has no {}: write {}", shortened(given), part.placeholder, argument.placeholder));
      }
      record.emplace_back(part.name, value_of(part, word.empty() ? Words() : Words{word}));
    }
    const Value name(record.front().second.text());
    slot_in(record, "name") = name;
    return Value(std::move(record));
  }

  static Value number_of(const Argument& argument, std::string_view given) {
    Words words;
    for (const auto& [word, number] : argument.words) {
      if (same_name(word, given)) return number;
      words.push_back(word);
    }
    // Rulebooks write a target as 3+.
    const auto number =
        parse_number(given.size() > 1 && given.ends_with('+') ? given.substr(0, given.size() - 1) : given);
    if (number && argument.bounds.holds(*number)) return Value(*number);
    if (!number && !words.empty())
      throw UnplacedError(unknown_name(argument.name, given, words) + " (a number will do too)");
    throw UnplacedError(phrase("'{}' is not a whole number from {} to {}", shortened(given), argument.bounds.low,
                               argument.bounds.high));
  }

  static Value dice_of(std::string_view given) try {
    if (!parse_dice(given).expr.gives_number()) throw UnplacedError("dice that give a number are needed here");
    return Value(std::string(given));
  } catch (const UnplacedError& error) {
    fail_in_request(given, error);
  }

  Value name_of(const Argument& argument, std::string_view given) {
    const Value choices = choices_of(*pack_, argument, *state_, bound_);
    if (!choices.known()) return free_text(given);
    Words names;
    Words every_name;
    for (const Value& choice : choices.list()) {
      if (answers_to(choice, given)) return choice;
      names.push_back(name_to_give(choice));
      every_name.push_back(names.back());
      const Value aka = choice.is(Value::Kind::record) ? choice.field("aka") : Value();
      for (const Value& other : aka.as_list()) every_name.push_back(other.text());
    }
    const auto nearest = nearest_name(given, every_name);
    constexpr std::size_t shortest_slip = 4;
    if (argument.open && !(nearest && given.size() >= shortest_slip)) return free_text(given);
    const Words open_names = argument.hidden ? Words() : fixed_choices(PublicPack(*pack_).rules(), argument);
    refuse(unknown_name(argument.name, given, nearest ? every_name : names),
           open_names.empty() ? phrase("unknown {} '{}'", argument.name, shortened(given))
                              : unknown_name(argument.name, given, open_names));
  }

  Value free_text(std::string_view given) {
    std::string text(given);
    std::ranges::replace_if(text, is_space, ' ');
    note_literal(state_->literals, text);
    return Value(std::move(text));
  }

  const Pack* pack_;
  State* state_;
  const Argument* sides_;
  const Argument* argument_ = nullptr;  // the one being bound
  Record bound_;
};

/// The roster refuses such a unit, and says why.
bool is_too_long(const Unit& unit) {
  return limits::unit_name.exceeded_by(std::max(unit.kind.size(), unit.name.size()));
}

void enlist(const UnitList& list, const Pack& pack, State& state) {
  Faults faults;
  std::set<std::string> unknown_kinds;
  for (auto [unit, offset] : list.units) {
    try {
      unit = as_pack_has_it(std::move(unit), pack);
      if (is_too_long(unit) || pack.units.settle_group(unit)) {
        state.roster.add(unit, pack.units);
      } else if (unit.kind.empty() || unknown_kinds.insert(name_key(unit.kind)).second) {
        const std::string why = as_sentence(pack.units.why_no_group(unit));
        faults.push_back({offset, why + " A column headed Group can settle it"});
      }
    } catch (const UnplacedError& error) {
      faults.push_back({offset, error.what()});
    }
  }
  if (!faults.empty()) throw Error(Blame::file, locate(list.source, std::move(faults)));
  note_literals_of_units(state);
}

}  // namespace

Record bind_arguments(const Pack& pack, std::span<const Argument> arguments, const Given& given, State& state) {
  return Binder(pack, state).bind(arguments, given);
}

void ask_for_groups(Setup& setup, const Pack& pack, const std::function<bool(const std::string&)>& ask) {
  if (!setup.units) return;
  std::map<std::string, std::string> answers;
  for (auto& [unit, offset] : setup.units->units) {
    if (is_too_long(unit) || pack.units.settle_group(unit)) continue;
    const std::string& what = unit.kind.empty() ? unit.name : unit.kind;
    std::string& answer = answers[name_key(what)];
    for (std::span groups = pack.units.groups; answer.empty(); groups = groups.subspan(1)) {
      if (groups.size() == 1 ||
          ask(phrase("Does '{}' count as {}, and not as {}?", what, groups.front(), listed(groups.subspan(1), "or"))))
        answer = groups.front();
    }
    unit.group = answer;
  }
}

State set_up(const Pack& pack, const Setup& setup) {
  State state = blank_state(pack);
  state.length = setup.turns;
  if (setup.units) enlist(*setup.units, pack, state);
  fill_empty_sides(state.roster, pack);
  const Argument* sides = setup.units && pack.units.sides ? &pack.setup[*pack.units.sides] : nullptr;
  for (auto& [name, value] : Binder(pack, state, sides).bind(pack.setup, setup.options))
    slot_in(state.saved, name) = std::move(value);
  return state;
}

Value seat(const Pack& pack, const Words& sides, State& state) {
  const Argument& option = pack.setup[pack.units.sides.value()];
  return Binder(pack, state, &option).bind({&option, 1}, {{option.name, sides}}).front().second;
}

Words choices_now(const Pack& pack, const Argument& argument, const State& state, Record earlier) {
  Words names;
  for (const auto& word : argument.words) names.push_back(word.first);
  const Value choices = choices_of(pack, argument, state, std::move(earlier));
  for (const Value& choice : choices.known() ? choices.list() : List()) names.push_back(name_to_give(choice));
  return names;
}

Words fixed_choices(const Pack& pack, const Argument& argument) {
  return !argument.choices || argument.choices->as<Expr::Constant>() != nullptr ? choices_now(pack, argument, {})
                                                                                : Words();
}

std::string usage_of(const Action& action) {
  std::string usage = action.name;
  for (const Argument& argument : action.arguments) {
    if (argument.positional)
      usage += argument.required ? " " + argument.placeholder : phrase(" [{}]", argument.placeholder);
  }
  return usage;
}

}  // namespace murphy
