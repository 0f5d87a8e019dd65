#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace murphy {

enum class Stream : std::uint8_t { in = 0, out = 1, error = 2 };

/// Turns a closed pipe and a file size limit into errors that can be handled, and fills any closed standard stream,
/// so that a saved game can never be opened in its place.
void prepare_process();

std::uint64_t system_entropy();

/// Empty if it is not set.
std::string environment(const char* name);

bool is_terminal(Stream stream);
std::size_t terminal_width(Stream stream);

/// Writes it all, and gives 0 or else the value of errno.
int write_stream(Stream stream, std::string_view bytes);

}  // namespace murphy
