#pragma once

#include <string>

#include "murphy/engine/position.hpp"

namespace murphy {

/// Bytes that are equal for two positions of one pack, in one process, only if the same future lies before both.
std::string key_of(const Position& position);

}  // namespace murphy
