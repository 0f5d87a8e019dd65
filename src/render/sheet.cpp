#include "murphy/render/sheet.hpp"

#include <algorithm>

#include "html.hpp"
#include "murphy/base/overloaded.hpp"
#include "murphy/render/escape.hpp"

namespace murphy {
namespace {

void append_text_row(std::string& out, const Sheet::Row& row, const std::vector<std::size_t>& widths,
                     const Style& style, Ink ink) {
  std::string lead = "  ";
  for (std::size_t i = 0; i < widths.size(); ++i) lead += padded(row.cells[i], widths[i]) + "  ";
  std::size_t margin = 2;
  for (const std::size_t width : widths) margin += width + 2;
  if (display_width(lead) > margin) {
    style.paint(out, ink, lead.substr(0, lead.find_last_not_of(' ') + 1));
    out += '\n';
    lead.assign(margin, ' ');
  }
  const auto write = [&](Ink part_ink, const std::string& text) {
    if (text.empty()) return;
    for (const std::string_view line : style.wrap(text, margin)) {
      style.paint(out, ink, std::exchange(lead, std::string(margin, ' ')));
      style.paint(out, part_ink, line);
      out += '\n';
    }
  };
  const std::size_t before = out.size();
  write(Ink::strong, row.title);
  write(ink, row.cells.back());
  write(Ink::secret, row.secret.empty() ? "" : "Referee only ▸ " + row.secret);
  write(Ink::quiet, row.remark);
  if (out.size() > before || trim(lead).empty()) return;
  style.paint(out, ink, lead.substr(0, lead.find_last_not_of(' ') + 1));
  out += '\n';
}

/// Columns that would leave the last one no room are folded into it, each under its heading.
Sheet::Grid folded(const Sheet::Grid& grid) {
  Sheet::Grid narrow{{}, grid.rows};
  for (Sheet::Row& row : narrow.rows) {
    Words parts;
    for (std::size_t i = 1; i < row.cells.size(); ++i) {
      if (!row.cells[i].empty())
        parts.push_back(grid.header[i].empty() ? row.cells[i] : phrase("{}: {}", grid.header[i], row.cells[i]));
    }
    row.cells = {row.cells[0], join(parts, "; ")};
  }
  return narrow;
}

void append_text_grid(std::string& out, const Sheet::Grid& grid, const Style& style) {
  constexpr std::size_t widest_first = 26;
  constexpr std::size_t last_needs = 24;
  if (grid.rows.empty()) return;
  std::vector<std::size_t> widths(grid.rows.front().cells.size() - 1);
  std::size_t total = 2;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (!grid.header.empty()) widths[i] = display_width(grid.header[i]);
    for (const Sheet::Row& row : grid.rows) {
      const std::size_t width = display_width(row.cells[i]);
      if (widths.size() > 1 || width <= widest_first) widths[i] = std::max(widths[i], width);
    }
    total += widths[i] + 2;
  }
  if (widths.size() > 1 && !grid.header.empty() && total + last_needs > (style.width > 0 ? style.width : 120)) {
    append_text_grid(out, folded(grid), style);
    return;
  }
  if (widths.size() > 1 && !grid.header.empty()) append_text_row(out, {grid.header}, widths, style, Ink::quiet);
  for (const Sheet::Row& row : grid.rows) append_text_row(out, row, widths, style, Ink::normal);
}

std::string as_text(const Sheet& sheet, const Style& style) {
  std::string out;
  if (!sheet.title.empty()) style.paragraph(out, "", Ink::who, sheet.title);
  bool under_heading = true;
  for (const Sheet::Block& block : sheet.blocks) {
    const bool is_heading = std::holds_alternative<Sheet::Heading>(block);
    const bool gap = is_heading || (!under_heading && std::holds_alternative<Sheet::Paragraph>(block));
    if (gap && !out.empty()) out += '\n';
    under_heading = is_heading;
    std::visit(Overloaded{
                   [&](const Sheet::Heading& heading) {
                     style.paint(out, Ink::strong, heading.text);
                     if (!heading.aside.empty()) style.paint(out, Ink::quiet, phrase("  ({})", heading.aside));
                     out += '\n';
                   },
                   [&](const Sheet::Paragraph& text) {
                     style.paragraph(out, "", text.quiet ? Ink::quiet : Ink::normal, text.text);
                   },
                   [&](const Sheet::Bullets& bullets) {
                     for (const auto& item : bullets.items) style.paragraph(out, "  - ", Ink::normal, item);
                   },
                   [&](const Sheet::Grid& grid) { append_text_grid(out, grid, style); },
               },
               block);
  }
  return out;
}

void append_markdown_grid(std::string& out, const Sheet::Grid& grid) {
  if (grid.rows.empty()) return;
  const auto append_row = [&](const Words& cells) { out += phrase("| {} |\n", join(cells, " | ")); };
  const std::size_t columns = grid.rows.front().cells.size();
  Words header = grid.header;
  header.resize(columns);
  std::ranges::transform(header, header.begin(), markdown_cell);
  append_row(header);
  append_row(Words(columns, "---"));
  for (const Sheet::Row& row : grid.rows) {
    Words cells;
    std::ranges::transform(row.cells, std::back_inserter(cells), markdown_cell);
    Words parts;
    if (!row.title.empty()) parts.push_back(phrase("**{}**", markdown_cell(row.title)));
    if (!cells.back().empty()) parts.push_back(cells.back());
    if (!row.secret.empty()) parts.push_back("**Referee only:** " + markdown_cell(row.secret));
    if (!row.remark.empty()) parts.push_back(phrase("*{}*", markdown_literal(row.remark)));
    cells.back() = join(parts, "<br>");
    append_row(cells);
  }
}

std::string as_markdown(const Sheet& sheet) {
  std::string out = sheet.title.empty() ? "" : phrase("# {}\n", markdown_literal(sheet.title));
  for (const Sheet::Block& block : sheet.blocks) {
    out += '\n';
    std::visit(Overloaded{
                   [&](const Sheet::Heading& heading) {
                     out += phrase("## {}\n", markdown_literal(heading.text));
                     if (!heading.aside.empty()) out += phrase("\n*{}*\n", markdown_literal(heading.aside));
                   },
                   [&](const Sheet::Paragraph& paragraph) { out += markdown_line(paragraph.text) + '\n'; },
                   [&](const Sheet::Bullets& bullets) {
                     for (const auto& item : bullets.items) out += phrase("- {}\n", markdown_line(item));
                   },
                   [&](const Sheet::Grid& grid) { append_markdown_grid(out, grid); },
               },
               block);
  }
  return out;
}

/// Every row of every grid, under the heading that it stands below.
std::string as_csv(const Sheet& sheet) {
  std::string out = "section,key,title,text,secret,remark\n";
  std::string section;
  for (const Sheet::Block& block : sheet.blocks) {
    std::visit(
        Overloaded{
            [&](const Sheet::Heading& heading) { section = heading.text; },
            [&](const Sheet::Paragraph& paragraph) { append_csv(out, {section, "", "", paragraph.text, "", ""}); },
            [&](const Sheet::Bullets& bullets) {
              for (const auto& item : bullets.items) append_csv(out, {section, "", "", item, "", ""});
            },
            [&](const Sheet::Grid& grid) {
              for (const Sheet::Row& row : grid.header.size() > 2 ? folded(grid).rows : grid.rows) {
                append_csv(out, {section, row.cells.size() > 1 ? row.cells[0] : "", row.title, row.cells.back(),
                                 row.secret, row.remark});
              }
            },
        },
        block);
  }
  return out;
}

void append_html_grid(std::string& out, const Sheet::Grid& grid) {
  out += "<table>\n";
  if (grid.header.size() > 2) {
    out += "<thead><tr>";
    for (const auto& heading : grid.header) out += phrase("<th>{}</th>", html_text(heading));
    out += "</tr></thead>\n";
  }
  for (const Sheet::Row& row : grid.rows) {
    out += "<tr>";
    for (const auto& cell : std::span(row.cells).first(row.cells.size() - 1))
      out += phrase("<td>{}</td>", html_text(cell));
    out += phrase("<td>{}{}{}{}</td></tr>\n", html_element("b", "", row.title), html_text(row.cells.back()),
                  html_element("div", "secret", row.secret), html_element("div", "quiet", row.remark));
  }
  out += "</table>\n";
}

std::string as_html(const Sheet& sheet) {
  std::string out = phrase("{}<section>\n{}\n", html_start(sheet.title), html_element("h1", "", sheet.title));
  for (const Sheet::Block& block : sheet.blocks) {
    std::visit(Overloaded{
                   [&](const Sheet::Heading& heading) {
                     out += phrase("</section>\n<section>\n<h2>{} {}</h2>\n", html_text(heading.text),
                                   html_element("small", "", heading.aside));
                   },
                   [&](const Sheet::Paragraph& text) {
                     out += html_element("p", text.quiet ? "quiet" : "", text.text) + '\n';
                   },
                   [&](const Sheet::Bullets& bullets) {
                     out += "<ul>\n";
                     for (const auto& item : bullets.items) out += html_element("li", "", item) + '\n';
                     out += "</ul>\n";
                   },
                   [&](const Sheet::Grid& grid) { append_html_grid(out, grid); },
               },
               block);
  }
  return out.append("</section>\n").append(html_end);
}

}  // namespace

std::string sheet_text(const Sheet& sheet, Format format, const Style& style) {
  switch (format) {
    case Format::markdown: return as_markdown(sheet);
    case Format::csv: return as_csv(sheet);
    case Format::html: return as_html(sheet);
    case Format::plain: return as_text(sheet, {});
    default: return as_text(sheet, style);
  }
}

}  // namespace murphy
