#pragma once

#include "murphy/render/events.hpp"

namespace murphy {

std::unique_ptr<EventWriter> make_text_writer(const Style& style, std::string& out);
std::unique_ptr<EventWriter> make_markdown_writer(std::string& out);
std::unique_ptr<EventWriter> make_html_writer(std::string& out);

}  // namespace murphy
