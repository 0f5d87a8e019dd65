#pragma once

#include "cells.hpp"
#include "document.hpp"
#include "html_parser.hpp"

namespace murphy {

// Each throws an UnplacedError past a limit.
/// Gives the document the headings, paragraphs, lists and tables of some HTML.
void add_html(const Passage& html, HtmlParser& parser, Document& document);
/// Its words on one line, with entities left as they are. What is hidden or commented out is secret.
Prose without_tags(std::string_view html, HtmlParser& parser);

}  // namespace murphy
