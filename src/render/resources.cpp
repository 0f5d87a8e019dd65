#include "murphy/render/resources.hpp"

#include <array>
#include <utility>

namespace murphy {
namespace {

constexpr auto files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/resources.inc"
});

}  // namespace

std::string_view resource(std::string_view name) {
  for (const auto& [file, text] : files) {
    if (file == name) return text;
  }
  return {};
}

}  // namespace murphy
