#include "uses.hpp"

#include "cells.hpp"
#include "event_columns.hpp"
#include "headings.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

constexpr std::array<std::string_view, 7> use_words = {"", "rolls", "weight", "result", "secret", "skip", "card"};

/// With commas between them, or whatever else a spreadsheet has put there.
Words words_of_uses(std::string_view list) {
  std::string plain(list.substr(0, list.find_last_not_of(".,; ") + 1));
  std::ranges::replace_if(plain, [](char c) { return is_one_of(c, ";\t|"); }, ',');
  Words words;
  for (const std::string_view word : split(plain, ',')) words.push_back(slug(word));
  return words;
}

std::optional<ColumnUse> use_called(const std::string& word) {
  for (std::size_t i = 1; i < use_words.size(); ++i) {
    const std::string own(use_words.at(i));
    if (word == own || word == own + "s" || word + "s" == own) return ColumnUse{static_cast<Use>(i)};
  }
  const std::string_view key = rule_key_of(word);
  return key.empty() ? std::nullopt : std::optional(ColumnUse{Use::rule, key});
}

std::string dice_on_line(const std::string& words) {
  if (auto pair = contains(words, "(") ? std::nullopt : two_dice_in(words); pair && dice_length(words) < words.size())
    return std::move(*pair);
  const std::size_t length = dice_length(words);
  if (length == 0)
    throw UnplacedError(phrase("cannot read the dice '{}': write them like d6, 2d6+1 or d8;d6", shortened(words)));
  return lower(words.substr(0, length));
}

Settings corrections_at(std::size_t end, std::string_view corrections) {
  Settings settings;
  if (corrections.empty()) return settings;
  const std::string start = phrase("{} ", end);
  for (const std::string_view line : split(corrections, '\n')) {
    const std::size_t colon = line.find(':');
    if (!line.starts_with(start) || colon == std::string_view::npos) continue;
    settings.push_back(
        {lower(line.substr(start.size(), colon - start.size())), std::string(trim(line.substr(colon + 1))), end});
  }
  return settings;
}

}  // namespace

std::string ColumnUse::word() const {
  if (use != Use::rule) return std::string(use_words.at(static_cast<std::size_t>(use)));
  return lower(std::ranges::find(rule_columns, rule, &RuleColumn::key)->heading);
}

Words column_words() {
  Words words(use_words.begin() + 1, use_words.end());
  for (const RuleColumn& column : rule_columns) words.push_back(lower(column.heading));
  return words;
}

Uses parse_uses(std::string_view words) {
  Uses uses;
  for (const std::string& word : words_of_uses(words)) {
    if (const auto use = use_called(word)) {
      uses.push_back(*use);
      continue;
    }
    throw UnplacedError(unknown_name("kind of column", word, column_words()));
  }
  const auto count = [&](Use use) { return std::ranges::count(uses, use, &ColumnUse::use); };
  if (count(Use::rolls) > 0 && count(Use::weight) + count(Use::card) > 0)
    throw UnplacedError("a table with rolls has no weights or cards. Make one of them 'result' or 'skip'");
  if (count(Use::card) > 1) throw UnplacedError("a deck has one column of cards. Make the others 'result' or 'skip'");
  if (count(Use::result) + count(Use::secret) + count(Use::card) == 0)
    throw UnplacedError("some column must be a 'result' or a 'secret'");
  return uses;
}

void check_columns(std::string_view words) {
  parse_uses(words);
}

bool seems_to_list_uses(std::string_view words) {
  const Words all = words_of_uses(words);
  const auto starts_with_use = [](const std::string& word) { return use_called(word.substr(0, word.find('-'))); };
  return std::ranges::any_of(all, [&](const std::string& word) {
    const auto use = starts_with_use(word);
    return use && use->use != Use::rule &&
           (word.size() < 40 && (all.size() > 1 || use_called(word) || contains(word, "result")));
  });
}

bool seems_to_name_dice(std::string_view words) {
  const std::string first = lower(words.substr(0, words.find(' ')));
  const bool has_digit = std::ranges::any_of(first, is_digit);
  return dice_length(words) > 0 || (has_digit && (contains(first, "d") || first.size() == words.size()));
}

Told::Told(Settings settings, const ReadContext& context, std::size_t end) : end_(end) {
  std::ranges::move(corrections_at(end, context.corrections), std::back_inserter(settings));
  if (!context.columns.empty()) given_ = parse_uses(context.columns);
  for (const Setting& setting : settings) {
    try {
      if (setting.key == "dice") dice_ = dice_on_line(setting.words);
      if (setting.key != "columns") continue;
      offset_ = setting.offset;
      written_ = parse_uses(setting.words);
    } catch (const UnplacedError& error) {
      faults_.push_back({setting.offset, error.what()});
    }
  }
}

Uses Told::choose(const std::function<bool(const Uses&)>& fits, std::size_t width) {
  width_ = width;
  takes_given_ = !given_.empty() && fits(given_);
  if (takes_given_) return given_;
  if (written_.empty() || fits(written_)) return written_;
  faults_.push_back(
      {offset_, phrase("this line names {}, but the table has {}. Name each, with 'skip' for one to leave out",
                       counted(std::ssize(written_), "column"), width)});
  return {};
}

void Told::report(ImportedTable& table) const {
  table.reading.faults.insert(table.reading.faults.end(), faults_.begin(), faults_.end());
  table.takes_given_columns = takes_given_;
  table.reading.end = end_;
  if (!given_.empty() && !takes_given_)
    table.warn(table.offset, phrase("this table has {}, so it is not read by the {} that were given",
                                    counted(static_cast<std::int64_t>(width_), "column"), given_.size()));
}

}  // namespace murphy
