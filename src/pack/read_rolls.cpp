// Which totals give each row of a table, and which dice are thrown for it.
#include <algorithm>

#include "murphy/expr/reach.hpp"
#include "murphy/pack/coverage.hpp"
#include "reader.hpp"

namespace murphy {
namespace {

Formula one_die(std::int64_t sides) {
  Pool pool;
  pool.die.sides = sides;
  return parse_dice(pool.notation());
}

/// The lowest and highest numbers that are written on the rows.
struct Extent {
  std::int64_t low = Range::open_high;
  std::int64_t high = Range::open_low;
  bool digits_only = true;  // none has a digit that a d6 lacks
  bool open_top = false;
};

Extent extent_of(const std::vector<Ranges>& rows) {
  Extent extent;
  for (const Ranges& ranges : rows) {
    for (const Range& range : ranges) {
      extent.open_top = extent.open_top || range.high == Range::open_high;
      for (const std::int64_t bound : {range.low, range.high}) {
        if (bound == Range::open_low || bound == Range::open_high) continue;
        extent.low = std::min(extent.low, bound);
        extent.high = std::max(extent.high, bound);
        extent.digits_only = extent.digits_only && std::to_string(bound).find_first_of("0789") == std::string::npos;
      }
    }
  }
  return extent;
}

std::optional<Formula> inferred_dice(const Extent& extent, bool only_common) {
  const auto spans = [&](std::int64_t low, std::int64_t high) { return extent.low == low && extent.high == high; };
  if (extent.low == 1 && extent.high <= limits::sides.most && (!only_common || is_common_die(extent.high)))
    return one_die(extent.high);
  if (spans(0, 9) || spans(0, 99)) return one_die(extent.high + 1);
  if (spans(11, 66) && extent.digits_only) return parse_dice("d66");
  if (spans(111, 666) && extent.digits_only) return parse_dice("d666");
  if (spans(2, 12)) return parse_dice("2d6");
  if (spans(3, 18)) return parse_dice("3d6");
  return std::nullopt;
}

/// Reads one column of rolls, with its dice.
class RollReader {
 public:
  /// `rolls` has one for each row, which is null where the row has none.
  RollReader(Reader& reader, const Json& table_json, const Table& table, std::vector<const Json*> rolls)
      : reader_(&reader), json_(&table_json), table_(&table), rolls_(std::move(rolls)) {}

  RollColumn read(const Json* dice) {
    if (dice != nullptr && contains(dice->text, ";")) {
      takes_naturals_ = false;
      read_pair(*dice);
      return std::move(column_);
    }
    if (dice != nullptr) column_.dice = read_dice(*reader_, *dice);
    for (const Json* roll : rolls_)
      column_.ranges.push_back(roll != nullptr ? ranges_in(*roll, written(*roll)) : Ranges());
    resolve_zeros();
    if (dice == nullptr || column_.dice) settle_dice();
    return std::move(column_);
  }

  static std::optional<Formula> read_dice(Reader& reader, const Json& json) {
    if (!reader.expect(json, Json::Kind::text)) return std::nullopt;
    auto dice = reader.dice(json);
    if (dice && !dice->expr.gives_number())
      reader.fault(json, "a table's dice must give a number, and not symbols or yes or no");
    return dice;
  }

 private:
  [[nodiscard]] std::string written(const Json& roll) const {
    return roll.is(Json::Kind::number) ? std::to_string(roll.number) : reader_->text(&roll);
  }

  [[nodiscard]] Ranges ranges_in(const Json& roll, std::string_view text) const {
    if (auto ranges = parse_ranges(text)) return std::move(*ranges);
    if (auto ranges = takes_naturals_ ? parse_natural(text) : std::nullopt) return std::move(*ranges);
    if (looks_like_date(text)) {
      reader_->fault(roll, phrase("'{}' is a date, not a roll: a spreadsheet has turned the range into a date. "
                                  "Format that column as text, and type the range again",
                                  text));
    } else if (roll.is(Json::Kind::text) && text.empty()) {
      reader_->fault(roll,
                     "this row has no roll. Give it one, such as 4 or 1-3; join it to the line above; or take it out");
    } else if (roll.is(Json::Kind::text) || roll.is(Json::Kind::number)) {
      reader_->fault(
          roll, phrase("cannot read the roll '{}': write it like 4, 1-3, 6+, 2 or less, or 1,3,6", shortened(text)));
    }
    return {};
  }

  /// Two dice that are read apart become one total, as the two of a d66 do.
  void read_pair(const Json& dice) {
    constexpr Range faces{0, 999};
    std::vector<Ranges> totals;
    const auto parts = split(dice.text, ';');
    for (const std::string_view part : parts) {
      const auto reached = reads_as_dice(part) ? reach(parse_dice(part).expr) : std::nullopt;
      if (reached && difference(*reached, {faces}).empty()) totals.push_back(*reached);
    }
    column_.ranges.resize(rolls_.size());
    if (parts.size() != 2 || totals.size() != 2)
      return reader_->fault(dice,
                            R"(dice that are read apart are written as two, with totals from 0 to 999, as in "d8;d6")");
    std::int64_t& base = column_.scale.pair_base = 10;
    while (base <= totals[1].back().high) base *= 10;
    column_.dice = Formula{dice.text, parse_dice(phrase("({})*{}+({})", parts[0], base, parts[1])).expr};
    for (std::size_t i = 0; i < rolls_.size(); ++i) {
      if (rolls_[i] != nullptr) column_.ranges[i] = paired_ranges(*rolls_[i], totals[0], totals[1]);
    }
  }

  [[nodiscard]] Ranges paired_ranges(const Json& roll, const Ranges& first, const Ranges& second) const {
    const std::string text = written(roll);
    const auto parts = split(text, ';');
    if (parts.size() != 2) {
      reader_->fault(roll, phrase("cannot read the roll '{}': with two dice, write it like 1-3;6", shortened(text)));
      return {};
    }
    const auto on_die = [&](std::string_view part, const Ranges& faces) {
      Ranges ranges = ranges_in(roll, part);
      // On a d10 the 0 is the top face.
      for (Range& range : ranges) {
        if (range.high == 0 && faces.front().low > 0)
          range = {range.low > 0 ? range.low : faces.back().high, faces.back().high};
      }
      Ranges shown = intersection(merged(ranges), faces);
      if (shown.empty() && !ranges.empty())
        reader_->fault(roll, phrase("its die cannot show {}: it gives {}", shortened(trim(part)), to_text(faces)));
      return shown;
    };
    Ranges both;
    const Ranges seconds = on_die(parts[1], second);
    for (const Range& range : on_die(parts[0], first)) {
      for (std::int64_t lead = range.low * column_.scale.pair_base; lead <= range.high * column_.scale.pair_base;
           lead += column_.scale.pair_base) {
        for (const Range& last : seconds) both.push_back({lead + last.low, lead + last.high});
      }
    }
    return both;
  }

  /// True if the zero stands beyond the highest row, at whichever end of the table that is.
  [[nodiscard]] bool zero_is_high() const {
    std::vector<std::int64_t> lows;
    for (const Ranges& ranges : column_.ranges) {
      if (std::ranges::any_of(ranges, &Range::wraps) || (ranges.size() > 1 && ranges.back() == Range{0, 0}))
        return true;
      if (!ranges.empty())
        lows.push_back(ranges.front() == Range{0, 0} ? 0 : std::max<std::int64_t>(ranges.front().low, 1));
    }
    if (lows.size() < 2) return false;
    if (lows.back() == 0) return lows.front() <= lows[lows.size() - 2] && (lows.size() > 2 || lows.front() == 1);
    return lows.front() == 0 && lows[1] > lows.back();
  }

  template <class Test>
  [[nodiscard]] bool any_range(Test test) const {
    return std::ranges::any_of(column_.ranges, [&](const Ranges& ranges) { return std::ranges::any_of(ranges, test); });
  }

  /// The top face of the die, if that is one which has a "0" or "00" on it.
  [[nodiscard]] std::optional<std::int64_t> face_marked_zero(bool is_high) const {
    std::int64_t top = 0;
    if (column_.dice) {
      top = single_die(*column_.dice) != nullptr ? single_die(*column_.dice)->sides : 0;
    } else if (const Extent extent = extent_of(column_.ranges); is_high && extent.low == 0) {
      const bool has_00 = std::ranges::any_of(
          rolls_, [](const Json* roll) { return roll != nullptr && trim(roll->text).ends_with("00"); });
      top = extent.high > 99 ? 1000 : (has_00 || extent.high > 9 ? 100 : 10);
    }
    if (top != 10 && top != 100 && top != 1000) return std::nullopt;
    // Over a low zero, a row such as "10+" is there for modifiers.
    const auto is_own_row = [&](const Range& range) {
      return range.holds(top) && (is_high || range.high != Range::open_high);
    };
    return any_range(is_own_row) ? std::nullopt : std::optional(top);
  }

  void resolve_zeros() {
    const bool is_high = zero_is_high();
    const auto top = is_high ? face_marked_zero(true) : std::nullopt;
    for (std::size_t i = 0; i < rolls_.size(); ++i) {
      Ranges& ranges = column_.ranges[i];
      for (Range& range : ranges) {
        if (top && range.high == 0 && range.low >= 0 && range.low <= *top)
          range = {range.low > 0 ? range.low : *top, *top};
      }
      if (std::erase_if(ranges, [](const Range& range) { return range.wraps(); }) > 0)
        reader_->fault(*rolls_[i], "this range runs backwards; a zero is the top face only on a d10 or a d100");
      ranges = merged(std::move(ranges));
    }
  }

  void settle_dice() {
    const Extent extent = extent_of(column_.ranges);
    const Die* die = column_.dice ? single_die(*column_.dice) : nullptr;
    if (die != nullptr && die->digits == 2 && extent.low == 1 && extent.high == 66) {
      column_.dice = one_die(66);
      remark(phrase("table '{}' has rows from 1 to 66, so its d66 is read as a 66-sided die", table_->name));
    } else if (!column_.dice && extent.low <= extent.high && table_->reading.misleading_rows.empty()) {
      // In a table file, "18+" is no sign of an eighteen-sided die.
      column_.dice = inferred_dice(extent, reader_->pack().imported && (extent.open_top || table_->reading.doubtful));
      column_.dice_inferred = column_.dice.has_value();
      if (column_.dice)
        remark(phrase("table '{}' names no dice; {} was inferred from its rows", table_->name, column_.dice->text));
    }
    if (!column_.dice) return;
    column_.scale = Scale().for_other(*column_.dice);
    // "0 or less" may be there only for modifiers, unless the rows stop at 9.
    const std::int64_t top = face_marked_zero(false).value_or(0);
    const auto has_zero = [&](const Range& range) {
      return range.low == 0 || (range.high == 0 && extent.high == top - 1);
    };
    if (top != 0 && any_range(has_zero)) column_.scale.zero_face = top;
  }

  void remark(std::string message) { reader_->fault(*json_, std::move(message), Severity::note); }

  Reader* reader_;
  const Json* json_;
  const Table* table_;
  std::vector<const Json*> rolls_;
  RollColumn column_;
  bool takes_naturals_ = true;
};

void find_natural_rows(Reader& reader, const std::vector<const Json*>& rolls, Table& table) {
  const auto is_natural = [](const Json& roll) { return parse_natural(roll.text).has_value(); };
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    if (rolls[i] == nullptr || !(is_natural(*rolls[i]) || std::ranges::any_of(rolls[i]->items, is_natural))) continue;
    if (!std::ranges::all_of(rolls[i]->items, is_natural))
      reader.fault(*rolls[i], "this row is for a natural roll in one column, and not in another. Make it two rows");
    if (limits::natural_rows.exceeded_by(table.natural_rows.size() + 1))
      return reader.fault(*rolls[i], describe(limits::natural_rows));
    table.rows[i].is_natural = true;
    table.natural_rows.push_back(i);
  }
}

/// Each row's "roll" is an object, with a range for each column in which the row can come up.
void read_roll_columns(Reader& reader, const Json& json, const std::vector<const Json*>& rolls, Table& table) {
  Words headings;
  for (const Json* roll : rolls) {
    for (const Json& member : reader.items(roll, Json::Kind::object)) {
      if (std::ranges::count(headings, member.key) == 0) headings.push_back(member.key);
      if (limits::roll_columns.exceeded_by(headings.size()))
        return reader.fault(member, describe(limits::roll_columns));
    }
  }
  const Json* dice = json.find("dice");
  for (const std::string& heading : headings) {
    std::vector<const Json*> own;
    own.reserve(rolls.size());
    for (const Json* roll : rolls) own.push_back(roll != nullptr ? roll->find(heading) : nullptr);
    const Json* own_dice = dice != nullptr && dice->is(Json::Kind::object) ? dice->find(heading) : dice;
    table.roll_columns.push_back(RollReader(reader, json, table, std::move(own)).read(own_dice));
    table.roll_columns.back().heading = heading;
  }
  if (!table.roll_columns.empty()) table.take_rolls(table.roll_columns.front());
}

}  // namespace

void refuse_keys(Reader& reader, std::span<const Json> rows, Keys keys, std::string_view why) {
  for (const Json& row : rows) {
    for (const auto key : keys) {
      if (const Json* found = row.find(key)) reader.fault_at_key(*found, phrase("\"{}\" {}", key, why));
    }
  }
}

void lay_out(Reader& reader, const Json& json, const std::vector<std::int64_t>& weights, Table& table) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0) table.rows[i].ranges = {{total + 1, total + weights[i]}};
    total += weights[i];
  }
  if (limits::table_weight.exceeded_by(total)) {
    reader.fault(json, describe(limits::table_weight));
  } else if (total > 0) {
    table.dice = one_die(total);
  } else if (!table.is_deck) {
    reader.fault(json, "every row has a weight of 0");
  }
}

void read_rolls(Reader& reader, const Json& json, std::span<const Json> rows, Table& table) {
  refuse_keys(reader, rows, {"card", "copies", "drawn"}, R"(belongs to a table under "decks")");
  const Json* dice = json.find("dice");
  const auto any_row_has = [&](std::string_view key) {
    return std::ranges::any_of(rows, [&](const Json& row) { return row.find(key) != nullptr; });
  };
  if (dice != nullptr && dice->is(Json::Kind::flag) && dice->number == 0) {
    table.is_looked_up = table.is_reference = true;
    dice = nullptr;
  }
  if (any_row_has("roll")) {
    refuse_keys(reader, rows, {"weight"}, R"(cannot be mixed with "roll")");
    std::vector<const Json*> rolls;
    rolls.reserve(rows.size());
    for (const Json& row : rows) {
      const Json* roll = reader.require(row, "roll");
      const bool is_none = roll != nullptr && roll->is(Json::Kind::array) && roll->items.empty();
      rolls.push_back(is_none ? nullptr : roll);
    }
    find_natural_rows(reader, rolls, table);
    if (rolls.front() != nullptr && rolls.front()->is(Json::Kind::object))
      return read_roll_columns(reader, json, rolls, table);
    table.take_rolls(RollReader(reader, json, table, std::move(rolls)).read(dice));
  } else if (dice != nullptr) {
    refuse_keys(reader, rows, {"weight"}, R"(cannot be mixed with "dice")");
    table.dice = RollReader::read_dice(reader, *dice);
    if (table.dice && !deal_totals(*table.dice, table)) {
      reader.fault(*dice,
                   phrase("{} does not give one total for each of these {} rows: number the rows, or name no dice",
                          table.dice->text, table.rows.size()));
    }
  } else {
    table.is_list = !any_row_has("weight");
    std::vector<std::int64_t> weights;
    for (const Json& row : rows)
      weights.push_back(reader.number(row.find("weight"), 1, {0, limits::table_weight.most}));
    lay_out(reader, json, weights, table);
  }
}

}  // namespace murphy
