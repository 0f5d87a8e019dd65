#pragma once

#include <mutex>
#include <optional>

#include "murphy/page/routes.hpp"

namespace murphy {

/// What makes each viewer's address unguessable. They are kept in a file beside the game, which only its owner can
/// read. Any thread may use this.
class AddressKeys {
 public:
  struct Holder {
    Viewer viewer;
    std::string key;
    std::size_t channel = 0;  ///< of its events. No other key ever has the same
  };

  AddressKeys(const std::string& game_path, bool renew);

  /// Gives a key to each side that lacks one. In another game, with other sides, every side gets a new one.
  void seat(const PageRoutes::Seating& seating);

  /// The referee, the players, and then each side that is seated.
  [[nodiscard]] std::vector<Holder> holders() const;
  [[nodiscard]] std::optional<Holder> held_by(const Viewer& viewer) const;
  /// It takes as long for a near miss as for a wide one.
  [[nodiscard]] std::optional<Holder> opened_by(std::string_view key) const;

 private:
  void read();
  void write(bool replace) const;

  std::string file_;
  mutable std::mutex mutex_;
  std::vector<Holder> holders_;  // the referee and the players first; a side stays here while it is not seated
  std::string game_;             // in which the sides got their keys
  Words last_sides_;             // of that game
  Words seated_;
  std::size_t channels_ = 0;
};

}  // namespace murphy
