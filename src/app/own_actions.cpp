#include "murphy/app/own_actions.hpp"

#include <algorithm>

#include "murphy/app/given.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

using Type = Argument::Type;

constexpr Range any_turn{1, limits::argument};

Argument word(const std::string& name, std::string help, bool required = true) {
  return {.name = name, .help = std::move(help), .placeholder = upper(name), .positional = true, .required = required};
}

Argument count(std::string help, std::int64_t most) {
  return {.name = "count",
          .help = std::move(help),
          .placeholder = "N",
          .type = Type::number,
          .positional = true,
          .usual = "1",
          .bounds = {1, most}};
}

Argument names(std::string help) {
  return {.name = "name",
          .help = std::move(help),
          .placeholder = "NAME",
          .positional = true,
          .required = true,
          .repeat = true};
}

Argument option(std::string name, std::string placeholder, std::string help, Type type = Type::text,
                Range bounds = any_turn) {
  return {.name = std::move(name),
          .help = std::move(help),
          .placeholder = std::move(placeholder),
          .type = type,
          .bounds = bounds};
}

Argument flag(std::string name, std::string help) {
  return option(std::move(name), "", std::move(help), Type::flag);
}

Argument without() {
  Argument tags = option("without", "TAG,...", "Roll again on rows with these tags or outcomes");
  tags.repeat = true;
  return tags;
}

Argument to_side() {
  return option("to", "SIDE", "Only this side and the referee learn of it");
}

Argument some_names(std::string help) {
  Argument some = names(std::move(help));
  some.required = false;
  return some;
}

Words all_of(const Given& given, std::string_view name) {
  const auto found = given.find(name);
  return found != given.end() ? found->second : Words();
}

std::string text_of(const Given& given, std::string_view name) {
  return join(all_of(given, name), " ");
}

std::int64_t count_in(const Given& given, std::int64_t most) {
  return whole_number(text_in(given, "count").value_or("1"), {1, most});
}

std::optional<Formula> turns_in(const Given& given) try {
  const auto text = text_in(given, "turns");
  if (text && !contains(lower(*text), "d")) number_in(given, "turns", any_turn);
  return text ? std::optional(parse_count(*text)) : std::nullopt;
} catch (const UnplacedError& error) {
  fail(Blame::command, openly({.message = error.what(), .option = "turns"}));
}

std::vector<OwnAction> actions_on_the_game() {
  return {
      {{"turn", "Start the next turn of the saved game."},
       {},
       [](const Given&) -> Request { return NextTurn{}; },
       {.rolls = true}},
      {{"note",
        "Write a note in the saved game. It is the referee's, unless it is public or for one side.",
        R"("Sniper in the north hut")",
        {word("text", ""), flag("public", "Let the players see it too"), to_side()}},
       {{"to", &Forms::sides}},
       [](const Given& given) -> Request {
         return Note{text_of(given, "text"), audience_in(given, Audience::referee())};
       },
       {.takes_rest = true}},
      {{"effect",
        "Start an effect of your own. Each turn recalls it, until it is over.",
        R"("The bridge is on fire")",
        {word("text", ""), option("on", "WHOM", "A unit or a side, or a target such as \"d3 Soviet infantry\""),
         option("turns", "N", "How many turns it lasts, counting the first; N may be dice (default: until you end it)"),
         option("from", "TURN", "The turn on which it starts (default: now)", Type::number),
         option("every", "N", "Recall it only every N turns, from the turn on which it starts (default: turn N)",
                Type::number),
         option("name", "NAME", "A short name to end it by (default: its first words)"),
         flag("secret", "Keep it from the players"), to_side()}},
       {{"on", &Forms::units}, {"to", &Forms::sides}},
       [](const Given& given) -> Request {
         return OwnEffect{text_of(given, "text"),
                          text_of(given, "name"),
                          text_of(given, "on"),
                          number_in(given, "from", any_turn),
                          turns_in(given),
                          audience_in(given),
                          number_in(given, "every", any_turn)};
       },
       {.takes_rest = true, .rolls = true}},
      {{"end",
        "End a lasting effect of the saved game, by the name that the status shows.",
        "rain",
        {word("effect", "")}},
       {{"effect", &Forms::effects}},
       [](const Given& given) -> Request { return End{text_of(given, "effect")}; },
       {.takes_rest = true}},
      {{"undo",
        "Take back the last command, or the last N. Typed again, it gets the same dice.",
        "",
        {count("How many commands", limits::count)}},
       {},
       [](const Given& given) -> Request { return Undo{count_in(given, limits::count)}; }},
      {{"redo",
        "Take back an undo: of one command, or of N. It can be done until another move is made.",
        "",
        {count("How many commands", limits::count)}},
       {},
       [](const Given& given) -> Request { return Redo{count_in(given, limits::count)}; }},
      {{"reroll", "Play the last command again with new dice. The referee's log says so.", "", {without()}},
       {},
       [](const Given& given) -> Request { return Reroll{list_in(given, "without")}; },
       {.rolls = true}},
  };
}

std::vector<OwnAction> actions_on_tables() {
  constexpr Range either_way{-limits::argument, limits::argument};
  Argument what = word("what", "Dice such as 2d6+1, or a table");
  what.open = true;
  return {
      {{"roll",
        "Roll dice or one of the game's tables. All hear the result, unless it is secret or for one side.",
        "",
        {what, option("mod", "N", "Add this to the table's dice", Type::number, either_way),
         option("column", "NAME", "The table's column: its heading, a ratio such as 14:5, or a number"),
         option("shift", "N", "Move this many columns to the right", Type::number, either_way),
         option("row", "ROW", "Look up this total or row, with no dice"),
         option("label", "TEXT", "What the roll is for"),
         option("for", "WHOM", "A side or a unit, or a target such as \"each side\""), without(),
         flag("secret", "Keep the result from the players"), to_side()}},
       {{"what", &Forms::tables}, {"to", &Forms::sides}},
       [](const Given& given) -> Request { return roll_of(all_of(given, "what"), given); },
       {.rolls = true}},
      {{"draw",
        "Draw from a table of the saved game as from a deck. A row has as many copies as its weight, and stays out "
        "until it is reshuffled.",
        "events 2",
        {word("table", ""), count("How many rows", limits::deck_cards.most), without()}},
       {{"table", &Forms::tables}},
       [](const Given& given) -> Request {
         return DrawRows{text_of(given, "table"), count_in(given, limits::deck_cards.most), list_in(given, "without")};
       },
       {.rolls = true}},
      {{"reshuffle",
        "Put back what has been drawn from a table of the saved game.",
        "events Fog",
        {word("table", ""), some_names("The cards to put back (default: all)")}},
       {{"table", &Forms::tables}},
       [](const Given& given) -> Request { return Reshuffle{text_of(given, "table"), all_of(given, "name")}; },
       {.takes_rest = true}},
  };
}

std::vector<OwnAction> actions_on_rules() {
  Argument files = names("Packs or table files");
  files.name = "file";
  files.placeholder = "FILE";
  Argument each_turn = option("each-turn", "TABLE", "Roll this table every turn");
  each_turn.repeat = true;
  return {
      {{"include",
        "Bring a pack or a file of tables into the saved game. It shares the game's turn, units and log.",
        "club.md",
        {files, each_turn,
         option("gap", "RULE", "Where no row covers the roll, 'reroll', or take the nearest row 'down' or 'up'"),
         option("overlap", "RULE", "Where rows overlap, take the 'first' or 'all'"),
         option("using", "DICE", "Roll these dice instead of the table's own"),
         option("column", "NAME", "Use only this column"),
         option("columns", "LIST", "What each column is, such as rolls,result,skip"),
         option("expand", "WHAT", "In a row's text, roll 'none', what is 'marked', or 'all' dice and links"),
         option("from", "KIND", "What the file is, such as csv or markdown")}},
       {},
       [](const Given& given) -> Request { return Extend{makeup_of(all_of(given, "file"), given)}; },
       {.takes_rest = true, .rolls = true}},
      {{"when",
        "Say when one of the game's tables is rolled without being asked for, in place of what its file says.",
        "mishaps every 2 turns, each side",
        {word("table", ""), word("schedule", "Such as 'each turn, each side, on 5-6', 'turns 2 and 5' or 'never'")}},
       {{"table", &Forms::tables}},
       [](const Given& given) -> Request {
         return Extend{{{}, {{text_of(given, "table"), text_of(given, "schedule")}}}};
       },
       {.takes_rest = true}},
      {{"reload",
        "Read the saved game's files again, after you have edited them. Its log, state and effects stay, and it can be "
        "undone.",
        "house-rules.json",
        {word("pack", "A file to take the place of the one that the game was started with", false)}},
       {},
       [](const Given& given) -> Request { return Reload{text_in(given, "pack")}; }},
  };
}

Request pick_of(const Given& given) {
  PickUnits pick{all_of(given, "name"), picks_in(given).value_or(false), text_of(given, "for")};
  if (pick.at_random && (!pick.names.empty() || !pick.event.empty()))
    fail_openly(Blame::command, "either name the units, or have them picked at random");
  return pick;
}

std::vector<OwnAction> actions_on_units() {
  Argument side = word("side", "");
  side.open = true;
  Argument whom = word("name", "A unit or a side, or a target");
  whom.open = true;
  return {
      {{"pick",
        "Say which units the players have picked.",
        R"("Loki 1" Grenadiers)",
        {some_names("The units, in the order in which they were picked"),
         option("for", "EVENT", "The event that they are picked for (default: the oldest)"),
         option("picks", "WHO", "To have Murphy answer every open pick")}},
       {{"name", &Forms::units}},
       pick_of,
       {.takes_rest = true, .rolls = true, .asks_for_all = true}},
      {{"unit add",
        "Add a unit to a side.",
        R"(Germany "Loki 3" walker)",
        {side, word("name", ""), word("kind", "Such as tank or infantry", false),
         flag("new-side", "The game has no such side yet"),
         flag("secret", "It is hidden: only its own side knows of it")}},
       {{"side", &Forms::sides}},
       [](const Given& given) -> Request {
         return AddUnit{text_of(given, "side"), text_of(given, "name"), text_of(given, "kind"),
                        given.contains("new-side"), given.contains("secret")};
       },
       {.asks_for_all = true}},
      {{"unit lose",
        "Take units out of play, with the effects that are on them.",
        R"("Loki 1" Soviet:Rifles)",
        {names("")}},
       {{"name", &Forms::units}},
       [](const Given& given) -> Request { return LoseUnits{all_of(given, "name")}; },
       {.takes_rest = true}},
      {{"unit return", "Bring lost units back into play, with their fields.", "Taylor", {names("")}},
       {{"name", &Forms::lost_units}},
       [](const Given& given) -> Request { return ReturnUnits{all_of(given, "name")}; },
       {.takes_rest = true}},
      {{"unit change",
        "Add to a number of a unit or a side, or take from it. A missing number is 0.",
        "Rifles Men -3",
        {whom, word("field", "Such as Men or VP"), word("amount", "Such as -3, +1 or +d3"),
         flag("secret", "Keep this change from the players"), to_side()}},
       {{"name", &Forms::units}, {"to", &Forms::sides}},
       [](const Given& given) -> Request {
         return ChangeUnit{text_of(given, "name"), text_of(given, "field"), text_of(given, "amount"),
                           audience_in(given)};
       },
       {.takes_rest = true, .rolls = true}},
      {{"unit set",
        "Change a unit's name, kind or side, or any other field.",
        "Grenadiers Men 7",
        {word("name", ""), word("field", "name, kind, side, or one of your own"),
         word("value", "Without it, the field is removed", false), flag("secret", "Keep this field from the players")}},
       {{"name", &Forms::units}},
       [](const Given& given) -> Request {
         return SetUnit{text_of(given, "name"), text_of(given, "field"), text_of(given, "value"),
                        given.contains("secret")};
       }},
  };
}

std::vector<OwnAction> actions_on_secrets() {
  return {
      {{"unit hide", "Hide units, so that only their own side knows of them.", R"(PaK "Loki 1")", {names("")}},
       {{"name", &Forms::units_in_sight}},
       [](const Given& given) -> Request { return HideUnits{all_of(given, "name")}; },
       {.takes_rest = true}},
      {{"reveal",
        "Make hidden units or a hidden effect public, and tell everyone. With no name, tell the players the secret of "
        "the last command that had one.",
        "PaK",
        {some_names("Hidden units, or a hidden effect"),
         flag("effect", "It is the effect of that name, and not the unit")}},
       {{"name", &Forms::hidden}},
       [](const Given& given) -> Request { return Reveal{all_of(given, "name"), given.contains("effect")}; },
       {.takes_rest = true}},
  };
}

}  // namespace

Form OwnAction::form(const Forms& game) const {
  Form own{&action, {}};
  for (const Argument& argument : action.arguments) {
    const auto source = std::ranges::find(chosen, argument.name, &Chosen::argument);
    own.fields.push_back({&argument, source != chosen.end() ? game.*source->from : Words()});
    if (argument.name == "picks") own.fields.back().choices = {"random"};
  }
  return own;
}

const std::vector<OwnAction>& own_actions() {
  static const std::vector<OwnAction> all = [] {
    std::vector<OwnAction> actions;
    for (const auto some :
         {actions_on_the_game, actions_on_tables, actions_on_rules, actions_on_units, actions_on_secrets})
      std::ranges::move(some(), std::back_inserter(actions));
    return actions;
  }();
  return all;
}

const OwnAction* find_own_action(std::string_view name) {
  const auto found =
      std::ranges::find_if(own_actions(), [&](const OwnAction& own) { return same_name(own.action.name, name); });
  return found != own_actions().end() ? &*found : nullptr;
}

std::optional<bool> picks_in(const Given& options) {
  const auto choice = choice_in(options, "picks", {"players", "random"});
  return choice ? std::optional(*choice == 1) : std::nullopt;
}

NewGame new_game_of(std::string pack, Setup setup, const Given& options, std::int64_t seed) {
  setup.turns = number_in(options, "turns", any_turn);
  return {makeup_of({std::move(pack)}, options), std::move(setup),
          list_in(options, "without"),           seed,
          options.contains("replace"),           picks_in(options).value_or(false)};
}

}  // namespace murphy
