#pragma once

#include "murphy/render/printer.hpp"

namespace murphy {

/// A whole game as that view's reader knows it, in Markdown or HTML: its title, the forces, each turn, and the losses.
/// Without a sink, it gives the text.
std::string write_report(OpenGame& game, View view, Printer::Sink sink = nullptr);

}  // namespace murphy
