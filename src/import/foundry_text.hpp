#pragma once

#include <map>

#include "html_blocks.hpp"

namespace murphy {

/// Makes templates of the texts in one export, with their inline rolls and links.
class FoundryText {
 public:
  /// `tables` has the name for each id of a table in the file.
  FoundryText(std::map<std::string, std::string, std::less<>> tables, Expand expand, HtmlParser& parser)
      : tables_(std::move(tables)), expand_(expand), parser_(&parser) {}

  /// Whatever is left unrolled is a warning on the table, at that offset.
  Prose read(std::string_view html, ImportedTable& table, std::size_t offset);
  /// A hole for the table with that id, if it is in the file and is to be rolled.
  [[nodiscard]] std::optional<std::string> roll_on(std::string_view id) const;

 private:
  Prose as_template(const std::string& text);
  bool take_roll(std::string_view& rest, Prose& out);
  bool take_link(std::string_view& rest, std::string& out);

  std::map<std::string, std::string, std::less<>> tables_;
  Expand expand_;
  HtmlParser* parser_;
  ImportedTable* table_ = nullptr;
  std::size_t offset_ = 0;
};

}  // namespace murphy
