#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/base/limits.hpp"
#include "murphy/base/text.hpp"

namespace murphy {

enum class Stream : std::uint8_t { in = 0, out = 1, error = 2 };

/// Turns a closed pipe and a file size limit into errors that can be handled, and fills any closed standard stream,
/// so that a saved game can never be opened in its place.
void prepare_process();
/// What follows the name of the program, given the arguments of `main`.
Words command_line(int count, char** words);

std::uint64_t system_entropy();
/// For a run or a game that has been given none.
inline std::int64_t fresh_seed() {
  return static_cast<std::int64_t>(system_entropy() & static_cast<std::uint64_t>(limits::seed));
}

/// This computer's IPv4 addresses that a phone might reach. That of the default route comes first.
Words addresses_on_local_networks();
/// False if there is no program for that.
bool open_in_browser(const std::string& address);

/// Empty if it is not set.
std::string environment(const char* name);
/// Where programs usually keep what a user has given them.
std::string folder_for_users_data();

bool is_terminal(Stream stream);
/// True if it is a terminal that obeys the codes for colour and for clearing a line.
bool takes_escapes(Stream stream);
/// True if it is a pipe whose reader has gone.
bool is_closed(Stream stream);
std::optional<std::size_t> terminal_width(Stream stream);

/// Writes it all, and gives 0 or else the value of errno.
int write_stream(Stream stream, std::string_view bytes);

}  // namespace murphy
