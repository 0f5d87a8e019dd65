#include "office.hpp"

#include "murphy/base/error.hpp"

namespace murphy {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

/// "xl/tables/a.xml" for "../tables/a.xml" in "xl/worksheets/".
std::string path_of_part(std::string_view folder, std::string_view target) {
  const std::string whole = phrase("{}{}", target.starts_with('/') ? "" : folder, target);
  Words steps;
  for (const std::string_view step : split(whole, '/')) {
    if (step == ".." && !steps.empty()) steps.pop_back();
    if (!is_among(step, {"", ".", ".."})) steps.emplace_back(step);
  }
  return join(steps, "/");
}

}  // namespace

XmlPart::XmlPart(Zip& zip, const std::string& name) : text_(name.empty() ? "" : zip.read(name)) {
  // A space alone between two runs of text is part of the cell.
  if (text_.empty() ||
      document_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata))
    return;
  throw UnplacedError(
      phrase("its part {} is damaged. Open the file in the program that made it, and save it again", shortened(name)));
}

std::string_view name_of(pugi::xml_node node) {
  return without_prefix(node.name());
}

pugi::xml_node child_of(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return name_of(child) == name; });
}

pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute each) { return without_prefix(each.name()) == name; });
}

std::vector<PartLink> links_of(Zip& zip, const std::string& part) {
  const std::size_t name = part.rfind('/') + 1;
  const XmlPart list(zip, phrase("{}_rels/{}.rels", part.substr(0, name), part.substr(name)));
  std::vector<PartLink> links;
  for (const pugi::xml_node link : list.root()) {
    if (name_of(link) == "Relationship" && std::string_view(link.attribute("TargetMode").value()) != "External")
      links.push_back({link.attribute("Id").value(), link.attribute("Type").value(),
                       path_of_part(part.substr(0, name), link.attribute("Target").value())});
  }
  return links;
}

std::string linked_part(Zip& zip, const std::string& from, std::string_view type) {
  for (PartLink& link : links_of(zip, from)) {
    if (link.type.ends_with(type)) return std::move(link.path);
  }
  return "";
}

std::string main_part(Zip& zip, const std::string& usual) {
  std::string named = linked_part(zip, "", "/officeDocument");
  // minizip finds no member by a longer name.
  if (!named.empty() && named.size() < 256 && zip.has(named)) return named;
  return zip.has(usual) ? usual : "";
}

}  // namespace murphy
