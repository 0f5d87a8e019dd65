#pragma once

#include <pugixml.hpp>

#include "zip.hpp"

/// The zipped XML that workbooks and Word files are made of.
namespace murphy {

/// One member of the zip file, parsed. A member that is missing has no nodes.
class XmlPart {
 public:
  XmlPart(Zip& zip, const std::string& name);
  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

 private:
  std::string text_;
  pugi::xml_document document_;
};

// Names are taken without their prefixes, which differ between the programs that write these files.
std::string_view name_of(pugi::xml_node node);
pugi::xml_node child_of(pugi::xml_node node, std::string_view name);
pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name);

/// A link from one part of an Office Open XML file to another. One that leads out of the file is left out.
struct PartLink {
  std::string id;
  std::string type;
  std::string path;
};
/// From that part, or with no name from the file itself.
std::vector<PartLink> links_of(Zip& zip, const std::string& part);
/// The first whose type ends so. Empty if there is none.
std::string linked_part(Zip& zip, const std::string& from, std::string_view type);
/// The one that the file names, or else the usual one if it has that. Empty if it has neither.
std::string main_part(Zip& zip, const std::string& usual);

}  // namespace murphy
