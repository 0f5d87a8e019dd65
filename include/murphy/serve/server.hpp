#pragma once

#include <memory>

#include "murphy/app/library.hpp"

namespace murphy {

/// Carries the pages' routes over HTTP, at an address for each viewer of one saved game.
class Server {
 public:
  struct Options {
    std::string game;  ///< its path. There need be no game there yet
    Shelves shelves;   ///< a request reaches only their folders, and never a path or the input
    std::optional<std::string> network_address;  ///< this computer's on the local network; without it, loopback alone
    std::uint16_t port = 0;
    bool new_keys = false;
  };

  /// It is listening once this returns.
  explicit Server(const Options& options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  struct Addresses {
    std::string referee;
    std::string players;
    std::vector<std::pair<std::string, std::string>> sides;
  };
  [[nodiscard]] Addresses addresses() const;

  /// Answers requests until the program is told to stop.
  void run();

 private:
  class Routes;

  std::unique_ptr<Routes> routes_;
};

/// The members `players` and `sides`.
void write_players_addresses(JsonWriter& out, const Server::Addresses& addresses);

}  // namespace murphy
