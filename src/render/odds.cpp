#include "murphy/render/odds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "murphy/base/json.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/render/escape.hpp"
#include "murphy/render/sheet.hpp"

namespace murphy {
namespace {

/// To three places, without the zeros at the end.
std::string decimal(double number) {
  std::string text = phrase("{:.3f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string percent(double share) {
  return decimal(100 * share);
}

/// Never rounds a chance to none or to all.
std::string readable_percent(double share, bool certain) {
  if (share < 0.00005) return "<0.01%";
  return share > 0.99995 && !certain ? ">99.99%" : phrase("{:.2f}%", 100 * share);
}

std::string short_chance(const Odds::Line& line) {
  constexpr std::size_t longest = 13;
  if (line.chance.empty()) return phrase("{:.2f}-{:.2f}%", 100 * line.low, 100 * line.high);
  if (line.chance.size() <= longest) return line.chance;
  if (line.share > 0.5 || line.share < std::numeric_limits<double>::min()) return "";
  return line.share > 1e-3 || line.share < 1e-6 ? phrase("1 in {:.3g}", 1 / line.share)
                                                : phrase("1 in {:.0f}", 1 / line.share);
}

std::string name_of(const Odds::Line& line) {
  return line.who.empty() ? line.outcome : phrase("{}: {}", line.who, line.outcome);
}

using Cells = std::array<std::string, 4>;

/// The header, and then a row for each line.
std::vector<Cells> readable_rows(const Odds& odds) {
  std::vector<Cells> rows = {
      {"outcome", "percent", odds.trials > 0 ? "95% interval" : "chance", odds.totals ? "at least" : ""}};
  rows.resize(odds.lines.size() + 1);
  double at_least = 0;
  for (std::size_t i = odds.lines.size(); i > 0; --i) {
    const Odds::Line& line = odds.lines[i - 1];
    at_least += line.share;
    const bool adds_up = odds.totals && parse_number(line.outcome);
    rows[i] = {name_of(line),
               readable_percent(line.share, line.chance == "1/1" || (odds.trials > 0 && line.share >= 1)),
               short_chance(line), adds_up ? readable_percent(at_least, i == 1 && odds.mean) : ""};
  }
  return rows;
}

std::string summary(const Odds& odds, std::optional<std::int64_t> seed) {
  Words parts;
  if (odds.mean) parts.push_back("mean " + decimal(*odds.mean));
  if (seed) parts.push_back(phrase("estimated from {}, seed {}", counted(odds.trials, "trial"), *seed));
  return join(parts, "; ");
}

std::string bar(double part, std::size_t room) {
  constexpr std::array<std::string_view, 8> ends = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::lround(part * static_cast<double>(room * ends.size())));
  std::string drawn;
  for (std::size_t i = 0; i < eighths / ends.size(); ++i) drawn += "█";
  return drawn.append(ends.at(eighths % ends.size()));
}

std::string as_chart(const Odds& odds, std::string_view title, const std::string& footer, const Style& style) {
  constexpr std::size_t longest_bar = 40;
  const std::size_t page = style.width > 0 ? style.width : 100;
  std::vector<Cells> rows = readable_rows(odds);
  std::array<std::size_t, 4> widths{};
  for (Cells& row : rows) {
    if (style.width > 0) row[0] = shortened(row[0], page / 2);
    for (std::size_t i = 0; i < row.size(); ++i) widths.at(i) = std::max(widths.at(i), display_width(row.at(i)));
  }
  widths[0] = std::min(widths[0], (page / 2) + 3);
  const std::size_t used = widths[0] + widths[1] + widths[2] + widths[3] + 9;
  const std::size_t room = std::min(page - std::min(page, used), longest_bar);
  const double tallest = odds.lines.empty() ? 1 : std::ranges::max(odds.lines, {}, &Odds::Line::share).share;

  std::string out;
  style.paragraph(out, "", Ink::strong, title);
  for (std::size_t r = 0; r < rows.size() && !odds.lines.empty(); ++r) {
    for (std::size_t i = 0; i < widths.size() && widths.at(i) > 0; ++i) {
      const std::string& cell = rows[r].at(i);
      const std::string space(widths.at(i) - std::min(widths.at(i), display_width(cell)), ' ');
      out += i > 0 ? "  " : "";
      style.paint(out, r == 0 || i == 2 ? Ink::quiet : Ink::normal, i > 0 || odds.totals ? space + cell : cell + space);
    }
    const std::string drawn = r > 0 ? bar(odds.lines[r - 1].share / tallest, room) : "";
    if (!drawn.empty()) style.paint(out += "  ", Ink::bar, drawn);
    out.erase(out.find_last_not_of(' ') + 1) += '\n';
  }
  if (!footer.empty()) style.paragraph(out, "", Ink::normal, footer);
  return out;
}

std::string as_markdown(const Odds& odds, std::string_view title, const std::string& footer) {
  std::string out = phrase("\n## Odds of {}\n\n", markdown_literal(title));
  const std::vector<Cells> rows = readable_rows(odds);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const Cells& row = rows[r];
    const Odds::Line* line = r > 0 ? &odds.lines[r - 1] : nullptr;
    const std::string name = line != nullptr && !line->who.empty() ? markdown_literal(row[0]) : markdown_cell(row[0]);
    out += phrase("| {} | {} | {} |{}\n", name, row[1], row[2], odds.totals ? phrase(" {} |", row[3]) : "");
    if (r == 0) out += odds.totals ? "|--:|--:|--:|--:|\n" : "|---|--:|--:|\n";
  }
  return footer.empty() ? out : phrase("{}\n*{}*\n", out, footer);
}

std::string line_as_json(const Odds::Line& line, const Odds& odds, std::optional<std::int64_t> seed) {
  using Decimal = JsonWriter::Decimal;
  return json_line([&](JsonWriter& json) {
    json.member_if_any("who", line.who).member_if_any("title", line.title).member("outcome", line.outcome);
    json.member_if_any("chance", line.chance).member("percent", Decimal{percent(line.share)});
    if (!seed) return;
    json.member("low", Decimal{percent(line.low)}).member("high", Decimal{percent(line.high)});
    json.member("trials", odds.trials).member("seed", *seed);
  });
}

}  // namespace

std::string odds_text(const Odds& odds, std::string_view title, std::optional<std::int64_t> seed, Format format,
                      const Style& style) {
  if (format == Format::text) return as_chart(odds, title, summary(odds, seed), style);
  if (format == Format::markdown) return as_markdown(odds, title, summary(odds, seed));
  if (format == Format::html) {
    Sheet::Grid grid{{"Outcome", "Percent", "Chance"}, {}};
    for (const Odds::Line& line : odds.lines)
      grid.rows.push_back({{name_of(line), percent(line.share) + "%", short_chance(line)}});
    return sheet_text({std::string(title), {grid, Sheet::Paragraph{summary(odds, seed), true}}}, format, style);
  }
  std::string out = format == Format::csv ? "who,title,outcome,chance,percent,low,high,seed\n" : "";
  for (const Odds::Line& line : odds.lines) {
    if (format == Format::json) {
      out += line_as_json(line, odds, seed);
    } else if (format == Format::csv) {
      append_csv(out,
                 {line.who, line.title, line.outcome, line.chance, percent(line.share), seed ? percent(line.low) : "",
                  seed ? percent(line.high) : "", seed ? std::to_string(*seed) : ""});
    } else {
      append_one_line(out, name_of(line));
      out += phrase(": {}% ({})\n", percent(line.share), seed ? short_chance(line) : line.chance);
    }
  }
  return out;
}

}  // namespace murphy
