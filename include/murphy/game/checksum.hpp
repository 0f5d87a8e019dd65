#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

/// The last member of a record is "checksum": the CRC-32 of all the bytes of its line before that member's comma, as
/// eight hexadecimal digits. It finds accidents, and is no defence against someone who means to cheat.
#include "murphy/base/json_writer.hpp"

namespace murphy {

enum class Checksum : std::uint8_t { missing, right, wrong };

/// As eight hexadecimal digits.
std::string crc_of(std::string_view bytes);

/// The line for a record with these members, newline and all.
std::string sealed_line(const std::function<void(JsonWriter&)>& write_members);

/// Spaces at either end of the line, such as an editor's carriage return, do not count.
Checksum checksum_of(std::string_view line);

}  // namespace murphy
