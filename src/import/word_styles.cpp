#include "word_styles.hpp"

#include <algorithm>

namespace murphy {
namespace {

std::string_view value_of(pugi::xml_node node, std::string_view child) {
  return attribute_of(child_of(node, child), "val").value();
}

pugi::xml_node level_in(pugi::xml_node list, std::string_view name, std::size_t level) {
  return list.find_child(
      [&](pugi::xml_node each) { return name_of(each) == name && attribute_of(each, "ilvl").as_uint() == level; });
}

pugi::xml_node found_in(const std::map<std::string_view, pugi::xml_node>& nodes, std::string_view id) {
  const auto found = nodes.find(id);
  return found != nodes.end() ? found->second : pugi::xml_node();
}

}  // namespace

bool is_on(pugi::xml_node flag) {
  return !flag.empty() && !is_among(attribute_of(flag, "val").value(), {"0", "false", "off"});
}

WordStyles::WordStyles(const XmlPart& styles, const XmlPart& numbering) {
  // Each of these is searched for every run or paragraph.
  const auto keep = [](ById& nodes, pugi::xml_node node, std::string_view key) {
    keep_within(limits::word_properties, std::distance(node.begin(), node.end()));
    for (const pugi::xml_node group : node)
      keep_within(limits::word_properties, std::distance(group.begin(), group.end()));
    nodes.emplace(attribute_of(node, key).value(), node);
  };
  for (const pugi::xml_node style : styles.root()) {
    if (name_of(style) == "style") keep(styles_, style, "styleId");
  }
  for (const pugi::xml_node node : numbering.root()) {
    if (name_of(node) == "num") keep(lists_, node, "numId");
    if (name_of(node) == "abstractNum") keep(schemes_, node, "abstractNumId");
  }
}

pugi::xml_node WordStyles::of_style(std::string_view id, std::string_view group, std::string_view name) const {
  constexpr int longest_chain = 12;  // styles may be based on one another in a ring
  for (int i = 0; i < longest_chain && !id.empty(); ++i) {
    const pugi::xml_node style = found_in(styles_, id);
    if (const pugi::xml_node found = child_of(child_of(style, group), name)) return found;
    id = value_of(style, "basedOn");
  }
  return {};
}

pugi::xml_node WordStyles::of_run(pugi::xml_node run, std::string_view paragraph_style, std::string_view name) const {
  const pugi::xml_node own = child_of(run, "rPr");
  if (const pugi::xml_node found = child_of(own, name)) return found;
  const pugi::xml_node by_style = of_style(value_of(own, "rStyle"), "rPr", name);
  return is_on(by_style) ? by_style : of_style(paragraph_style, "rPr", name);
}

Block WordStyles::block_for(pugi::xml_node paragraph) {
  const pugi::xml_node own = child_of(paragraph, "pPr");
  const std::string_view style = value_of(own, "pStyle");
  const auto property = [&](std::string_view name) {
    return child_of(own, name).empty() ? of_style(style, "pPr", name) : child_of(own, name);
  };
  const std::string name =
      replaced(lower(styles_.contains(style) ? value_of(styles_.at(style), "name") : style), " ", "");
  const auto named_level = name.starts_with("heading") ? parse_number(name.substr(7)) : std::nullopt;
  const auto level = static_cast<std::size_t>(std::clamp<std::int64_t>(
      named_level.value_or(attribute_of(property("outlineLvl"), "val").as_int(9) + std::int64_t{1}), 1, 10));
  if (name == "title" || level <= levels)
    return {Block::Kind::heading, {}, name == "title" ? 1 : std::min<std::size_t>(level, 6)};
  if (name == "tablecaption") return {Block::Kind::caption};
  Block block;
  const pugi::xml_node numbers = property("numPr");
  const std::string_view list =
      value_of(child_of(numbers, "numId").empty() ? of_style(style, "pPr", "numPr") : numbers, "numId");
  if (lists_.contains(list))
    number_item(list, std::min<std::size_t>(attribute_of(child_of(numbers, "ilvl"), "val").as_uint(), levels - 1),
                block);
  return block;
}

/// Lists of one scheme count on from each other, unless one says that it starts again.
void WordStyles::number_item(std::string_view list, std::size_t level, Block& item) {
  const std::string_view scheme = value_of(lists_.at(list), "abstractNumId");
  const pugi::xml_node changes = level_in(lists_.at(list), "lvlOverride", level);
  const pugi::xml_node format =
      child_of(changes, "lvl").empty() ? level_in(found_in(schemes_, scheme), "lvl", level) : child_of(changes, "lvl");
  auto& counts = counts_[scheme];
  const pugi::xml_node restart = child_of(changes, "startOverride");
  if (!restart.empty() && level == 0 && begun_.insert(list).second) counts.at(level).reset();
  const bool is_first = !counts.at(level);
  const std::int64_t start = attribute_of(restart.empty() ? child_of(format, "start") : restart, "val").as_int(1);
  counts.at(level) = is_first ? start : *counts.at(level) + 1;
  std::fill(counts.begin() + static_cast<std::ptrdiff_t>(level) + 1, counts.end(), std::nullopt);

  const std::string_view pattern = value_of(format, "lvlText").substr(0, 40);
  const std::string shown = replaced(pattern.empty() ? phrase("%{}", level + 1) : pattern, phrase("%{}", level + 1),
                                     std::to_string(*counts.at(level)));
  const std::size_t digit = std::min(shown.find_first_of("0123456789"), shown.size());
  const std::string number = shown.substr(digit, shown.find_first_not_of("0123456789", digit) - digit);
  const bool is_number = value_of(format, "numFmt").starts_with("decimal") && !contains(shown, "%") && !number.empty();
  item.kind = Block::Kind::item;
  item.level = level;
  // Pandoc numbers an item's later paragraphs too, with a space.
  item.label = is_number ? number + "." : (pattern == " " ? "" : "-");
  if (level > 0 || item.label.empty()) return;
  item.starts_list = (is_first && is_number) || was_numbered_ != is_number;
  was_numbered_ = is_number;
}

}  // namespace murphy
