#include "murphy/pack/builtin.hpp"

#include <array>
#include <utility>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

constexpr auto files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/packs.inc"
});

std::string_view stem(std::string_view file) {
  return file.substr(0, file.find('.'));
}

}  // namespace

Words builtin_names() {
  Words names;
  for (const auto& file : files) names.emplace_back(stem(file.first));
  return names;
}

std::optional<Source> builtin_source(std::string_view name) {
  for (const auto& [file, text] : files) {
    if (same_name(stem(file), name)) return Source{std::string(file), std::string(text)};
  }
  return std::nullopt;
}

}  // namespace murphy
