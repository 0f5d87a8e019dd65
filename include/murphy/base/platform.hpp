#pragma once

#include <string_view>

/// What the rest of Murphy has to know about the system that it runs on.
namespace murphy::platform {

#ifdef _WIN32
constexpr std::string_view folder_separators = "\\/";
constexpr bool has_drive_letters = true;
constexpr char path_list_separator = ';';
/// Here SO_REUSEADDR would let two servers share a port, and a port that was just closed is free without it.
constexpr bool reuses_addresses = false;
/// The Command Prompt leaves them in the words.
constexpr bool shell_takes_single_quotes = false;
/// Without a byte-order mark, Excel reads a CSV file in the system's old code page.
constexpr std::string_view mark_of_utf8 = "\xEF\xBB\xBF";
#else
constexpr std::string_view folder_separators = "/";
constexpr bool has_drive_letters = false;
constexpr char path_list_separator = ':';
constexpr bool reuses_addresses = true;
constexpr bool shell_takes_single_quotes = true;
constexpr std::string_view mark_of_utf8;
#endif

}  // namespace murphy::platform
