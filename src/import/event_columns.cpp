#include "event_columns.hpp"

#include <set>

#include "card_cells.hpp"
#include "cells.hpp"
#include "headings.hpp"
#include "html.hpp"
#include "murphy/base/names.hpp"
#include "rule_phrases.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

constexpr auto other_headings = std::to_array<RuleColumn>({{"target", "Targets"},
                                                           {"target", "Affects"},
                                                           {"lasts", "Last"},
                                                           {"lasts", "Lasts for"},
                                                           {"lasts", "Duration"},
                                                           {"starts", "Start"},
                                                           {"starts", "Begins"},
                                                           {"starts", "Delay"},
                                                           {"change", "Changes"},
                                                           {"then", "Then roll"},
                                                           {"then", "Follow up"}});

/// Ordinary charts have these too often for one of them to make an event table.
constexpr auto loose_headings = std::to_array<RuleColumn>({{"target", "Who"},
                                                           {"target", "Whom"},
                                                           {"target", "Applies to"},
                                                           {"target", "Falls on"},
                                                           {"target", "Victim"},
                                                           {"target", "Victims"},
                                                           {"lasts", "How long"},
                                                           {"lasts", "Turns"}});

/// "lasts" for "**Lasts** (secret)", and for "Lasts (turns)".
std::string bare_heading(std::string_view heading) {
  constexpr std::size_t longest = 60;
  if (heading.size() > longest) return "";
  const std::string bare = slug(is_marked(heading, Label::column) ? without_marks(heading) : without_public(heading));
  return bare.ends_with("-turns") && contains(heading, "(") ? bare.substr(0, bare.rfind('-')) : bare;
}

std::string_view key_among(std::span<const RuleColumn> columns, const std::string& bare) {
  const auto found = std::ranges::find_if(columns, [&](const auto& each) { return same_name(each.heading, bare); });
  return found != columns.end() ? found->key : "";
}

/// A cell that is all in a comment or a spoiler is a hidden one.
RuleCell rule_cell(std::string_view key, const Grid::Line& line, std::size_t column) {
  Prose prose = without_comments(with_hidden_html_commented(line[column]));
  const bool is_commented = prose.open.empty() && !prose.secret.empty();
  if (is_commented) std::swap(prose.open, prose.secret);
  const Grid::Spot spot = line.spot_of(column);
  return {.key = key,
          .words = holds_words(key) ? prose.open : bare_phrase(prose.open),
          .aside = prose.secret,
          .offset = spot.offset,
          .sheet_cell = spot.name(),
          .is_secret = is_commented || line.hides(column)};
}

class EventSorter {
 public:
  EventSorter(Chart& chart, const EventContext& context) : chart_(&chart), context_(context) {}

  EventColumns take() {
    for (std::size_t column = 0; column < chart_->width(); ++column) consider(column);
    const auto is_sure = [](const Candidate& each) { return each.evidence == Evidence::sure; };
    const bool has_events =
        context_.has_settings || (std::ranges::any_of(candidates_, is_sure) && (chart_->is_told() || has_results()));
    for (const Grid::Line& line : chart_->body) doubt_commas(line, has_events ? Severity::error : Severity::warning);
    std::vector<std::size_t> taken;
    for (const Candidate& each : candidates_) {
      if (has_events && each.evidence != Evidence::none && (each.is_exact || !has_own_column(each.key))) {
        take_cells(each);
        taken.push_back(each.column);
      } else if (each.is_exact && chart_->figures_down(each.column).filled() > 0) {
        note_result(each);
      }
    }
    if (const auto column = take_cards(taken.size())) taken.push_back(*column);
    if (has_events && !chart_->is_told()) doubt_headings();
    std::ranges::sort(taken, std::greater());
    for (const std::size_t column : taken) chart_->erase(column);
    chart_->header_is_certain = chart_->header_is_certain || !taken.empty();
    return std::move(found_);
  }

 private:
  struct Candidate {
    std::size_t column = 0;
    std::string_view key;
    bool is_exact = false;
    Evidence evidence = Evidence::none;
  };

  [[nodiscard]] std::string heading(std::size_t column) const {
    return without_public(undecorated(chart_->header[column]));
  }

  void remark(std::size_t column, std::string message, Severity severity) {
    found_.faults.push_back({chart_->header.spot_of(column).offset, std::move(message), severity});
  }

  void consider(std::size_t column) {
    if (const Chart::Column& told = chart_->columns[column]; told.use != Use::guess) {
      if (told.use == Use::rule) candidates_.push_back({column, told.rule, true, Evidence::sure});
      return;
    }
    const std::string_view loose_key = key_among(loose_headings, bare_heading(chart_->header[column]));
    const std::string_view key = loose_key.empty() ? rule_key_of(chart_->header[column]) : loose_key;
    if (key.empty()) return;
    const bool is_exact = !key_among(rule_columns, bare_heading(chart_->header[column])).empty();
    Candidate& own = candidates_.emplace_back(Candidate{column, key, is_exact, Evidence::sure});
    if (is_exact && context_.has_settings) return;
    own.evidence = std::min(evidence_down(own), loose_key.empty() ? Evidence::sure : Evidence::likely);
    found_.awaits_names = found_.awaits_names || (key == "then" && own.evidence == Evidence::none);
  }

  /// The strongest that most of its filled cells give. A long column is judged by its start.
  [[nodiscard]] Evidence evidence_down(const Candidate& candidate) const {
    constexpr std::size_t enough_to_judge = 1'000;
    std::vector<Evidence> all;
    for (auto line = chart_->body.begin(); line != chart_->body.end() && all.size() < enough_to_judge; ++line) {
      const std::string words = rule_cell(candidate.key, *line, candidate.column).words;
      if (is_blank_phrase(words)) continue;
      // "Lasts: 2" is plain enough, but "Duration: 2" may be in hours.
      const Evidence most = !candidate.is_exact && parse_number(words) ? Evidence::likely : Evidence::sure;
      all.push_back(std::min(most, evidence_of(candidate.key, words, context_.tables)));
    }
    std::ranges::sort(all, std::greater());
    return all.empty() ? Evidence::likely : all[all.size() / 2];
  }

  /// In a table of nothing but dice and targets, the targets are the results.
  [[nodiscard]] bool has_results() const {
    for (std::size_t column = 0; column < chart_->width(); ++column) {
      const auto is_it = [&](const Candidate& each) {
        return each.column == column && each.evidence != Evidence::none;
      };
      const auto says_more = [&](const Grid::Line& line) {
        return std::ranges::any_of(line[column], [](char c) { return is_letter(c) || !is_ascii(c); }) &&
               !looks_like_roll(line[column]);
      };
      if (std::ranges::none_of(candidates_, is_it) && std::ranges::any_of(chart_->body, says_more)) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_own_column(std::string_view key) const {
    return std::ranges::any_of(candidates_, [&](const Candidate& each) {
      return each.key == key && each.is_exact && each.evidence != Evidence::none;
    });
  }

  void take_cells(const Candidate& own) {
    if (!keys_.insert(own.key).second)
      return remark(own.column,
                    phrase("an earlier column already does what '{}' does. Make them one", heading(own.column)),
                    Severity::error);
    chart_->take_for(own.column, {Use::rule, own.key});
    const bool is_secret = chart_->is_secret(own.column);
    found_.headings.push_back(phrase("'{}'", heading(own.column)));
    if (is_secret) found_.secret_headings.push_back(found_.headings.back());
    found_.cells.resize(chart_->body.size());
    for (std::size_t i = 0; i < chart_->body.size(); ++i) {
      RuleCell cell = rule_cell(own.key, chart_->body[i], own.column);
      cell.is_secret = cell.is_secret || is_secret;
      if (!is_blank_phrase(cell.words) || !cell.aside.empty()) found_.cells[i].push_back(std::move(cell));
    }
  }

  void note_result(const Candidate& own) {
    const std::string_view why = own.evidence != Evidence::none ? "nothing else makes this an event table"
                                 : own.key == "then"            ? "most of its cells name no table of this file"
                                                                : "most of its cells are not the phrases of a rule";
    remark(own.column,
           phrase("the column '{}' is read as plain words, since {}. To make it an event column, put a line such as "
                  "'When: each turn' or 'When: never' above the table",
                  heading(own.column), why),
           Severity::note);
  }

  /// A comma in the words of a cell that has no quotes pushes the rest of them under an event column.
  void doubt_commas(const Grid::Line& line, Severity severity) {
    const auto pause = std::ranges::find_if(line.spots, &Grid::Spot::follows_pause);
    const auto column = static_cast<std::size_t>(pause - line.spots.begin());
    const auto is_spoilt = [&](const Candidate& each) {
      const std::string words = rule_cell(each.key, line, each.column).words;
      if (!each.is_exact || each.column < column || is_blank_phrase(words)) return false;
      // Any words could be the name of a unit.
      const bool can_tell =
          each.key == "target" ? ascii_lower(words[0]) == words[0] : is_among(each.key, {"lasts", "starts", "change"});
      return can_tell && evidence_of(each.key, words, nullptr) == Evidence::none;
    };
    if (pause == line.spots.end() || column == 0 || std::ranges::none_of(candidates_, is_spoilt)) return;
    found_.faults.push_back(
        {pause->offset,
         phrase(
             "the comma after '{}' ends its cell, and moves the rest of the row along. Put a cell that holds a comma "
             "in double quotes",
             shortened(line[column - 1], 40)),
         severity});
  }

  void doubt_headings() {
    constexpr std::size_t shortest = 5;
    Words known;
    for (const RuleColumn& each : rule_columns) known.emplace_back(each.heading);
    for (std::size_t column = 0; column < chart_->header.cells.size(); ++column) {
      const std::string bare = bare_heading(chart_->header[column]);
      const bool is_other = bare.size() >= shortest && rule_key_of(bare).empty() && !heads_weights(bare);
      auto meant = is_other ? nearest_name(bare, known) : std::nullopt;
      const std::string_view key =
          is_among(bare, {"unit", "units"}) ? "target" : (is_among(bare, {"ends", "until"}) ? "lasts" : "");
      if (!key.empty() && !keys_.contains(key)) meant = std::ranges::find(rule_columns, key, &RuleColumn::key)->heading;
      if (meant)
        remark(column, phrase("the column '{}' is read as plain words; did you mean '{}'?", heading(column), *meant),
               Severity::warning);
    }
  }

  /// With nothing else to go by, a column of cards is one that would be wrong as equally likely rows, such as "2-10".
  [[nodiscard]] std::optional<std::size_t> column_of_cards() const {
    const auto groups_cards = [&](std::size_t column) {
      const auto cards_of = [&](const Grid::Line& line) { return playing_cards_in(line[column]).size(); };
      const auto is_group = [&](const Grid::Line& line) { return cards_of(line) > 1; };
      const auto is_number = [&](const Grid::Line& line) { return parse_ranges(line[column]).has_value(); };
      return std::ranges::all_of(chart_->body, cards_of) && std::ranges::any_of(chart_->body, is_group) &&
             !std::ranges::all_of(chart_->body, is_number);
    };
    if (!chart_->is_told() && std::ranges::any_of(chart_->header.cells, heads_rolls)) return std::nullopt;
    for (std::size_t column = 0; column < chart_->width(); ++column) {
      const std::string bare = bare_heading(chart_->header[column]);
      const bool is_headed = is_among(bare, {"card", "cards"});
      const bool may_be = heads_cards(bare);
      if (chart_->is_told()
              ? chart_->columns[column].use == Use::card
              : (is_headed && context_.has_settings) || (may_be && chart_->width() > 1 && groups_cards(column)))
        return column;
    }
    return std::nullopt;
  }

  /// Gives the column of cards, unless it is to stay as the rows' titles.
  std::optional<std::size_t> take_cards(std::size_t event_columns) {
    const auto found = column_of_cards();
    if (!found) return std::nullopt;
    const std::size_t column = *found;
    for (const Grid::Line& line : chart_->body)
      found_.cards.push_back(bare_phrase(without_comments(line[column]).open));
    const auto is_playing_card = [](const std::string& cell) { return !playing_cards_in(cell).empty(); };
    const auto is_rest_of_pack = [](const std::string& cell) {
      return contains(lower(cell), "other") || contains(lower(cell), "else");
    };
    const auto is_number = [](const std::string& cell) { return parse_ranges(cell).has_value(); };
    if (std::ranges::all_of(found_.cards, is_playing_card) && !std::ranges::all_of(found_.cards, is_number)) {
      for (std::string& cell : found_.cards) cell = join(playing_cards_in(cell), "; ");
    } else if (std::ranges::any_of(found_.cards, is_playing_card) &&
               std::ranges::any_of(found_.cards, is_rest_of_pack)) {
      remark(column, "each of these rows is read as one card. For a pack of playing cards, name them all, as in '2-10'",
             Severity::warning);
    }
    chart_->take_for(column, {Use::card});
    found_.is_deck = true;
    found_.card_heading = heading(column);
    found_.has_secret_cards = chart_->is_secret(column);
    std::size_t results = chart_->width() - event_columns;
    for (std::size_t each = 0; each < chart_->width(); ++each) {
      const Use use = chart_->columns[each].use;
      const std::string& words = chart_->header[each];
      const bool seems_no_result =
          rule_key_of(words).empty() && (heads_weights(words) || is_marked(words, Label::column));
      if (use == Use::guess ? seems_no_result : use == Use::weight || use == Use::secret) --results;
    }
    const bool are_titles = results < 2 || (results == 2 && std::ranges::none_of(found_.cards, lists_playing_cards));
    return are_titles && !found_.has_secret_cards ? std::nullopt : std::optional(column);
  }

  Chart* chart_;
  EventContext context_;
  std::vector<Candidate> candidates_;
  std::set<std::string_view> keys_;
  EventColumns found_;
};

}  // namespace

std::string_view rule_key_of(std::string_view heading) {
  const std::string bare = bare_heading(heading);
  const std::string_view key = key_among(rule_columns, bare);
  return key.empty() ? key_among(other_headings, bare) : key;
}

bool holds_words(std::string_view key) {
  return is_among(key, {"each_turn", "bluff", "if_none", "over"});
}

EventColumns take_event_columns(Chart& chart, const EventContext& context) {
  return EventSorter(chart, context).take();
}

}  // namespace murphy
