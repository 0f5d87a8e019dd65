#include "murphy/render/style.hpp"
#include "murphy/render/escape.hpp"

#include <algorithm>
#include <array>

namespace murphy {

namespace {

// Two invisible characters, which take no width when a line is wrapped.
constexpr std::string_view bold_on = "\u2063";
constexpr std::string_view bold_off = "\u2064";

/// The line with a caret under the place. On a narrow terminal it is cut, since a wrapped line would lose its caret.
std::string excerpt_text(const Place& place, const Style& style) {
  std::string before;
  std::string after;
  append_one_line(before, std::string_view(place.excerpt).substr(0, place.caret));
  append_one_line(after, std::string_view(place.excerpt).substr(place.caret));
  before.erase(0, before.find_first_not_of(' '));
  constexpr std::size_t narrowest = 40;
  const std::size_t room = std::max(style.width, narrowest) - 2;
  if (style.width > 0 && before.size() + after.size() > room) {
    std::size_t from = before.size() - std::min(before.size(), room / 2);
    while (from < before.size() && !starts_character(before[from])) ++from;
    if (from > 0) before.replace(0, from, "...");
    after = shortened(after, room - before.size() - 3);
  }
  std::string out = phrase("  {}{}\n  {}", before, after, std::string(display_width(before), ' '));
  style.paint(out, Ink::bad, "^");
  return out += '\n';
}

}  // namespace

bool may_have_controls(std::string_view text) {
  // Nearly all text is clean, and this test is written so that the compiler can do it many bytes at a time.
  unsigned char suspects = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    suspects |= static_cast<unsigned char>(static_cast<int>(byte < 0x20) | static_cast<int>(byte == 0x7F) |
                                           static_cast<int>(byte == 0xC2));
  }
  return suspects != 0;
}

void append_one_line(std::string& out, std::string_view text) {
  if (!may_have_controls(text)) {
    out += text;
    return;
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t control = control_length(text, i);
    if (control == 0) {
      out += text[i];
    } else {
      out += is_space(text[i]) ? " " : "\uFFFD";
      i += control - 1;
    }
  }
}

void Style::paint(std::string& out, Ink ink, std::string_view text) const {
  const std::string joined =
      color && contains(text, bold_on) ? replaced(text, phrase("{} {}", bold_off, bold_on), " ") : "";
  if (!joined.empty()) text = joined;
  constexpr std::array<std::string_view, 7> codes = {"",         "\033[1m",    "\033[2m", "\033[1;36m",
                                                     "\033[35m", "\033[1;31m", "\033[36m"};
  const bool inked = color && ink != Ink::normal && !text.empty();
  if (inked) out += codes.at(static_cast<std::size_t>(ink));
  for (std::size_t at = color ? text.find(bold_on) : std::string_view::npos; at != std::string_view::npos;
       at = text.find(bold_on)) {
    const std::size_t end = std::min(text.find(bold_off, at), text.size());
    append_one_line(out, text.substr(0, at));
    const std::string_view words = text.substr(at + bold_on.size(), end - at - bold_on.size());
    append_one_line(out += "\033[1m", words);
    out += "\033[22m";
    text.remove_prefix(std::min(end + bold_off.size(), text.size()));
  }
  append_one_line(out, text);
  if (inked) out += "\033[0m";
}

std::string Style::with_bold(std::string_view text) const {
  if (!color && width == 0) return std::string(text);
  return with_pairs_as(text, [&](std::string_view inner) {
    // Each word has marks of its own, so that a line may end between any two.
    return color ? phrase("{}{}{}", bold_on, replaced(inner, " ", phrase("{} {}", bold_off, bold_on)), bold_off)
                 : std::string(inner);
  });
}

std::vector<std::string_view> Style::wrap(std::string_view text, std::size_t margin) const {
  constexpr std::size_t narrowest = 20;
  const std::size_t room = std::max(width, margin + narrowest) - margin;
  std::vector<std::string_view> lines;
  for (std::string_view rest : split(text, '\n')) {
    const bool wraps = width > 0 && !rest.starts_with(' ');
    std::size_t used = 0;
    for (std::size_t at = 0; wraps && at < rest.size();) {
      const std::size_t end = std::min(rest.find(' ', at), rest.size());
      const std::size_t word = display_width(rest.substr(at, end - at));
      if (at > 0 && word > 0 && used + word > room) {
        lines.push_back(trim(rest.substr(0, at)));
        rest.remove_prefix(at);
        used = at = 0;
      } else {
        used += word + 1;
        at = end + 1;
      }
    }
    lines.push_back(rest);
  }
  return lines;
}

void Style::paragraph(std::string& out, std::string_view first, Ink ink, std::string_view text) const {
  const std::size_t margin = display_width(first);
  bool started = false;
  for (const std::string_view line : wrap(text, margin)) {
    if (std::exchange(started, true)) {
      out.append(line.empty() ? 0 : margin, ' ');
    } else {
      paint(out, ink, first);
    }
    paint(out, ink, line);
    out += '\n';
  }
}

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 3> names = {"error", "warning", "note"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string diagnostic_text(const Diagnostic& diagnostic, const Style& style) {
  const auto& place = diagnostic.place;
  const bool in_file = place && !place->file.empty();
  const std::string where = in_file ? phrase("{}:{}:{}: ", place->file, place->line, place->column) : "murphy: ";
  const bool is_error = diagnostic.severity == Severity::error;
  const std::string severity = in_file || !is_error ? phrase("{}: ", severity_name(diagnostic.severity)) : "";
  const std::string whole = where + severity + diagnostic.message;
  std::string out;
  for (std::string_view line : style.wrap(whole, 2)) {
    if (!out.empty()) {
      out += style.width > 0 ? "  " : "";
    } else if (line.starts_with(where + severity)) {
      style.paint(out, Ink::strong, where);
      style.paint(out, is_error ? Ink::bad : Ink::secret, severity);
      line.remove_prefix(where.size() + severity.size());
    }
    append_one_line(out, line);
    out += '\n';
  }
  if (!place || trim(place->excerpt).empty()) return out;

  return out + excerpt_text(*place, style);
}

}  // namespace murphy
