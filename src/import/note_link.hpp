#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace murphy {

/// A link from a note, in Obsidian's form or in Markdown's own.
struct NoteLink {
  std::string note;     ///< empty for the one that it stands in
  std::string id;       ///< what follows ^
  std::string heading;  ///< or else what follows #
};

/// Takes "[[Note#^id]]" or "[words](Note.md#^id)" from the start of the text, if one is there.
std::optional<NoteLink> take_link(std::string_view& text);

/// Without the pictures and notes that it embeds, unless it has nothing else.
std::string without_embeds(std::string_view text);

/// With each link that has an alias replaced by it, since its target may give a secret away.
std::string with_aliases(std::string_view text);

}  // namespace murphy
