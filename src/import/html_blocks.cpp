#include "html_blocks.hpp"

#include <algorithm>

#include "blocks.hpp"
#include "document_tables.hpp"
#include "html_styles.hpp"
#include "murphy/base/ranges.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

using NodeKind = HtmlNode::Kind;

/// A browser does not show it as text, or it has been struck out.
bool has_no_words(std::string_view name) {
  return is_among(name,
                  {"head", "script", "style", "template", "svg", "select", "iframe", "object", "del", "s", "strike"});
}

bool is_block(std::string_view name) {
  return is_among(name,
                  {"p",          "div",     "section",    "article", "aside", "main",    "header",  "footer", "nav",
                   "blockquote", "center",  "dl",         "dt",      "dd",    "details", "summary", "figure", "form",
                   "hr",         "address", "li",         "ol",      "ul",    "table",   "tr",      "td",     "th",
                   "pre",        "caption", "figcaption", "h1",      "h2",    "h3",      "h4",      "h5",     "h6"});
}

/// What React, WordPress and Word leave in a page for themselves.
bool is_from_a_program(std::string_view comment) {
  comment = trim(comment);
  return comment.empty() || is_one_of(comment[0], "[]$/<") || comment.starts_with("wp:") ||
         is_among(comment, {"StartFragment", "EndFragment"});
}

std::size_t span_in(const HtmlNode& cell, std::string_view attribute, std::int64_t most) {
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>(parse_number(trim(cell.attribute(attribute))).value_or(1), 1, most));
}

bool has_plain_words(const HtmlNode& node) {
  if (node.kind == NodeKind::text) return !trim(node.words).empty();
  return node.words != "a" && std::ranges::any_of(node.children, has_plain_words);
}

class HtmlBlocks {
 public:
  HtmlBlocks(const HtmlNode& root, const Passage& html) : styles_(root), html_(&html) {}

  std::vector<Block> blocks_of(const HtmlNode& node, Look look) {
    Flow outer = std::exchange(flow_, {.is_cell = is_among(node.words, {"td", "th"})});
    for (const HtmlNode& child : node.children) visit(child, look);
    end_block();
    return std::exchange(flow_, std::move(outer)).blocks;
  }

 private:
  /// The blocks of the page or of one cell, so far.
  struct Flow {
    std::vector<Block> blocks;
    Block next;  ///< what the words that are waiting will be
    RunJoiner words;
    std::size_t lists = 0;  ///< those that are open
    std::int64_t number = 0;
    std::int64_t step = 0;  ///< to the next number, or 0 for bullets
    bool is_cell = false;
  };

  void end_block() {
    if (!flow_.words.has_words()) return static_cast<void>(flow_.words.take());
    Block& block = flow_.blocks.emplace_back(flow_.next);
    block.lines = flow_.words.take(block.kind == Block::Kind::preformatted);
    flow_.next.label.clear();
    flow_.next.starts_list = false;
  }

  void visit(const HtmlNode& node, Look look) {
    const std::size_t offset = html_->start + node.offset;
    look.is_hidden = look.is_hidden || node.is_hidden || (html_->hides && html_->hides(offset));
    if (node.kind == NodeKind::text) return add_text(node.words, look, offset);
    if (node.kind == NodeKind::comment) return add_comment(node.words, offset);
    if (has_no_words(node.words) || (is_among(node.words, {"nav", "footer", "button", "textarea"}) && !flow_.is_cell))
      return;
    // A page may fold whole tables away to save room, but what is folded inside a row is kept back.
    const bool is_folded = node.words == "details" && (flow_.is_cell || flow_.lists > 0) && !node.has("open");
    look.is_hidden = styles_.enter(node) || look.is_hidden || is_folded;
    const std::string style = replaced(node.attribute("style"), " ", "");
    look.is_bold = look.is_bold || is_among(node.words, {"b", "strong", "dt", "summary"}) ||
                   contains(style, "font-weight:bold") || contains(style, "font-weight:700");
    look.is_raised = look.is_raised || node.words == "sup";
    // Two breaks are a blog's way to end a paragraph.
    if (node.words == "br" && !flow_.words.is_in_line() && flow_.next.kind == Block::Kind::paragraph) end_block();
    if (node.words == "br") flow_.words.break_line();
    // A picture of a die stands for its number.
    if (node.words == "img" && parse_ranges(node.attribute("alt")))
      flow_.words.add(node.attribute("alt"), look, offset);
    if (is_block(node.words)) {
      visit_block(node, look);
    } else {
      for (const HtmlNode& child : node.children) visit(child, look);
    }
    styles_.leave(node);
  }

  void add_text(std::string_view text, Look look, std::size_t offset) {
    if (flow_.next.kind != Block::Kind::preformatted) return flow_.words.add(replaced(text, "\n", " "), look, offset);
    for (const std::string_view line : split(text, '\n')) {
      if (line.data() != text.data()) flow_.words.break_line();
      flow_.words.add(line, look, offset + static_cast<std::size_t>(line.data() - text.data()));
    }
  }

  /// One that stands alone is left out, unless it is a mark on what follows.
  void add_comment(std::string_view words, std::size_t offset) {
    if (is_from_a_program(words)) return;
    if (flow_.words.has_words() || flow_.is_cell || !flow_.next.label.empty()) {
      flow_.words.add(" " + replaced(trim(words), "\n", " "), {.is_hidden = true}, offset);
    } else if (is_banner(trim(words))) {
      flow_.blocks.push_back({.lines = {{phrase("{}:", trim(words)), offset}}});
    }
  }

  void visit_block(const HtmlNode& node, Look look) {
    const std::string& name = node.words;
    end_block();
    if (name == "table") return add_table(node, look);
    if (name == "ol" || name == "ul") return add_list(node, look);
    const Block outer = flow_.next;
    Block& next = flow_.next;
    if (name == "li" && flow_.lists > 0) start_item(node);
    if (flow_.lists == 0 && name.size() == 2 && is_digit(name[1]))
      next = {Block::Kind::heading, {}, static_cast<std::size_t>(name[1] - '0')};
    if (flow_.lists == 0 && name == "pre") next = {Block::Kind::preformatted};
    if (flow_.lists == 0 && name.ends_with("caption")) next = {Block::Kind::caption};
    // The caption of a figure may stand under its table.
    for (const bool is_caption : {true, false}) {
      for (const HtmlNode& child : node.children) {
        if ((child.words == "figcaption") == is_caption) visit(child, look);
      }
    }
    end_block();
    if (flow_.lists == 0) flow_.next = outer;
  }

  void start_item(const HtmlNode& item) {
    constexpr std::int64_t largest = 1'000'000'000;
    flow_.number = std::clamp(parse_number(item.attribute("value")).value_or(flow_.number), -largest, largest);
    flow_.next.label = flow_.step != 0 ? phrase("{}.", flow_.number) : "-";
    flow_.number += flow_.step;
  }

  void add_list(const HtmlNode& list, Look look) {
    // A list of nothing but links is a menu.
    if (flow_.lists == 0 && !flow_.is_cell && list.words == "ul" && !has_plain_words(list)) return;
    const Block outer =
        std::exchange(flow_.next, {.kind = Block::Kind::item, .level = flow_.lists, .starts_list = flow_.lists == 0});
    const bool is_reversed = list.has("reversed");
    const std::int64_t usual = is_reversed ? std::ranges::count(list.children, "li", &HtmlNode::words) : 1;
    const bool has_numbers = list.words == "ol" && is_among(list.attribute("type"), {"", "1"});
    const std::int64_t number = std::exchange(flow_.number, parse_number(list.attribute("start")).value_or(usual));
    const std::int64_t step = std::exchange(flow_.step, has_numbers ? (is_reversed ? -1 : 1) : 0);
    ++flow_.lists;
    for (const HtmlNode& child : list.children) visit(child, look);
    end_block();
    --flow_.lists;
    flow_.next = outer;
    flow_.number = number;
    flow_.step = step;
  }

  void add_table(const HtmlNode& node, Look look) {
    Block table{.kind = Block::Kind::table, .is_hidden = look.is_hidden};
    std::vector<std::vector<BlockCell>> foot;
    add_rows(node, look, table.rows, foot);
    std::ranges::move(foot, std::back_inserter(table.rows));
    flow_.blocks.push_back(std::move(table));
  }

  void add_rows(const HtmlNode& parent, Look outer, std::vector<std::vector<BlockCell>>& rows,
                std::vector<std::vector<BlockCell>>& foot) {
    // These are the most that the HTML standard allows.
    constexpr std::int64_t most_across = 1'000;
    constexpr std::int64_t most_down = 65'534;
    for (const HtmlNode& node : parent.children) {
      if (node.kind != NodeKind::element) continue;
      if (node.words == "caption") visit(node, outer);
      const std::size_t offset = html_->start + node.offset;
      Look look = outer;
      look.is_hidden =
          styles_.enter(node) || look.is_hidden || node.is_hidden || (html_->hides && html_->hides(offset));
      if (node.words == "tr") rows.emplace_back();
      if (is_among(node.words, {"tr", "thead", "tbody", "tfoot"}))
        add_rows(node, look, node.words == "tfoot" ? foot : rows, foot);
      if (is_among(node.words, {"td", "th"}) && !rows.empty()) {
        const std::size_t down = node.attribute("rowspan") == "0" ? most_down : span_in(node, "rowspan", most_down);
        rows.back().push_back({blocks_of(node, look), offset, span_in(node, "colspan", most_across), down, false,
                               node.words == "th", look.is_hidden});
      }
      styles_.leave(node);
    }
  }

  HidingStyles styles_;
  const Passage* html_;
  Flow flow_;
};

void add_words(const HtmlNode& node, bool is_hidden, HidingStyles& styles, Prose& prose) {
  const auto part_words = [](std::string& text) { text += text.empty() || is_space(text.back()) ? "" : " "; };
  is_hidden = is_hidden || node.is_hidden;
  if (node.kind == NodeKind::comment) {
    part_words(prose.secret);
    prose.secret.append(replaced(node.words, "&amp;", "&")) += ' ';
  }
  if (node.kind == NodeKind::text) (is_hidden ? prose.secret : prose.open) += node.words;
  if (node.kind != NodeKind::element || is_among(node.words, {"head", "script", "style"})) return;
  const bool hides = styles.enter(node);
  const auto part = [&] {
    if (is_block(node.words) || node.words == "br") part_words(is_hidden ? prose.secret : prose.open);
    if (hides) part_words(prose.secret);
  };
  part();
  for (const HtmlNode& child : node.children) add_words(child, is_hidden || hides, styles, prose);
  part();
  styles.leave(node);
}

/// The <title>, where a mark covers the whole page.
std::string title_of(const HtmlNode& node) {
  if (node.words == "title") return node.children.empty() ? "" : shortened(node.children.front().words, 300);
  const auto leads_there = [](const HtmlNode& child) {
    return child.kind == NodeKind::element && is_among(child.words, {"html", "head", "title"});
  };
  const auto next = std::ranges::find_if(node.children, leads_there);
  return next != node.children.end() ? title_of(*next) : "";
}

}  // namespace

void add_html(const Passage& html, HtmlParser& parser, Document& document) {
  const HtmlNode root = parser.parse(html.text);
  BlockFeeder(document).feed(HtmlBlocks(root, html).blocks_of(root, {}));
}

Prose without_tags(std::string_view html, HtmlParser& parser) {
  if (!contains(html, "<")) return {std::string(html)};
  // tidy knows fewer entities than `decode_entities` does, and none may be decoded twice.
  const HtmlNode root = parser.parse("<body>" + replaced(html, "&", "&amp;"));
  HidingStyles styles(root);
  Prose prose;
  add_words(root, false, styles, prose);
  return prose;
}

Imported read_html(const Source& source, const ReadContext& context) {
  const Passage whole{source.text};
  HtmlNode root = HtmlParser().parse(source.text);
  const std::string title = title_of(root);
  Document document(is_marked(title, Label::title) ? title : file_stem(source.name));
  std::vector<Block> blocks = HtmlBlocks(root, whole).blocks_of(root, {});
  root = {};
  BlockFeeder(document).feed(std::exchange(blocks, {}));
  return tables_in(document.finish(), context);
}

}  // namespace murphy
