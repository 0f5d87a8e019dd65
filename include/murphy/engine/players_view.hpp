#pragma once

#include "murphy/engine/event.hpp"
#include "murphy/pack/pack.hpp"

/// What the players get, or one side of them. Each of these types is built from the parts that are known to be public,
/// and has no room for the rest, so a field that is added to the referee's type stays his until someone copies it here.
namespace murphy {

class PublicEvent {
 public:
  /// Nothing if that viewer may not know of the event at all.
  static std::optional<PublicEvent> of(const Event& event, const Viewer& viewer);

  std::string who;
  std::string title;
  std::string text;
  std::string bare;
  Words literals;
  std::string to;  ///< the viewer's own side, if only it hears this
  Role role = Role::news;

  bool operator==(const PublicEvent&) const = default;

 private:
  PublicEvent() = default;
};

std::vector<PublicEvent> heard_by(const Viewer& viewer, std::span<const Event> events);

/// An error as the players may hear of it. Where that cannot be done without a secret, it says only that something is
/// wrong, in the same words whatever it is.
class PublicError {
 public:
  explicit PublicError(const Error& error);

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// A pack's rules without their secrets, for sheets, help and completion. It keeps only the steps that a sheet reads,
/// and cannot be played.
class PublicPack {
 public:
  explicit PublicPack(const Pack& whole);

  /// Its tables have the same positions as in the whole pack. One that is withheld has no name and no rows.
  [[nodiscard]] const Pack& rules() const { return pack_; }

 private:
  Pack pack_;
};

/// Those that have a value, as that viewer takes it to be.
std::vector<Unit::Field> fields_known_to(const Viewer& viewer, std::vector<Unit::Field> fields);

}  // namespace murphy
