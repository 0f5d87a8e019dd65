#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "cells.hpp"
#include "grid.hpp"
#include "headings.hpp"
#include "markdown_text.hpp"
#include "note_link.hpp"
#include "note_outline.hpp"
#include "secrecy.hpp"
#include "settings.hpp"

namespace murphy {
namespace {

/// The "weather" of a line that is just "^weather".
std::string block_id(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
  line = trim(line);
  return line.size() > 1 && line[0] == '^' && !contains(line, " ") ? std::string(line.substr(1)) : "";
}

/// As written. cmark-gfm does not terminate the content of a node that has none, such as a cell that a short row lacks.
std::string content_of(cmark_node* node) {
  return cmark_node_first_child(node) != nullptr ? std::string(trim(cmark_node_get_string_content(node))) : "";
}

std::string with_line_breaks(std::string cell) {
  if (!contains(cell, "<")) return cell;
  for (const char* tag : {"<br>", "<br/>", "<br />", "<BR>", "<BR/>", "<BR />"}) cell = replaced(cell, tag, "\n");
  return cell;
}

std::size_t first_line(cmark_node* node) {
  return static_cast<std::size_t>(std::max(cmark_node_get_start_line(node), 1) - 1);
}

std::size_t last_line(cmark_node* node) {
  return static_cast<std::size_t>(std::max(cmark_node_get_end_line(node), 1) - 1);
}

bool is_container(cmark_node* node) {
  return cmark_node_get_type(node) == CMARK_NODE_BLOCK_QUOTE || cmark_node_get_type(node) == CMARK_NODE_ITEM;
}

class MarkdownReader {
 public:
  /// A reader that is given `grids` puts its tables there as they stand, and their faults among its remarks.
  explicit MarkdownReader(Passage note, std::string_view name, std::vector<Grid>* grids = nullptr)
      : written_(std::move(note)), note_(written_.text), outline_(name, note_.front_matter()), grids_(grids) {}

  Imported read() {
    static std::once_flag registered;
    std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
    const std::string text = note_.for_cmark();
    const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                        cmark_parser_free);
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser.get(), text.data(), text.size());
    const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(cmark_parser_finish(parser.get()),
                                                                      cmark_node_free);

    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document.get()), cmark_iter_free);
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE; event = cmark_iter_next(walk.get())) {
      cmark_node* node = cmark_iter_get_node(walk.get());
      if (is_container(node)) event == CMARK_EVENT_ENTER ? outline_.enter(start_of(node)) : leave(node);
      if (event == CMARK_EVENT_ENTER && visit(node)) cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
    }
    end_section();
    drop_settings();
    return grids_ != nullptr ? Imported{{}, std::move(remarks_)} : choose_tables();
  }

 private:
  struct Heading {
    std::string words;
    bool is_secret = false;
  };
  /// What stands over a table or a list.
  struct Cover {
    Heading heading;
    bool is_secret = false;
    std::string subject;
  };
  struct ListPlace {
    Cover cover;
    std::string id;
    std::size_t from;
    std::size_t to;
    Settings settings;
  };

  [[nodiscard]] std::size_t offset_of(std::size_t line) const { return written_.start + note_.offset_of(line); }

  /// One line may start a great many blocks, so only so much of it is read for each.
  [[nodiscard]] std::string_view start_of(cmark_node* node) const {
    return note_.line(first_line(node)).substr(0, 200);
  }

  [[nodiscard]] bool is_commented(std::size_t offset) const {
    return note_.comment_at(offset - written_.start) != nullptr || (written_.hides && written_.hides(offset));
  }

  /// A comment that is only a mark, such as %% GM only %%, speaks of what follows it.
  void read_comments_above(std::size_t line) {
    for (; lines_seen_ < line; ++lines_seen_) {
      const std::string_view written =
          written_.text.substr(note_.offset_of(lines_seen_), note_.line(lines_seen_).size());
      if (written.empty() || !trim(note_.line(lines_seen_)).empty()) continue;
      const Prose comment = without_comments(written);
      if (comment.closer.empty() && is_banner(comment.secret)) outline_.here().prose(comment.secret);
    }
  }

  /// A mark with nothing under it speaks of the table or list above it.
  void end_section() {
    if (std::exchange(has_footer_, false) && hide_last_) hide_last_();
    hide_last_ = nullptr;
  }

  void take_setting(std::size_t line) {
    if (note_.setting_on(line) == nullptr || grids_ != nullptr) return;
    Setting& setting = settings_.emplace_back(*note_.setting_on(line));
    setting.offset = offset_of(line);
    setting.is_hidden = is_commented(setting.offset);
    after_settings_ = note_.next_filled(line + 1);
  }

  void drop_settings() {
    for (const Setting& setting : std::exchange(settings_, {}))
      remarks_.push_back(stray_setting(setting, Severity::warning));
  }

  /// A setting may stand just above its table's heading.
  void carry_settings_over(std::size_t heading) {
    if (heading != after_settings_) drop_settings();
    list_may_yield_ = false;
  }

  /// A list that is not straight under them may be only notes on the table that follows.
  Settings settings_of_table() {
    if (std::exchange(list_may_yield_, false) && settings_.empty()) return std::exchange(lists_.back().settings, {});
    return std::exchange(settings_, {});
  }

  Cover cover_at(std::size_t line) {
    has_footer_ = false;
    outline_.here().content();
    return {heading_, outline_.is_secret() || is_commented(offset_of(line)), outline_.here().subject()};
  }

  /// The last heading may be that of a secret which has ended, and is then no title for the players to read.
  static void put_under(const Cover& cover, std::span<ImportedTable> tables) {
    for (ImportedTable& table : tables) {
      table.secret = table.secret || cover.is_secret;
      if (cover.heading.is_secret && !table.secret) table.title = cover.subject;
    }
    cover_tables(tables, {});
  }

  /// A quotation of one line holds nothing, so a mark in it is meant for what follows.
  void leave(cmark_node* container) {
    const bool was_secret = outline_.is_secret();
    outline_.leave();
    if (was_secret && cmark_node_get_type(container) == CMARK_NODE_BLOCK_QUOTE &&
        first_line(container) == last_line(container))
      outline_.read(start_of(container));
  }

  /// True if nothing inside the node need be visited.
  bool visit(cmark_node* node) {
    const std::string_view type = cmark_node_get_type_string(node);
    read_comments_above(first_line(node));
    const bool is_open =
        is_among(type, {"heading", "html_block", "paragraph"}) && !is_commented(offset_of(first_line(node)));
    if (type == "heading") {
      prose_.clear();
      end_section();
      carry_settings_over(first_line(node));
      const std::string written = with_aliases(shortened(content_of(node), 1'000));
      if (is_open) outline_.here().heading(written, static_cast<std::size_t>(cmark_node_get_heading_level(node)));
      heading_ = {undecorated(without_comments(with_hidden_html_commented(written)).open),
                  !is_open || outline_.is_secret()};
    } else if (type == "html_block") {
      if (is_open) outline_.read(cmark_node_get_literal(node));
      return false;
    } else if (type == "thematic_break") {
      take_setting(first_line(node));
    } else if (type == "table") {
      read_table(node);
    } else if (type == "paragraph") {
      const std::string content = content_of(node);
      prose_ = shortened(content, 1'000);
      if (is_open) outline_.read(content);
      if (cmark_node_get_type(cmark_node_parent(node)) != CMARK_NODE_ITEM) has_footer_ = is_footer(content);
      if (has_markdown_table(content)) {
        remarks_.push_back(
            {offset_of(first_line(node)),
             "this is not read as a table: its header and the line of dashes under it need the same number of cells",
             Severity::warning});
      }
    } else {
      if (type == "list" && cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_DOCUMENT) note_list(node);
      return false;
    }
    return true;
  }

  void note_list(cmark_node* list) {
    auto end = static_cast<std::size_t>(cmark_node_get_end_line(list));
    while (end > first_line(list) + 1 && trim(note_.line(end - 1)).empty()) --end;
    // An id that stands hard under a list is, to cmark, more of its last item.
    const std::string inside = block_id(note_.line(end - 1));
    lists_.push_back({cover_at(first_line(list)),
                      inside.empty() ? block_id(note_.line(note_.next_filled(end))) : inside,
                      note_.offset_of(first_line(list)), note_.offset_of(inside.empty() ? end : end - 1),
                      std::exchange(settings_, {})});
    list_may_yield_ = first_line(list) != after_settings_;
    hide_last_ = [this] { lists_.back().cover.is_secret = true; };
    read_line_run_on(end - 1);
  }

  /// A mark that stands hard under a list or a table is, to cmark, more of it.
  void read_line_run_on(std::size_t number) {
    const std::string_view line = note_.line(number);
    if (!line.empty() && !is_one_of(line[0], " \t>-+#") && !line.starts_with("* ") && !is_digit(line[0]) &&
        is_banner(line)) {
      outline_.read(line);
      has_footer_ = is_footer(line);
    }
  }

  void read_table(cmark_node* table) {
    Grid grid{{}, Grid::Kind::markdown, heading_.words, "", std::exchange(prose_, {})};
    Faults faults;
    const std::size_t width = cmark_gfm_extensions_get_table_columns(table);
    // A table that follows prose without a gap is said to start where the prose does.
    std::size_t line = first_line(table);
    while (!is_delimiter_row(note_.line(line + 1)) && std::cmp_less(line, cmark_node_get_end_line(table))) ++line;
    const Cover cover = cover_at(line);
    grid.is_hidden = cover.is_secret;
    grid.settings = settings_of_table();
    for (cmark_node* row = cmark_node_first_child(table); row != nullptr; row = cmark_node_next(row)) {
      const std::string_view written = note_.line(line);
      if (!contains(written, "|") && !trim(written).empty() && (width > 1 || !block_id(written).empty())) break;
      Grid::Line& read = grid.lines.emplace_back(Grid::Line{{}, offset_of(line)});
      for (cmark_node* cell = cmark_node_first_child(row); cell != nullptr; cell = cmark_node_next(cell))
        read.cells.emplace_back(trim(with_line_breaks(decode_entities(content_of(cell)))));
      read.find_spots(written);
      // The links of a row that is rolled are kept until it is known whether they are rolled too.
      for (std::string& cell :
           grids_ != nullptr || grid.lines.size() == 1 ? std::span(read.cells) : std::span<std::string>())
        cell = with_hidden_html_commented(with_aliases(cell));
      if (!grid.is_hidden && is_commented(read.offset)) read.hide_all();
      if (cells_written(written) > width)
        faults.push_back(
            {read.offset,
             phrase("this row has more cells than the {} of its header. Write a pipe in a cell as \\|", width)});
      line += grid.lines.size() == 1 ? 2U : 1U;
    }
    const std::string_view after = trim(note_.line(line));
    if (contains(after, "\t") || looks_like_roll(after.substr(0, after.find(' '))))
      faults.push_back(
          {offset_of(line), "this line runs on from the table but has no pipe: add one, or leave a blank line"});
    read_line_run_on(line);
    outline_.take_tags_in(after);
    hide_last_ = [this, first = tables_.size()] {
      if (grids_ != nullptr) grids_->back().is_hidden = true;
      for (GridTable& read : std::span(tables_).subspan(first)) read.table.secret = true;
    };
    if (grids_ == nullptr)
      return add_tables(std::move(grid), block_id(note_.line(note_.next_filled(line))), faults, cover);
    if (subject_of(grid.title).empty() || (cover.heading.is_secret && !cover.is_secret)) grid.title = cover.subject;
    grids_->push_back(std::move(grid));
    remarks_.insert(remarks_.end(), faults.begin(), faults.end());
  }

  void add_tables(Grid grid, std::string id, const Faults& faults, const Cover& cover) {
    const std::size_t offset = grid.lines.empty() ? written_.start : grid.lines.front().offset;
    for (GridTable& read : read_grid(std::move(grid), remarks_, written_.tables)) {
      read.table.offset = offset;
      read.table.id = std::exchange(id, {});
      put_under(cover, {&read.table, 1});
      read.table.reading.faults.insert(read.table.reading.faults.end(), faults.begin(), faults.end());
      tables_.push_back(std::move(read));
      keep_within(limits::file_tables, tables_.size());
    }
  }

  /// A table that may be there only to be read is taken if it has an ^id, or if the note has nothing better.
  Imported choose_tables() {
    Purpose best = Purpose::words;
    for (const GridTable& read : tables_) best = std::max(best, read.purpose);
    Imported imported{{}, std::move(remarks_)};
    for (GridTable& read : tables_) {
      if (!read.table.rows.empty() && (read.purpose == best || !read.table.id.empty() || read.table.has_events)) {
        imported.tables.push_back(std::move(read.table));
      } else {
        imported.remarks.push_back({read.table.offset,
                                    "this table is passed over. To roll on it, head a column with its dice or Weight, "
                                    "or put a line such as ^loot under it",
                                    Severity::note});
      }
    }
    const bool has_tables = !imported.tables.empty();
    for (const auto& [cover, id, from, to, settings] : lists_) {
      if (has_tables && id.empty() && settings.empty() && !find_dice(cover.heading.words)) {
        if (is_digit(note_.text()[from]))
          imported.remarks.push_back({written_.start + from,
                                      "this list is passed over; to roll on it, name its dice in the heading above",
                                      Severity::note});
        continue;
      }
      const auto hides = [this](std::size_t offset) { return is_commented(offset); };
      Imported list =
          read_text({note_.text().substr(from, to - from), written_.start + from, hides}, cover.heading.words);
      put_under(cover, list.tables);
      if (!list.tables.empty()) list.tables.back().id = id;
      if (!list.tables.empty()) apply_settings(settings, list.tables.front());
      imported.add(std::move(list));
    }
    return imported;
  }

  Passage written_;
  MarkdownText note_;
  NoteOutline outline_;
  std::vector<Grid>* grids_;
  Heading heading_;
  std::size_t lines_seen_ = 0;
  std::string prose_;
  std::function<void()> hide_last_;  // makes the last table or list of this section secret
  bool has_footer_ = false;
  std::vector<GridTable> tables_;
  std::vector<ListPlace> lists_;
  Settings settings_;  // for the next table or list
  std::size_t after_settings_ = 0;
  bool list_may_yield_ = false;
  Faults remarks_;
};

/// The first line for which the test holds, without splitting the whole text.
template <class Test>
std::optional<std::string_view> find_line(std::string_view text, Test test) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    if (test(text.substr(at, end - at))) return text.substr(at, end - at);
    at = end + 1;
  }
  return std::nullopt;
}

}  // namespace

bool has_markdown_table(std::string_view text) {
  return find_line(text, is_delimiter_row).has_value();
}

std::string top_heading(std::string_view markdown) {
  const auto line = find_line(markdown, [](std::string_view each) { return each.starts_with("# "); });
  return line ? undecorated(line->substr(2)) : "";
}

std::vector<Grid> markdown_grids(const Source& source, Passage note) {
  std::vector<Grid> grids;
  const Faults faults = MarkdownReader(std::move(note), "", &grids).read().remarks;
  if (!faults.empty()) fail_at(source, faults.front().offset, faults.front().message);
  return grids;
}

Imported read_markdown(Passage note, std::string_view name) {
  return MarkdownReader(std::move(note), name).read();
}

}  // namespace murphy
