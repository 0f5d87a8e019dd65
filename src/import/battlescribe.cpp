#include "battlescribe.hpp"

#include <cmath>

#include "murphy/base/names.hpp"
#include "secrecy.hpp"
#include "workbook.hpp"

namespace murphy {
namespace {

/// An element of a roster, in whichever form it came.
class RosterNode {
 public:
  explicit RosterNode(pugi::xml_node xml) : xml_(xml) {}
  explicit RosterNode(const Json& json) : json_(&json) {}

  [[nodiscard]] std::size_t offset() const {
    return json_ != nullptr ? json_->offset : static_cast<std::size_t>(xml_.offset_debug() - 1);
  }

  [[nodiscard]] std::string operator[](std::string_view key) const {
    if (json_ == nullptr) {
      const pugi::xml_attribute attribute = attribute_of(xml_, key);
      const std::string_view text = trim(attribute ? attribute.value() : child_of(xml_, key).child_value());
      if (!is_utf8(text)) throw UnplacedError("a character here is not one of Unicode's", offset());
      return shortened(text, limits::unit_field.most);
    }
    const Json* member = json_->find(key);
    if (member == nullptr) return "";
    if (member->is(Json::Kind::flag)) return member->number != 0 ? "true" : "false";
    return member->is(Json::Kind::number) ? std::to_string(member->number)
                                          : shortened(trim(member->text), limits::unit_field.most);
  }

  [[nodiscard]] std::vector<RosterNode> all(std::string_view key) const {
    std::vector<RosterNode> nodes;
    for (const pugi::xml_node child : child_of(xml_, key)) {
      if (child.type() == pugi::node_element) nodes.emplace_back(child);
      keep_within(limits::roster_selections, nodes.size(), offset());
    }
    const Json* list = json_ != nullptr ? json_->find(key) : nullptr;
    for (const Json& item : list != nullptr ? list->items : std::span<const Json>()) nodes.emplace_back(item);
    return nodes;
  }

  [[nodiscard]] std::string name() const {
    const std::string own = (*this)["customName"];
    return own.empty() ? (*this)["name"] : own;
  }
  [[nodiscard]] bool says(std::string_view key) const { return is_among((*this)[key], {"true", "1"}); }
  [[nodiscard]] bool is_hidden() const {
    const std::string notes = (*this)["customNotes"];
    return says("hidden") || (!notes.empty() && says_unit_is_hidden(notes));
  }

 private:
  pugi::xml_node xml_;
  const Json* json_ = nullptr;
};

class RosterReader {
 public:
  /// `comments` are the offsets of what had been commented out.
  RosterReader(UnitFile& file, Ranges comments) : file_(&file), comments_(std::move(comments)) {}

  void read(const RosterNode& roster) try {
    keep_within(limits::roster_selections, size_of(roster), roster.offset());
    const std::vector<RosterNode> costs = roster.all("costs");
    if (!costs.empty() && std::ranges::none_of(costs, is_in_points)) currency_ = costs.front()["name"];
    titles_ = {roster.name()};
    for (const RosterNode& force : roster.all("forces")) read_force(force, roster.is_hidden());
    if (army_.empty()) throw UnplacedError("this roster has no units or models", roster.offset());
    file_->add_army(std::move(army_), titles_);
  } catch (const UnplacedError& error) {
    fail_at(file_->source, error.offset().value_or(0), error.what());
  }

 private:
  static std::size_t size_of(const RosterNode& node) {
    std::size_t size = 0;
    for (const std::string_view key : {"forces", "categories", "selections"}) {
      for (const RosterNode& inner : node.all(key)) size += size_of(inner) + (key == "categories" ? 0 : 1);
    }
    return size;
  }

  static bool is_in_points(const RosterNode& cost) {
    return is_among(lower(cost["name"]), {"pts", "pt", "points"}) || cost["typeId"] == "points";
  }
  static bool has_mark(const RosterNode& node) {
    return node.is_hidden() || is_marked(node.name(), Label::title) || unit_words(node.name()).is_hidden;
  }

  void read_force(const RosterNode& force, bool is_hidden) {
    is_hidden = is_hidden || has_mark(force);
    if (titles_.size() == 1) titles_.push_back(force["catalogueName"]);
    read_selections(force, "", is_hidden);
    // A selection may also lie inside its category.
    for (const RosterNode& category : force.all("categories")) read_selections(category, category["name"], is_hidden);
    for (const RosterNode& inner : force.all("forces")) read_force(inner, is_hidden);
  }

  void read_selections(const RosterNode& holder, const std::string& kind, bool is_hidden) {
    for (const RosterNode& selection : holder.all("selections")) {
      if (is_unit(selection) && selection["number"] != "0") {
        add(selection, kind, is_hidden);
      } else if (holds(selection, "unit") || holds(selection, "model")) {
        read_selections(selection, kind, is_hidden || has_mark(selection));
      } else {
        file_->pass_over(selection.name());
      }
    }
  }

  static bool holds(const RosterNode& selection, std::string_view type) {
    return std::ranges::any_of(selection.all("selections"),
                               [&](const RosterNode& inner) { return inner["type"] == type || holds(inner, type); });
  }

  /// Many catalogues call a squad or a hero an upgrade. Its models, or its own line of statistics, give it away.
  static bool is_unit(const RosterNode& selection) {
    if (is_among(selection["type"], {"unit", "model"})) return true;
    const auto is_of_unit = [](const RosterNode& profile) {
      return profile["typeName"] == "Unit" || profile["profileTypeName"] == "Unit";
    };
    return !holds(selection, "unit") &&
           (holds(selection, "model") || std::ranges::any_of(selection.all("profiles"), is_of_unit));
  }

  /// With all that it holds. A cost is already that of the whole number selected.
  [[nodiscard]] std::optional<double> points_of(const RosterNode& selection) const {
    std::optional<double> points;
    for (const RosterNode& cost : selection.all("costs")) {
      if (currency_.empty() ? !is_in_points(cost) : cost["name"] != currency_) continue;
      const std::string text = cost["value"];
      char* end = nullptr;
      points = points.value_or(0) + std::strtod(text.c_str(), &end);
      if (*end != '\0' || !std::isfinite(*points))
        throw UnplacedError(phrase("the cost '{}' is not a number", shortened(text)), cost.offset());
    }
    for (const RosterNode& inner : selection.all("selections")) {
      if (const auto more = points_of(inner)) points = points.value_or(0) + *more;
    }
    return points;
  }

  void add(const RosterNode& selection, const std::string& kind, bool is_hidden) {
    BuiltUnit unit{.name = selection.name(), .kind = kind, .offset = selection.offset()};
    unit.is_hidden = is_hidden || selection.is_hidden() || is_in_stretch(comments_, unit.offset) ||
                     unit_words(selection["name"]).is_hidden;
    for (const RosterNode& category : selection.all("categories")) {
      const std::string name = category["name"];
      if (category.says("primary")) unit.kind = name;
      if (is_among(lower(name), {"vehicle", "infantry", "cavalry"}) && unit.group != "vehicle")
        unit.group = lower(name);
    }
    if (is_among(slug(unit.kind), {"uncategorised", "no-category"})) unit.kind.clear();
    const std::string number = selection["number"];
    const auto copies = number.empty() ? 1 : parse_number(number).value_or(0);
    if (copies < 1) throw UnplacedError(phrase("'{}' is not a number of units", shortened(number)), unit.offset);
    keep_within(limits::units, copies, unit.offset);
    keep_within(limits::units, std::ssize(army_) + copies, unit.offset);
    if (const auto points = points_of(selection))
      unit.fields.push_back({"Points", number_text(std::round(*points / static_cast<double>(copies) * 100) / 100)});
    army_.insert(army_.end(), static_cast<std::size_t>(copies), unit);
  }

  UnitFile* file_;
  Ranges comments_;
  std::string currency_;  // for a game that does not count in points
  Words titles_;
  std::vector<BuiltUnit> army_;
};

/// A unit in a comment is still a unit. Blanks the marks round such comments, and gives their places.
Ranges open_commented_units(std::string& xml) {
  Ranges opened;
  for (std::size_t from = xml.find("<!--"); from != std::string::npos; from = xml.find("<!--", from)) {
    const std::size_t to = xml.find("-->", from + 4);
    if (to == std::string::npos) break;
    const std::string_view inside = trim(std::string_view(xml).substr(from + 4, to - from - 4));
    if ((inside.starts_with("<selection ") || inside.starts_with("<force ")) && inside.ends_with('>')) {
      xml.replace(from, 4, 4, ' ').replace(to, 3, 3, ' ');
      add_stretch(opened, from, to - from);
    }
    from = to;
  }
  return opened;
}

struct DepthGauge : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return !limits::roster_nesting.exceeded_by(depth()); }
};

}  // namespace

std::optional<std::string> unzipped_roster(std::string_view bytes) {
  Zip zip(bytes);
  Words names = zip.names();
  // A Mac puts a file of its own beside each one that it zips.
  std::erase_if(
      names, [](const std::string& name) { return !lower(name).ends_with(".ros") || name.starts_with("__MACOSX/"); });
  if (names.size() > 1) throw UnplacedError("this zip file holds several rosters. Unpack it, and give each its side");
  return names.empty() ? std::nullopt : std::optional(zip.read(names.front(), limits::roster_bytes));
}

bool is_roster_xml(const Source& source) {
  const std::string name = lower(source.name);
  return name.ends_with(".ros") || name.ends_with(".rosz") ||
         (trim(source.text).starts_with('<') &&
          (contains(source.text, "<roster") || contains(source.text, "battlescribe.net/schema")));
}

void read_roster_xml(UnitFile& file) {
  std::string xml = file.source.text;
  Ranges comments = open_commented_units(xml);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(
      xml.data(), xml.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (!parsed)
    fail_at(file.source, static_cast<std::size_t>(parsed.offset),
            phrase("this roster is damaged or cut short ({}). Export it again", lower(parsed.description())));
  if (document.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; }))
    throw UnplacedError("a roster has no DOCTYPE, and Murphy reads no entities. Export it again");
  if (DepthGauge gauge; !document.traverse(gauge)) fail_past(limits::roster_nesting);
  if (name_of(document.document_element()) != "roster")
    throw UnplacedError("this is not a roster. In the army builder, save your list as .ros or .rosz");
  RosterReader(file, std::move(comments)).read(RosterNode(document.document_element()));
}

const Json* roster_in(const Json& json) {
  const Json* roster = json.find("roster") != nullptr ? json.find("roster") : &json;
  const Json* forces = roster->find("forces");
  const auto is_force = [](const Json& force) {
    return force.find("selections") != nullptr || force.find("catalogueName") != nullptr ||
           force.find("forces") != nullptr;
  };
  return forces != nullptr && std::ranges::any_of(forces->items, is_force) ? roster : nullptr;
}

void read_roster_json(const Json& roster, UnitFile& file) {
  RosterReader(file, {}).read(RosterNode(roster));
}

}  // namespace murphy
