#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/engine/event.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/render/style.hpp"

namespace murphy {

/// When an event happened.
struct Stamp {
  std::int64_t run = 1;
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> turn;  ///< there in a saved game
};

/// Appends events to a string in one format. It is for the referee, and prints all that it is given.
class EventWriter {
 public:
  explicit EventWriter(std::string& out) : out_(&out) {}
  EventWriter(const EventWriter&) = delete;
  EventWriter& operator=(const EventWriter&) = delete;
  virtual ~EventWriter() = default;

  /// `title` says what is being rolled, and `batch` that there will be many runs.
  virtual void begin(std::string_view /*title*/, const Stamp& /*stamp*/, bool /*batch*/) {}
  virtual void write(const Event& event, const Stamp& stamp) = 0;
  virtual void end(const Stamp& /*stamp*/) {}

  // Only the formats that people read show these.
  virtual void start_run(std::int64_t /*run*/) {}
  virtual void heading(std::string_view /*text*/) {}
  virtual void echo(std::string_view /*command*/) {}

 protected:
  [[nodiscard]] std::string& out() const { return *out_; }

 private:
  std::string* out_;
};

/// All that the JSON format says of an event.
void write_event_members(JsonWriter& out, const Event& event, const Stamp& stamp);

/// Its text, which starts by saying so if only one side hears it.
std::string marked_text(const Event& event);
/// The cards and dice behind an event, on one line.
std::string chance_text(const Event& event);

std::unique_ptr<EventWriter> make_event_writer(Format format, const Style& style, std::string& out);

/// As an event that has nothing else, for the writers that the referee's go through.
Event as_event(const PublicEvent& event);

/// The same formats for the players. It takes no seed and no command, and only their own kind of event.
class PlayersWriter {
 public:
  /// `title` is that of a pack, or empty.
  PlayersWriter(Format format, const Style& style, std::string& out, std::string_view title, bool batch);

  void write(const PublicEvent& event, std::int64_t run, std::optional<std::int64_t> turn);
  void start_run(std::int64_t run) { writer_->start_run(run); }
  void heading(std::string_view text) { writer_->heading(text); }
  void end() { writer_->end({}); }

 private:
  std::unique_ptr<EventWriter> writer_;
};

}  // namespace murphy
