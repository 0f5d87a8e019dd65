#include "preview_json.hpp"

#include <algorithm>

#include "form_json.hpp"
#include "murphy/app/kept_secret.hpp"
#include "murphy/app/preview.hpp"
#include "murphy/base/names.hpp"
#include "murphy/import/units.hpp"
#include "murphy/render/style.hpp"
#include "replies.hpp"
#include "state_json.hpp"

namespace murphy {
namespace {

/// The reading option that would mend it, if one would.
std::string_view option_to_mend(Remedy remedy) {
  switch (remedy) {
    case Remedy::accept_gap:
    case Remedy::name_dice_and_fill_gaps:
    case Remedy::fill_gaps: return "gap";
    case Remedy::accept_overlap:
    case Remedy::apply_all_rows: return "overlap";
    default: return "";
  }
}

void write_faults(JsonWriter& out, std::span<const Diagnostic> faults) {
  out.key("faults").each(faults, [&](const Diagnostic& fault) {
    out.value([&] {
      out.member("severity", severity_name(fault.severity)).member("text", fault.message);
      if (fault.place) out.member("line", fault.place->line).member_if_any("excerpt", fault.place->excerpt);
      out.member_if_any("mend", option_to_mend(fault.remedy));
    });
  });
}

Words words_of_columns(std::string_view line) {
  Words words;
  for (const std::string_view word : line.empty() ? std::vector<std::string_view>() : split(line, ','))
    words.emplace_back(trim(word));
  return words;
}

/// What the referee needs to correct the table's dice or its columns.
void write_reading(JsonWriter& out, const Table& table) {
  const Reading& reading = table.reading;
  out.member("end", reading.end).member_if_any("takes_dice", reading.has_rolls);
  out.member("roles", words_of_columns(reading.columns)).member("labels", reading.column_labels);
  const Faults& faults = table.faults.empty() ? reading.faults : table.faults;
  const auto doubt = std::ranges::find(faults, Remedy::name_columns, &Fault::remedy);
  out.member("other_roles", words_of_columns(doubt != faults.end() ? doubt->subject : ""));
}

void write_table_preview(JsonWriter& out, const TablePreview& preview) {
  constexpr std::size_t rows_shown = 3;
  const Table& table = preview.table;
  write_table(out, table);
  out.member("handle", full_name(table)).member("rows", table.rows.size()).member("account", table.reading.account);
  write_reading(out.member_if_any("left_out", preview.is_left_out), table);
  out.key("first_rows").each(std::span(table.rows).first(std::min(rows_shown, table.rows.size())), [&](const Row& row) {
    out.value([&] {
      out.member("roll", table.is_deck || table.is_list ? join(row.cards, ", ") : to_text(row.ranges));
      out.member("text", shortened(row.say.title.empty() ? table.label_of(row) : row.say.title.as_written(), 100));
    });
  });
}

void write_file_preview(JsonWriter& out, const FilePreview& file) {
  out.member("name", file.name).member("title", file.title);
  out.member_if_any("pack", file.is_pack).member_if_any("left_out", file.is_left_out);
  out.key("tables").each(file.tables,
                         [&](const TablePreview& table) { out.value([&] { write_table_preview(out, table); }); });
  write_faults(out, file.faults);
}

void write_listed_unit(JsonWriter& out, const Unit& unit) {
  out.member("side", unit.side).member("name", unit.name).member("kind", unit.kind);
  out.member_if_any("hidden", unit.is_hidden).member_if_any("lost", unit.is_lost);
  write_field_views(out, unit.fields);
}

/// Writes what is wrong with each list of units, and gives the units of them all. Nothing if any is at fault.
std::optional<std::vector<Unit>> check_rosters(JsonWriter& out, const Posted& posted, const std::string& game_path) {
  std::vector<UnitList> lists;
  const auto rosters = posted.rosters(game_path);
  out.key("rosters").each(rosters, [&](const auto& read) {
    std::vector<Diagnostic> faults;
    bool needs_side = false;
    try {
      for (const std::string& remark : lists.emplace_back(read()).remarks)
        faults.push_back({.message = remark, .severity = Severity::note});
    } catch (const Error& error) {
      faults = error.diagnostics();
      needs_side = faults.front().remedy == Remedy::give_side;
    }
    out.value([&] { write_faults(out.member_if_any("needs_side", needs_side), faults); });
  });
  if (lists.size() < rosters.size()) return std::nullopt;
  std::vector<Unit> units;
  if (lists.empty()) return units;
  UnitList whole = joined(std::move(lists));
  for (auto& listed : whole.units) units.push_back(std::move(listed.first));
  return units;
}

bool has_side(const Words& sides, const Unit& unit) {
  return std::ranges::any_of(sides, [&](const std::string& side) { return same_name(side, unit.side); });
}

/// The sides of these units that the pack's option for sides is to list.
Words seats_for(std::span<const Unit> units, const UnitRules& rules) {
  Words seats;
  for (const Unit& unit : units) {
    if (!has_side(seats, unit) && !has_side(rules.fixed_sides, unit) && !has_side(rules.hidden_sides, unit))
      seats.push_back(unit.side);
  }
  return seats;
}

/// A game can do without a faulty chart, but would be another game without its house rule.
bool loses_house_rule(const FilePreview& file) {
  return std::ranges::any_of(file.tables, [&](const TablePreview& each) {
    return (each.is_left_out || file.is_left_out) && !each.table.replaces.empty();
  });
}

/// The tables that a house rule can change, and the rows of one of them if they are wanted. Each file that has house
/// rules gains the notes on what they do.
void write_house_rules(JsonWriter& out, const Joined& joined, const std::string& wanted, Preview& preview) {
  const RuleSheet sheet = wanted.empty() ? RuleSheet() : rule_sheet(joined.rules, wanted);
  for (const Diagnostic& note : joined.notes) {
    const auto file = std::ranges::find(preview.files, note.place->file, &FilePreview::name);
    if (file != preview.files.end()) file->faults.push_back(note);
  }
  std::vector<const Table*> tables;
  for (const Table& table : joined.rules.named_tables()) {
    const auto is_its_upload = [&](const FilePreview& file) { return !file.is_pack && file.part == table.part; };
    // Steps go by a row's fields, which a house rule leaves as they are.
    const bool has_fields = std::ranges::any_of(table.rows, [](const Row& row) { return !row.fields.empty(); });
    if (!table.is_looked_up && table.roll_columns.empty() && table.columns.size() < 2 && !has_fields &&
        std::ranges::none_of(preview.files, is_its_upload))
      tables.push_back(&table);
  }
  out.key("changeable").each(tables, [&](const Table* table) {
    out.value([&] { out.member("handle", full_name(*table)).member("title", table->heading()); });
  });
  if (wanted.empty()) return;
  out.member("sheet", [&] {
    out.member("headings", sheet.headings).key("rows").each(sheet.lines, [&](const RuleSheet::Line& line) {
      out.value([&] { out.member("cells", line.cells).member_if_any("has_steps", line.needs_json); });
    });
  });
}

}  // namespace

void write_preview(JsonWriter& out, const Posted& posted, const Pack* game, const std::string& game_path,
                   Library& library) {
  Preview preview = sift(posted.makeup(), game, library);
  out.member("roles", column_words());
  auto units = check_rosters(out, posted, game_path);
  const Makeup& makeup = preview.playable;
  const Pack* whole = posted.flag("same_rules") ? game : nullptr;
  bool is_ready =
      units && std::ranges::none_of(preview.files, loses_house_rule) && (whole != nullptr || !makeup.files.empty());
  try {
    if (!makeup.files.empty() && game == nullptr) whole = &library.load(makeup);
    if (units && (whole != nullptr || game != nullptr))
      doubt_targets(preview, whole != nullptr ? *whole : *game, *units, library);
    if (game != nullptr || (whole != nullptr && std::ranges::any_of(preview.files, &FilePreview::is_pack)))
      write_house_rules(out, joined_rules(makeup, game, library), posted.text("rows_of"), preview);
  } catch (const Error& error) {
    out.member("problem", words_for(error));
    is_ready = false;
  }
  out.member("ready", is_ready);
  out.key("files").each(preview.files,
                        [&](const FilePreview& file) { out.value([&] { write_file_preview(out, file); }); });

  const std::span<Unit> all = units ? std::span(*units) : std::span<Unit>();
  // A pack may start a side hidden, but not one that comes from another game.
  for (Unit& unit : whole != nullptr && !posted.flag("same_units") ? all : std::span<Unit>())
    unit.is_hidden = unit.is_hidden || has_side(whole->units.hidden_sides, unit);
  out.key("units").each(all, [&](const Unit& unit) { out.value([&] { write_listed_unit(out, unit); }); });
  std::vector<const Pack*> packs;
  packs.reserve(makeup.files.size());
  for (const Makeup::File& file : makeup.files) packs.push_back(&library.load(file.name));
  out.member_if_any("secret", kept_secret(packs, posted.flag("joins") ? std::span<Unit>() : all));
  if (whole != nullptr) out.member("setup", [&] { write_setup(out, *whole, seats_for(all, whole->units)); });
}

}  // namespace murphy
