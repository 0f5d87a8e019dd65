#pragma once

#include <string>

#include "murphy/base/names.hpp"

namespace murphy {

/// Who is looking: the referee, all the players together, or one side.
class Viewer {
 public:
  static Viewer referee() { return {true, ""}; }
  static Viewer players() { return {false, ""}; }
  /// With no name, it is all the players.
  static Viewer of_side(std::string name) { return {false, std::move(name)}; }

  [[nodiscard]] bool is_referee() const { return is_referee_; }
  /// Empty unless it is one side.
  [[nodiscard]] const std::string& side() const { return side_; }
  /// True of the referee, and of that side itself.
  [[nodiscard]] bool shares_secrets_of(std::string_view other) const {
    return is_referee_ || (!side_.empty() && same_name(side_, other));
  }

  bool operator==(const Viewer&) const = default;

 private:
  Viewer(bool is_referee, std::string side) : is_referee_(is_referee), side_(std::move(side)) {}

  bool is_referee_;
  std::string side_;
};

/// Who may know of something. The referee always may.
struct Audience {
  bool is_referee_only = false;
  std::string side;  ///< if it is for one side

  static Audience referee() { return {.is_referee_only = true}; }
  static Audience of_side(std::string name) { return {.side = std::move(name)}; }

  [[nodiscard]] bool is_everyone() const { return !is_referee_only && side.empty(); }
  [[nodiscard]] bool includes(const Viewer& viewer) const {
    return is_referee_only ? viewer.is_referee() : side.empty() || viewer.shares_secrets_of(side);
  }
  /// Those who are in both.
  [[nodiscard]] Audience within(const Audience& other) const {
    if (is_everyone() || other.is_everyone()) return is_everyone() ? other : *this;
    return is_referee_only || other.is_referee_only || !same_name(side, other.side) ? referee() : *this;
  }

  bool operator==(const Audience&) const = default;
};

}  // namespace murphy
