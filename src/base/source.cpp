#include "murphy/base/source.hpp"

#include <algorithm>
#include <tuple>

#include "murphy/base/json.hpp"
#include "murphy/base/limits.hpp"

namespace murphy {
namespace {

void cut_excerpt(std::string_view text, std::size_t line_start, std::size_t offset, Place& place) {
  constexpr std::size_t reach = 70;
  std::size_t from = offset - std::min(offset - line_start, reach);
  while (from < offset && !starts_character(text[from])) ++from;
  const std::string_view window = text.substr(from, offset - from + (2 * reach));
  const std::string_view lead = from > line_start ? "..." : "";
  place.excerpt = std::string(lead) + shortened(window.substr(0, window.find('\n')), offset - from + reach);
  place.caret = lead.size() + offset - from;
}

bool is_text(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos && is_utf8(bytes);
}

}  // namespace

std::size_t Source::append(std::string part_name, std::string_view part_text) {
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  parts.push_back({text.size(), std::move(part_name)});
  text += part_text;
  return parts.back().offset;
}

bool has_error(const Faults& faults) {
  return std::ranges::any_of(faults, [](const Fault& fault) { return fault.severity == Severity::error; });
}

std::vector<Diagnostic> locate(const Source& source, Faults faults) {
  const auto identity = [](const Fault& fault) { return std::tie(fault.offset, fault.message); };
  std::ranges::sort(faults, {}, identity);
  faults.erase(std::ranges::unique(faults, {}, identity).begin(), faults.end());

  std::vector<Diagnostic> located;
  Place place;
  place.file = source.name;
  place.line = place.column = 1;
  std::size_t at = 0;
  std::size_t line_start = 0;
  auto part = source.parts.begin();
  for (auto& fault : faults) {
    for (; part != source.parts.end() && part->offset <= fault.offset; ++part) {
      place = {part->name, 1, 1};
      at = line_start = part->offset;
    }
    if (located.size() == limits::faults_listed) {
      const Severity severity = has_error(faults) ? Severity::error : Severity::warning;
      located.push_back({phrase("{} more are not listed", faults.size() - located.size()), std::nullopt, severity});
      break;
    }
    for (; at < std::min(fault.offset, source.text.size()); ++at) {
      if (source.text[at] == '\n') {
        ++place.line;
        place.column = 1;
        line_start = at + 1;
      } else if (starts_character(source.text[at])) {
        ++place.column;
      }
    }
    cut_excerpt(source.text, line_start, at, place);
    located.push_back({std::move(fault.message), place, fault.severity, fault.remedy, std::move(fault.subject)});
  }
  return located;
}

void fail_at(const Source& source, std::size_t offset, std::string message, Remedy remedy) {
  throw Error(Blame::file, locate(source, {{offset, std::move(message), Severity::error, remedy}}));
}

void fail_in_request(std::string_view text, const UnplacedError& error) {
  const Source source{"", replaced(text, "\n", " ")};
  fail(Blame::command, openly(locate(source, {{error.offset().value_or(0), error.what()}}).front()));
}

Source decode_source(std::string name, std::string_view bytes, std::size_t first_line) {
  if (!is_text(bytes)) {
    const auto lines = split(bytes, '\n');
    fail_openly(Blame::file,
                "{}:{}: this is not UTF-8 text. Save it again: as .xlsx or \"CSV UTF-8\" in a spreadsheet, "
                "or with Encoding: UTF-8 in an editor's Save As",
                name, first_line + static_cast<std::size_t>(std::ranges::find_if_not(lines, is_text) - lines.begin()));
  }
  constexpr std::string_view byte_order_mark = "\uFEFF";
  while (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::string text = replaced(bytes, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return {std::move(name), std::move(text)};
}

}  // namespace murphy
