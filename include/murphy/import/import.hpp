#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/pack/load.hpp"

/// Table files become drafts of ordinary packs here, so nothing above this layer has a special case for them.
namespace murphy {

enum class FileKind : std::uint8_t { json, markdown, csv, text };

/// From a file extension without its dot, or from the value of --from.
std::optional<FileKind> file_kind(std::string_view name);

/// The name of a file without its folder and its extension.
std::string file_stem(std::string_view path);

/// Reads a pack or a table file. With no kind given, its extension decides, and failing that its look.
Draft read_draft(Source source, std::optional<FileKind> kind = std::nullopt);

/// The JSON of a draft as a person would go on editing it: `pack`, loaded from it, gives inferred dice and plain
/// ranges. Throws if a table has a fault that the JSON would hide.
Json editable_json(const Draft& draft, const Pack& pack);

}  // namespace murphy
