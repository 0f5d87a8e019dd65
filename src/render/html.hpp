#pragma once

#include <span>
#include <string>
#include <string_view>

/// The parts of a page that is made to be printed. It has its style inside it, and loads nothing.
namespace murphy {

std::string html_start(std::string_view title, std::string_view body_class = "");
inline constexpr std::string_view html_end = "</body>\n</html>\n";

/// Empty if the text is.
std::string html_element(std::string_view tag, std::string_view style, std::string_view text);
/// An author's words, with each **pair of marks** as bold, unless a user has typed such marks too.
std::string html_words(std::string_view text, std::span<const std::string> literals = {});

}  // namespace murphy
