#include "murphy/expr/value.hpp"

#include <algorithm>
#include <array>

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

template <class Items>
void Value::Box<Items>::weigh(const Value& item) {
  depth = std::max(depth, item.depth() + 1);
  bulk += item.bulk();
  keep_within(limits::value_nesting, depth);
  keep_within(limits::list_items, items.size());
  keep_within(limits::list_bytes, bulk);
}

Value::Value(List items) {
  auto box = std::make_shared<Box<List>>(Box<List>{std::move(items)});
  for (const Value& item : box->items) box->weigh(item);
  data_ = std::move(box);
}

Value::Value(Record fields) {
  auto box = std::make_shared<Box<Record>>(Box<Record>{std::move(fields)});
  for (const auto& field : box->items) box->weigh(field.second);
  data_ = std::move(box);
}

std::size_t Value::depth() const {
  if (is(Kind::list)) return std::get<std::shared_ptr<Box<List>>>(data_)->depth;
  return is(Kind::record) ? std::get<std::shared_ptr<Box<Record>>>(data_)->depth : 0;
}

std::size_t Value::bulk() const {
  if (is(Kind::list)) return std::get<std::shared_ptr<Box<List>>>(data_)->bulk;
  if (is(Kind::record)) return std::get<std::shared_ptr<Box<Record>>>(data_)->bulk;
  return sizeof(std::int64_t) + (is(Kind::text) ? std::get<std::string>(data_).size() : 0);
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
  return std::get<std::int64_t>(data_);
}

TableId Value::table() const {
  if (!is(Kind::table)) expected("a table");
  return std::get<TableId>(data_);
}

const List& Value::list() const {
  if (!is(Kind::list)) expected("a list");
  return std::get<std::shared_ptr<Box<List>>>(data_)->items;
}

const Record& Value::record() const {
  if (!is(Kind::record)) expected("a record");
  return std::get<std::shared_ptr<Box<Record>>>(data_)->items;
}

bool Value::truthy() const {
  switch (kind()) {
    case Kind::unknown: return false;
    case Kind::flag: return std::get<bool>(data_);
    case Kind::number: return number() != 0;
    case Kind::text: return !std::get<std::string>(data_).empty();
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
  return name != nullptr ? std::get_if<std::string>(&name->data_) : nullptr;
}

std::string Value::text() const {
  if (const std::string* name = plain_name()) return *name;
  std::string out;
  append_text(out);
  return out;
}

void Value::append_text(std::string& out) const {
  if (is(Kind::text)) {
    out += std::get<std::string>(data_);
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
    List items = list();
    const std::size_t position = position_in(items, path[0]);
    if (position == items.size()) {
      if (path[0].is(Kind::number)) throw UnplacedError(phrase("the list has no item {}", path[0].number()));
      items.emplace_back(Record{{"name", Value(path[0].text())}});
    }
    items[position].assign(path.subspan(1), std::move(value));
    *this = Value(std::move(items));
  } else {
    Record fields = known() ? record() : Record();
    const std::string name = path[0].text();
    const auto found = std::ranges::find_if(fields, [&](const auto& field) { return same_name(field.first, name); });
    (found == fields.end() ? fields.emplace_back(name, Value()) : *found)
        .second.assign(path.subspan(1), std::move(value));
    *this = Value(std::move(fields));
  }
}

void Value::push_back(Value item) {
  if (!is(Kind::list)) expected("a list");
  auto& box = std::get<std::shared_ptr<Box<List>>>(data_);
  if (box.use_count() > 1) box = std::make_shared<Box<List>>(*box);
  box->weigh(box->items.emplace_back(std::move(item)));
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
