#include "murphy/expr/value.hpp"

#include <algorithm>
#include <array>
#include <variant>

#include "murphy/base/json_writer.hpp"
#include "murphy/base/limits.hpp"
#include "murphy/base/names.hpp"
#include "murphy/base/ranges.hpp"

namespace murphy {
namespace {

/// The position of a list's item, or the size of the list if it has none.
std::size_t position_in(const List& items, const Value& key) {
  if (key.is(Value::Kind::number)) {
    return key.number() >= 1 && key.number() <= std::ssize(items) ? static_cast<std::size_t>(key.number() - 1)
                                                                  : items.size();
  }
  const auto found = std::ranges::find_if(items, [&](const Value& item) { return item.equals(key); });
  return static_cast<std::size_t>(found - items.begin());
}

bool have_same_fields(const Value& one, const Value& other) {
  return one.is(Value::Kind::record) && other.is(Value::Kind::record) &&
         std::ranges::equal(one.record(), other.record(), [](const auto& a, const auto& b) {
           return a.first == b.first && a.second.equals(b.second);
         });
}

}  // namespace

struct Value::Box {
  template <class Held>
  Box(std::in_place_t /*tag*/, Held&& what) : held(std::forward<Held>(what)) {}

  void weigh(const Value& item) {
    if (item.box_) depth = std::max(depth, item.box_->depth + 1);
    bulk += item.bulk();
  }
  void weigh(const Record::value_type& field) { weigh(field.second); }

  template <class Items>
  void weigh_all(const Items& items) {
    depth = bulk = 1;
    for (const auto& item : items) weigh(item);
    keep_within_limits(items.size());
  }

  void keep_within_limits(std::size_t items) const {
    keep_within(limits::value_nesting, depth);
    keep_within(limits::list_items, items);
    keep_within(limits::list_bytes, bulk);
  }

  std::variant<std::string, List, Record> held;
  std::size_t depth = 1;
  std::size_t bulk = 1;
};

Value::Value(std::string text) : kind_(Kind::text), box_(std::make_shared<Box>(std::in_place, std::move(text))) {
  box_->depth = 0;
  box_->bulk = sizeof scalar_ + std::get<std::string>(box_->held).size();
}

Value::Value(List items) : kind_(Kind::list), box_(std::make_shared<Box>(std::in_place, std::move(items))) {
  box_->weigh_all(list());
}

Value::Value(Record fields) : kind_(Kind::record), box_(std::make_shared<Box>(std::in_place, std::move(fields))) {
  box_->weigh_all(record());
}

template <class Items>
Items& Value::own_items() {
  if (box_.use_count() > 1) box_ = std::make_shared<Box>(*box_);
  return std::get<Items>(box_->held);
}

std::size_t Value::bulk() const {
  return box_ ? box_->bulk : sizeof scalar_;
}

std::string_view name_of(Value::Kind kind) {
  constexpr std::array<std::string_view, 7> names = {"not known", "yes or no", "a number", "text",
                                                     "a table",   "a list",    "a record"};
  return names.at(static_cast<std::size_t>(kind));
}

void Value::expected(std::string_view wanted) const {
  throw UnplacedError(phrase("{} is needed here, but the value is {}", wanted, name_of(kind())));
}

std::int64_t Value::number() const {
  if (!is(Kind::number)) expected("a number");
  return scalar_;
}

TableId Value::table() const {
  if (!is(Kind::table)) expected("a table");
  return {static_cast<std::size_t>(scalar_)};
}

const List& Value::list() const {
  if (!is(Kind::list)) expected("a list");
  return std::get<List>(box_->held);
}

const Record& Value::record() const {
  if (!is(Kind::record)) expected("a record");
  return std::get<Record>(box_->held);
}

bool Value::truthy() const {
  switch (kind()) {
    case Kind::unknown: return false;
    case Kind::flag:
    case Kind::number: return scalar_ != 0;
    case Kind::text: return !std::get<std::string>(box_->held).empty();
    case Kind::list: return !list().empty();
    case Kind::record: return !record().empty();
    case Kind::table: break;
  }
  return true;
}

bool Value::has_name() const {
  return is(Kind::text) || (is(Kind::record) && find_in(record(), "name") != nullptr);
}

const std::string* Value::plain_name() const {
  const Value* name = is(Kind::record) ? find_in(record(), "name") : this;
  return name != nullptr && name->box_ ? std::get_if<std::string>(&name->box_->held) : nullptr;
}

std::string Value::text() const {
  if (const std::string* name = plain_name()) return *name;
  std::string out;
  append_text(out);
  return out;
}

void Value::append_text(std::string& out) const {
  if (is(Kind::text)) {
    out += std::get<std::string>(box_->held);
  } else if (is(Kind::number)) {
    append_number(out, number());
  } else if (is(Kind::flag)) {
    out += truthy() ? "yes" : "no";
  } else if (is(Kind::list)) {
    Words items;
    for (const Value& item : list()) items.push_back(item.text());
    out += listed(items);
  } else if (has_name()) {
    field("name").append_text(out);
  } else if (is(Kind::record)) {
    throw UnplacedError(R"(a record with no "name" field cannot be read out. Give it one, or name one of its fields)");
  } else {
    expected("something that can be read out");
  }
}

Value Value::field(std::string_view name) const {
  if (!known() || is(Kind::text)) return {};
  const Value* found = find_in(record(), name);
  return found == nullptr ? Value() : *found;
}

List Value::as_list() const {
  if (is(Kind::list)) return list();
  return known() ? List{*this} : List();
}

Value Value::at(const Value& key) const {
  if (!known() || !key.known()) return {};
  if (is(Kind::list)) {
    const std::size_t position = position_in(list(), key);
    return position < list().size() ? list()[position] : Value();
  }
  const std::string name = key.text();
  for (const auto& [field_name, value] : record()) {
    if (same_name(field_name, name)) return value;
    if (!key.is(Kind::number)) continue;
    if (const auto ranges = parse_ranges(field_name); ranges && holds(*ranges, key.number())) return value;
  }
  return {};
}

void Value::assign(std::span<const Value> path, Value value) {
  if (path.empty()) {
    *this = std::move(value);
  } else if (is(Kind::list)) {
    List& items = own_items<List>();
    const std::size_t position = position_in(items, path[0]);
    if (position == items.size()) {
      if (path[0].is(Kind::number)) throw UnplacedError(phrase("the list has no item {}", path[0].number()));
      items.emplace_back(Record{{"name", Value(path[0].text())}});
    }
    items[position].assign(path.subspan(1), std::move(value));
    box_->weigh_all(items);
  } else {
    if (known() && !is(Kind::record)) expected("a record");
    const std::string name = path[0].text();
    if (!known()) *this = Value(Record());
    Record& fields = own_items<Record>();
    const auto found = std::ranges::find_if(fields, [&](const auto& field) { return same_name(field.first, name); });
    (found == fields.end() ? fields.emplace_back(name, Value()) : *found)
        .second.assign(path.subspan(1), std::move(value));
    box_->weigh_all(fields);
  }
}

void Value::push_back(Value item) {
  if (!is(Kind::list)) expected("a list");
  const Value& added = own_items<List>().emplace_back(std::move(item));
  box_->weigh(added);
  box_->keep_within_limits(list().size());
}

void Value::erase(const Value& unwanted) {
  if (is(Kind::record)) {
    Record fields = record();
    std::erase_if(fields, [name = unwanted.text()](const auto& field) { return same_name(field.first, name); });
    *this = Value(std::move(fields));
  } else if (known()) {
    List items = list();
    auto found = std::ranges::find_if(items, [&](const Value& item) { return have_same_fields(item, unwanted); });
    if (found == items.end())
      found = std::ranges::find_if(items, [&](const Value& item) { return item.equals(unwanted); });
    if (found != items.end()) items.erase(found);
    *this = Value(std::move(items));
  }
}

bool Value::equals(const Value& other) const {
  if (const auto *name = plain_name(), *its = other.plain_name(); name != nullptr && its != nullptr)
    return same_name(*name, *its);
  if (has_name() && other.has_name()) return same_name(text(), other.text());
  if (kind() != other.kind()) return false;
  switch (kind()) {
    case Kind::number: return number() == other.number();
    case Kind::table: return table().index == other.table().index;
    case Kind::list: return std::ranges::equal(list(), other.list(), &Value::equals);
    case Kind::record: return have_same_fields(*this, other);
    default: return truthy() == other.truthy();
  }
}

const Value* find_in(const Record& record, std::string_view name) {
  for (const auto& field : record) {
    if (same_bytes(field.first, name)) return &field.second;
  }
  return nullptr;
}

Value& slot_in(Record& record, std::string_view name) {
  for (auto& field : record) {
    if (same_bytes(field.first, name)) return field.second;
  }
  constexpr std::size_t usual_size = 6;
  if (record.size() == record.capacity()) record.reserve((2 * record.size()) + usual_size);
  return record.emplace_back(name, Value()).second;
}

void write_json(JsonWriter& out, const Record& record) {
  out.value([&] {
    for (const auto& [name, value] : record) out.member(name, value);
  });
}

void write_json(JsonWriter& out, const Value& value) {
  switch (value.kind()) {
    case Value::Kind::unknown: out.value(nullptr); break;
    case Value::Kind::flag: out.value(value.truthy()); break;
    case Value::Kind::number: out.value(value.number()); break;
    case Value::Kind::text: out.value(value.text()); break;
    case Value::Kind::record: out.value(value.record()); break;
    case Value::Kind::list: out.value(value.list()); break;
    case Value::Kind::table: out.value([&] { out.member(JsonWriter::Key(table_key), value.table().index); });
  }
}

Value from_json(const Json& json) {
  switch (json.kind) {
    case Json::Kind::null: return {};
    case Json::Kind::flag: return Value(json.number != 0);
    case Json::Kind::number: return Value(json.number);
    case Json::Kind::fraction: throw UnplacedError(phrase("{} is not a whole number of 64 bits", shortened(json.text)));
    case Json::Kind::text: return Value(json.text);
    case Json::Kind::array: {
      List items;
      for (const Json& item : json.items) items.push_back(from_json(item));
      return Value(std::move(items));
    }
    case Json::Kind::object: break;
  }
  return Value(record_from_json(json));
}

Record record_from_json(const Json& object) {
  Record fields;
  for (const Json& item : object.items) fields.emplace_back(item.key, from_json(item));
  return fields;
}

}  // namespace murphy
