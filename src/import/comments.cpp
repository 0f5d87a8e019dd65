#include "comments.hpp"

#include <algorithm>
#include <optional>

#include "markdown_text.hpp"
#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// Follows a note line by line, far enough to know its blocks of code and the rows of its tables.
class Blocks {
 public:
  void take(std::string_view line, std::string_view next) {
    const std::size_t margin = std::min(line.find_first_not_of("> \t"), line.size());
    const std::string_view words = trim(line.substr(margin));
    // A fence in a quotation or an item of a list ends where that does.
    if (fence_margin_ > 1 && margin < fence_margin_ && (!words.empty() || is_quoted_ != contains(line, ">")))
      fence_ = {};
    if (!fence_.empty()) {
      if (words.starts_with(fence_) && words.find_first_not_of(fence_[0]) == std::string_view::npos) fence_ = {};
      return;
    }
    const std::string_view run = words.substr(0, words.find_first_not_of(words.starts_with('~') ? '~' : '`'));
    if (run.size() >= 3 && !contains(words.substr(run.size()), "`")) {
      fence_ = run;
      fence_margin_ = margin;
      is_quoted_ = contains(line.substr(0, margin), ">");
    }
    const bool is_indented = line.starts_with("    ") || line.starts_with('\t');
    is_code = !fence_.empty() || (is_indented && !in_list_ && (after_blank_ || is_code));
    if (!is_indented && !words.empty()) in_list_ = margin > 0 || is_digit(words[0]) || is_one_of(words[0], "-*+");
    is_row = contains(line, "|") && (is_row || words.starts_with('|') || is_delimiter_row(next));
    after_blank_ = words.empty();
  }

  bool is_code = false;
  bool is_row = false;

 private:
  std::string_view fence_;
  std::size_t fence_margin_ = 0;
  bool is_quoted_ = false;
  bool in_list_ = false;
  bool after_blank_ = true;
};

std::string_view line_from(std::string_view text, std::size_t at) {
  return at < text.size() ? text.substr(at, text.find('\n', at) - at) : "";
}

/// Where the next `%%` is that is not in a span of code.
std::size_t find_percents(std::string_view line, std::size_t from) {
  std::size_t at = find_comment(line, from);
  while (at != std::string_view::npos && line[at] != '%') at = find_comment(line, at + 1);
  return at;
}

}  // namespace

std::size_t past_code(std::string_view text, std::size_t at) {
  constexpr std::size_t longest = 1'000;
  const auto run_end = [&](std::size_t from) { return std::min(text.find_first_not_of('`', from), text.size()); };
  const std::size_t opened = run_end(at);
  // One that follows a letter stands for an apostrophe.
  if (at > 0 && (is_alphanumeric(text[at - 1]) || text[at - 1] == '\\')) return opened;
  const std::string_view near = text.substr(0, opened + longest);
  for (std::size_t next = near.find('`', opened); next != std::string_view::npos;
       next = near.find('`', run_end(next))) {
    if (run_end(next) - next == opened - at) return run_end(next);
  }
  return opened;
}

std::size_t find_comment(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find_first_of("%<`", from); at != std::string_view::npos;) {
    if (text.substr(at).starts_with("%%") || text.substr(at).starts_with("<!--")) return at;
    at = text.find_first_of("%<`", text[at] == '`' ? past_code(text, at) : at + 1);
  }
  return std::string_view::npos;
}

std::optional<Opening> find_opening(std::string_view text) {
  constexpr std::string_view starts = "%<`>[|";
  constexpr std::size_t longest_tag = 100;
  for (std::size_t at = text.find_first_of(starts); at != std::string_view::npos;) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("%%")) return Opening{at, 2, "%%"};
    if (rest.starts_with("<!--")) return Opening{at, 4, "-->"};
    // In Markdown, ">![" quotes a picture.
    if (rest.starts_with(">!") && !rest.starts_with(">![")) return Opening{at, 2, "!<"};
    if (rest.starts_with("||") && contains(rest.substr(2), "||")) return Opening{at, 2, "||"};
    if (rest[0] == '[' && is_among(lower(rest.substr(0, 9)), {"[spoiler]", "[spoiler="}) &&
        (at == 0 || text[at - 1] != '[')) {
      if (const std::size_t end = rest.substr(0, longest_tag).find(']'); end != std::string_view::npos)
        return Opening{at, end + 1, "[/spoiler]"};
    }
    at = text.find_first_of(starts, rest[0] == '`' ? past_code(text, at) : at + 1);
  }
  return std::nullopt;
}

Comments::Comments(std::string_view text) {
  if (!contains(text, "%%") && !contains(text, "<!--")) return;
  const std::size_t last_html_closer = contains(text, "-->") ? text.rfind("-->") : 0;
  Blocks blocks;
  std::optional<Span> open;
  bool starts_line = false;
  for (std::size_t start = 0; start < text.size(); start += line_from(text, start).size() + 1) {
    const std::string_view line = line_from(text, start);
    const auto first = static_cast<std::size_t>(trim(line).data() - line.data());
    // An HTML comment has no code in it.
    if (!open || !open->is_html) blocks.take(line, line_from(text, start + line.size() + 1));
    for (std::size_t at = 0; at < line.size() && (!blocks.is_code || (open && open->is_html));) {
      at = !open ? find_comment(line, at) : (open->is_html ? line.find("-->", at) : find_percents(line, at));
      if (at == std::string_view::npos) break;
      if (open) {
        at += open->is_html ? 3U : 2U;
        open->to = start + at;
        if (starts_line || open->from < start) spans_.push_back(*open);
        open.reset();
        continue;
      }
      starts_line = at == first;
      if (line[at] == '%' || starts_line || last_html_closer > start + at)
        open = Span{start + at, text.size(), line[at] == '<', blocks.is_row && !starts_line};
      at += 2;
    }
  }
  if (open && !open->is_stray) spans_.push_back({open->from, text.size(), open->is_html, !starts_line});
}

const Comments::Span* Comments::at(std::size_t offset) const {
  const auto span = std::ranges::upper_bound(spans_, offset, {}, &Span::to);
  return span != spans_.end() && span->from <= offset ? &*span : nullptr;
}

}  // namespace murphy
