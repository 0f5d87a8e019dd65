#include "unit_grids.hpp"

#include <algorithm>

#include "cells.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/names.hpp"
#include "text_columns.hpp"

namespace murphy {
namespace {

/// A list of objects, or the tables of a pack that `import` has made from a file of units.
std::vector<Grid> json_grids(const Source& source) {
  const Draft draft = read_json_draft(source);
  const auto text_of = [](const Json& cell) {
    return cell.is(Json::Kind::text) ? cell.text : (cell.is(Json::Kind::null) ? "" : json_text(cell));
  };
  const auto line_of = [&](const Json& cells, bool keys) {
    Grid::Line line{{}, cells.offset};
    for (const Json& cell : cells.items) line.cells.push_back(keys ? cell.key : text_of(cell));
    return line;
  };
  std::vector<Grid> grids;
  if (draft.json.is(Json::Kind::array)) {
    for (const Json& unit : draft.json.items) {
      if (!unit.is(Json::Kind::object) || (unit.find("name") == nullptr && unit.find("Name") == nullptr))
        fail_at(source, unit.offset, R"(write a unit as {"side": "Germany", "name": "Loki 1", "kind": "walker"})");
      grids.push_back({{line_of(unit, true), line_of(unit, false)}});
    }
  } else if (const Json* tables = draft.json.find("tables")) {
    for (const Json& table : tables->items) {
      if (table.find("columns") == nullptr) continue;
      Grid& grid = grids.emplace_back(Grid{{line_of(*table.find("columns"), false)}, Grid::Kind::separated, table.key});
      for (const Json& row : table.at("rows", Json::Kind::array).items) {
        Grid::Line& line = grid.lines.emplace_back(line_of(row.at("cells", Json::Kind::array), false));
        for (std::string& cell : line.cells) cell = replaced(replaced(cell, "{{", "{"), "}}", "}");
      }
    }
  }
  return grids;
}

/// "Loki 1, walker" or "Loki 1 (walker)".
Words name_and_kind(std::string_view item) {
  const std::size_t bracket = item.ends_with(')') ? item.rfind(" (") : std::string_view::npos;
  if (bracket != std::string_view::npos)
    return {std::string(item.substr(0, bracket)), std::string(item.substr(bracket + 2, item.size() - bracket - 3))};
  for (const std::string_view divider : {"\t", ", ", ": ", " - ", " – ", " — ", ","}) {
    if (const std::size_t at = item.rfind(divider); at != std::string_view::npos)
      return {std::string(trim(item.substr(0, at))), std::string(trim(item.substr(at + divider.size())))};
  }
  return {std::string(item)};
}

std::string_view without_number(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool has_number = digits > 0 && is_among(line.substr(digits, 2), {". ", ") "});
  return has_number ? trim(line.substr(digits + 2)) : line;
}

/// Units one to a line, under a heading for each side. Where they have bullets, sentences may stand between them.
class ListReader {
 public:
  explicit ListReader(const Source& source) : source_(&source), lines_(split(source.text, '\n')) {
    keep_within(limits::file_rows, lines_.size());
    for (std::string_view& line : lines_) line = trim(line);
    // A number that stands alone is part of a name, as in "1. Zug".
    const auto both_numbered = [](auto one, auto next) {
      return without_number(one) != one && without_number(next) != next;
    };
    is_numbered_ = std::ranges::adjacent_find(lines_, both_numbered) != lines_.end();
  }

  [[nodiscard]] std::vector<Grid> grids() const {
    const bool has_bullets = std::ranges::any_of(lines_, [&](auto line) { return has_bullet(line); });
    std::vector<Grid> grids;
    for (std::size_t at = 0; at < lines_.size(); ++at) {
      const std::string_view line = lines_[at];
      if (line.empty()) continue;
      const auto offset = static_cast<std::size_t>(line.data() - source_->text.data());
      if (is_heading(at)) {
        const std::string_view side = line.substr(std::min(line.find_first_not_of("# "), line.size()));
        grids.push_back({{{{"Name", "Kind"}, offset}},
                         Grid::Kind::markdown,
                         std::string(side.substr(0, side.find_last_not_of(':') + 1))});
      } else if (!grids.empty() && has_bullet(line) == has_bullets) {
        const Prose item = without_comments(without_bullet(line));
        Words& cells = grids.back().lines.emplace_back(Grid::Line{name_and_kind(item.open), offset}).cells;
        if (!item.secret.empty()) cells.front() += "<!--" + replaced(item.secret, "-->", "") + "-->";
      } else if (!grids.empty() && !is_remark(line)) {
        fail_at(*source_, offset,
                "this line has no bullet or number, and others have. If it is a unit, start every unit with '- '. If "
                "it is a remark, end it with a full stop");
      }
    }
    return grids;
  }

 private:
  [[nodiscard]] std::string_view without_bullet(std::string_view line) const {
    for (const std::string_view bullet : {"- ", "* ", "+ ", "• "}) {
      if (line.starts_with(bullet)) return trim(line.substr(bullet.size()));
    }
    return is_numbered_ ? without_number(line) : line;
  }

  [[nodiscard]] bool has_bullet(std::string_view line) const { return without_bullet(line) != line; }

  static bool is_remark(std::string_view line) {
    const std::string open = undecorated(without_comments(line).open);
    return slug(open).empty() || is_one_of(open.back(), ".!?");
  }

  [[nodiscard]] bool is_heading(std::size_t at) const {
    const std::string_view line = lines_[at];
    const bool leads_list = at + 1 < lines_.size() && has_bullet(lines_[at + 1]);
    return !has_bullet(line) &&
           (line.starts_with('#') || line.ends_with(':') || (leads_list && !is_remark(line) && !contains(line, ",")));
  }

  const Source* source_;
  std::vector<std::string_view> lines_;
  bool is_numbered_ = false;
};

Grid aligned_grid(std::string_view text) {
  Grid grid;
  for (const std::string_view line : split(text, '\n')) {
    keep_within(limits::file_rows, grid.lines.size());
    grid.lines.push_back({between_wide_gaps(trim(line)), static_cast<std::size_t>(line.data() - text.data())});
  }
  return grid;
}

bool has_header(const Grid& grid) {
  return std::ranges::any_of(grid.lines, [](const Grid::Line& line) {
    return line.filled() > 1 && std::ranges::any_of(line.cells, [](const std::string& cell) {
             return cell.size() < 20 && is_among(slug(cell), {"side", "name", "unit", "kind", "type", "squad"});
           });
  });
}

}  // namespace

std::vector<Grid> unit_grids(std::string_view bytes, Source& source) {
  if (is_workbook(bytes, source.name)) return workbook_grids(bytes, source);
  source = decode_source(source.name, bytes);
  const std::string_view text = source.text;
  const auto kind = file_kind(source.name.substr(source.name.rfind('.') + 1));
  if (kind == FileKind::json || trim(text).starts_with("[{")) return json_grids(source);
  if (kind != FileKind::csv && has_markdown_table(text)) return markdown_grids(source);
  if (Grid grid = csv_grid(source); has_header(grid)) return {std::move(grid)};
  if (Grid grid = aligned_grid(text); has_header(grid)) return {std::move(grid)};
  return ListReader(source).grids();
}

}  // namespace murphy
