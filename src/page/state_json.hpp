#pragma once

#include <deque>

#include "murphy/app/players_view.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/render/events.hpp"

namespace murphy {

/// What every viewer's `state` holds. data/page/types.js describes it for the pages.

/// The member `fields`.
void write_field_views(JsonWriter& out, const std::vector<Unit::Field>& fields);
/// As an array.
void write_events(JsonWriter& out, std::span<const Event> events, const Stamp& stamp);

/// The latest events of one viewer's log, each with the marks by which a page lays it out.
class ShownLog {
 public:
  static constexpr std::size_t latest = 300;
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  ShownLog() = default;
  explicit ShownLog(std::size_t most) : most_(most) {}

  void add(const LogEntry& entry);
  void add(const PublicEntry& entry);
  void clear() { lines_.clear(); }
  [[nodiscard]] bool is_full() const { return lines_.size() == most_; }
  /// The members `log` and `marks`, which are arrays of equal length.
  void write(JsonWriter& out, std::optional<std::int64_t> seed) const;

 private:
  struct Line {
    Event event;
    std::int64_t turn = 0;
    bool is_first = false;
    std::string command;
    bool is_preparation = false;
    std::string dice;
    bool is_unheard = false;  ///< it is worded for the players, but hidden units keep them from hearing it so
    bool is_remark = false;
  };

  void keep(Line line);

  std::size_t most_ = latest;
  std::deque<Line> lines_;
};

/// The members `game`, `status` and `units`, and the same as data in `standing`.
void write_view(JsonWriter& out, const RefereeView& view, std::int64_t seed);
void write_view(JsonWriter& out, const PublicView& view, const Viewer& viewer);
void write_no_game(JsonWriter& out);

}  // namespace murphy
