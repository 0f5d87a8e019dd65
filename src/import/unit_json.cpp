#include "unit_json.hpp"

#include "cells.hpp"
#include "flags.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/names.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

Grid::Line line_of_members(const Json& cells, bool keys) {
  Grid::Line line{{}, cells.offset};
  for (const Json& cell : cells.items) {
    const bool is_plain = cell.is(Json::Kind::text) || cell.is(Json::Kind::null);
    line.cells.push_back(keys ? cell.key : (is_plain ? cell.text : json_text(cell)));
  }
  return line;
}

std::vector<Grid> grids_of_pack(const Json& tables) {
  std::vector<Grid> grids;
  for (const Json& table : tables.items) {
    if (table.find("columns") == nullptr) continue;
    Grid& grid =
        grids.emplace_back(Grid{{line_of_members(*table.find("columns"), false)}, Grid::Kind::separated, table.key});
    const Json* secret = table.find("secret");
    grid.is_hidden = secret != nullptr && secret->number != 0;
    for (const Json& row : table.at("rows", Json::Kind::array).items) {
      Grid::Line& line = grid.lines.emplace_back(line_of_members(row.at("cells", Json::Kind::array), false));
      for (std::string& cell : line.cells) cell = unescaped_braces(cell);
    }
  }
  return grids;
}

/// Each unit has a grid of its own, which says its side and whether it is hidden.
class JsonUnitReader {
 public:
  explicit JsonUnitReader(UnitFile& file) : file_(&file) {}

  void read(const Json& json, const std::string& side, bool is_hidden) {
    if (!json.is(Json::Kind::array)) return read_holder(json, side, is_hidden);
    for (const Json& item : json.items) {
      std::ranges::any_of(item.items, is_own_list) ? read_holder(item, side, is_hidden) : add(item, side, is_hidden);
    }
  }

  std::vector<Grid> grids;

 private:
  static bool is_nest(const Json& json) { return json.is(Json::Kind::array) || json.is(Json::Kind::object); }
  /// Any other key of a list is the name of a side.
  static bool is_own_list(const Json& member) {
    return is_nest(member) && is_among(slug(member.key), {"units", "roster", "list", "army", "armies", "sides",
                                                          "forces", "squads", "data"});
  }

  void read_holder(const Json& holder, std::string side, bool is_hidden) {
    keep_within(limits::army_lines, members_ += holder.items.size());
    const Json* title = nullptr;
    for (const std::string_view key : {"side", "army", "force", "name", "title", "faction", "player", "team"}) {
      for (const Json& member : holder.items) {
        if (title == nullptr && member.is(Json::Kind::text) && same_name(member.key, key)) title = &member;
      }
    }
    if (title != nullptr) side = shortened(title->text, limits::unit_field.most);
    const auto hides = [](const Json& member) {
      return !is_nest(member) && is_marked(member.key, Label::column) &&
             yes_or_no(member.is(Json::Kind::text) ? member.text : json_text(member)) == true;
    };
    is_hidden = is_hidden || is_marked(side, Label::title) || std::ranges::any_of(holder.items, hides);
    const bool has_own_list = std::ranges::any_of(holder.items, is_own_list);
    for (const Json& member : holder.items) {
      const std::string key = replaced(member.key, "_", " ");
      const bool is_marked_list =
          is_nest(member) && (is_marked(key, Label::title) || unit_words(key).after_hidden == "units");
      const bool names_nobody = is_marked_list && (subject_of(key).empty() || slug(key).ends_with("units"));
      if (is_own_list(member) || names_nobody || (is_nest(member) && is_among(slug(key), {"models", "men"}))) {
        read(member, side, is_hidden || is_marked_list);
      } else if (is_nest(member) && !has_own_list) {
        read(member, shortened(member.key, limits::unit_field.most), is_hidden);
      } else if (&member != title && !hides(member)) {
        file_->pass_over(member.key);
      }
    }
  }

  void add(const Json& unit, const std::string& side, bool is_hidden) {
    const auto is_name = [](const Json& member) {
      return same_name(without_marks(member.key), "name") &&
             (!trim(member.text).empty() || member.is(Json::Kind::number));
    };
    if (limits::units.exceeded_by(grids.size() + 1)) fail_at(file_->source, unit.offset, describe(limits::units));
    Grid& grid = grids.emplace_back(Grid{.title = side, .is_hidden = is_hidden});
    if (unit.is(Json::Kind::text) && !trim(unit.text).empty()) {
      grid.lines = {{{"Name", "Kind"}, unit.offset}, {{unit.text}, unit.offset}};
    } else if (unit.is(Json::Kind::object) && std::ranges::any_of(unit.items, is_name)) {
      grid.lines = {line_of_members(unit, true), line_of_members(unit, false)};
    } else {
      fail_at(file_->source, unit.offset, R"(write a unit as {"side": "Germany", "name": "Loki 1", "kind": "walker"})");
    }
  }

  UnitFile* file_;
  std::size_t members_ = 0;
};

}  // namespace

std::vector<Grid> json_unit_grids(const Json& json, UnitFile& file) {
  if (const Json* tables = json.find("tables")) return grids_of_pack(*tables);
  JsonUnitReader reader(file);
  reader.read(json, "", false);
  return std::move(reader.grids);
}

}  // namespace murphy
