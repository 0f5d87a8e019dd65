#include "murphy/app/roll_options.hpp"

#include "murphy/app/doubts.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"

namespace murphy {
namespace {

constexpr std::string_view operators = "+-*/<>=";
constexpr std::array<std::string_view, 3> expand_names = {"none", "marked", "all"};

bool starts_with_operator(std::string_view word) {
  const bool times =
      word.starts_with("×") || (ascii_lower(word[0]) == 'x' && (word.size() == 1 || starts_like_dice(word.substr(1))));
  return is_one_of(word[0], operators) || times;
}

bool ends_with_operator(std::string_view word) {
  return is_one_of(word.back(), operators) || word.ends_with("×") || ascii_lower(word.back()) == 'x';
}

Formula dice_for_table(const std::string& word) try {
  Formula dice = parse_dice(word);
  refuse_slips(dice);
  if (dice.expr.gives_number()) return dice;
  fail(Blame::command, openly({.message = "a table needs dice that give a number", .option = "using"}));
} catch (const UnplacedError& error) {
  fail_in_request(word, error);
}

}  // namespace

ReadOptions read_options_in(const Given& options) {
  ReadOptions reading;
  if (const auto rule = choice_in(options, "expand", {expand_names.begin(), expand_names.end()}))
    reading.expand = static_cast<Expand>(*rule);
  try {
    if (options.contains("columns")) check_columns(reading.columns = text_in(options, "columns").value_or(""));
  } catch (const UnplacedError& error) {
    fail(Blame::command, openly({.message = error.what(), .option = "columns"}));
  }
  reading.corrections = text_in(options, "corrections").value_or("");
  if (limits::corrections.exceeded_by(reading.corrections.size()))
    fail_openly(Blame::command, "{}", describe(limits::corrections));
  const auto word = text_in(options, "from");
  if (word) reading.kind = file_kind(*word);
  if (!word || reading.kind) return reading;
  const Words kinds = {"markdown", "csv", "tsv", "text", "xlsx", "ods", "docx", "html", "foundry", "json"};
  fail(Blame::command, openly({.message = unknown_name("kind of file", *word, kinds), .option = "from"}));
}

RollOf roll_of(Words what, const Given& options) {
  RollOf roll{std::move(what)};
  if (options.empty()) return roll;
  TableOptions& tables = roll.tables;
  tables.without = list_in(options, "without");
  // To refuse is what happens with no option.
  if (const auto rule = choice_in(options, "overlap", {overlap_names.begin() + 1, overlap_names.end()}))
    tables.overlap = static_cast<Overlap>(*rule + 1);
  if (const auto rule = choice_in(options, "gap", {gap_names.begin() + 1, gap_names.end()}))
    tables.gap = static_cast<Gap>(*rule + 1);
  tables.shift = number_in(options, "shift", {-limits::argument, limits::argument}).value_or(0);
  tables.row = text_in(options, "row");
  tables.modifier = number_in(options, "mod", {-limits::argument, limits::argument}).value_or(0);
  if (const auto dice = text_in(options, "using")) tables.dice = dice_for_table(*dice);
  tables.column = text_in(options, "column");
  tables.unique = number_in(options, "unique", {1, limits::sides.most});
  roll.reading = read_options_in(options);
  roll.listing = {options.contains("sort"), options.contains("tally")};
  roll.audience = audience_in(options);
  roll.label = trim(text_in(options, "label").value_or(""));
  roll.whom = trim(text_in(options, "for").value_or(""));
  if (options.contains("for") && roll.whom.empty())
    fail(Blame::command, openly({.message = "say whom the roll is for", .option = "for"}));
  return roll;
}

Given options_of(const RollOf& roll) {
  const TableOptions& tables = roll.tables;
  Given options;
  if (!tables.without.empty()) options["without"] = {join(tables.without, ",")};
  const auto put = [&](const char* option, const auto& choice, const auto& names) {
    if (choice) options[option] = {std::string(names.at(static_cast<std::size_t>(*choice)))};
  };
  put("overlap", tables.overlap, overlap_names);
  put("gap", tables.gap, gap_names);
  put("from", roll.reading.kind, file_kind_names);
  put("expand", roll.reading.expand, expand_names);
  if (!roll.reading.columns.empty()) options["columns"] = {roll.reading.columns};
  if (tables.shift != 0) options["shift"] = {std::to_string(tables.shift)};
  if (tables.row) options["row"] = {*tables.row};
  if (tables.modifier != 0) options["mod"] = {std::to_string(tables.modifier)};
  if (tables.dice) options["using"] = {tables.dice->text};
  if (tables.column) options["column"] = {*tables.column};
  if (tables.unique) options["unique"] = {std::to_string(*tables.unique)};
  if (roll.listing.sorted) options["sort"] = {""};
  if (roll.listing.tallied) options["tally"] = {""};
  if (!roll.label.empty()) options["label"] = {roll.label};
  if (!roll.whom.empty()) options["for"] = {roll.whom};
  if (roll.audience.is_referee_only) options["secret"] = {""};
  if (!roll.audience.side.empty()) options["to"] = {roll.audience.side};
  return options;
}

bool continues_dice(std::string_view dice, std::string_view word) {
  dice = trim(dice);
  word = trim(word);
  // A dot or a colon is a file's or a table's, as in "/notes/weather.md" and "-:weather", which start like operators.
  const auto may_be_dice = [](std::string_view text) {
    return !text.empty() && text.find_first_of(".:") == std::string_view::npos;
  };
  if (!may_be_dice(dice) || !may_be_dice(word) || !(starts_like_dice(dice) || dice == "-")) return false;
  return starts_with_operator(word) || ends_with_operator(dice);
}

}  // namespace murphy
