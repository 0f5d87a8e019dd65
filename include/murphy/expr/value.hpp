#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "murphy/base/json.hpp"

namespace murphy {

class Value;

using List = std::vector<Value>;
/// Named values in the order in which they were set.
using Record = std::vector<std::pair<std::string, Value>>;

/// A table, by its position in its pack.
struct TableId {
  std::size_t index = 0;
};

/// Something was needed, and is unknown.
class MissingValue : public UnplacedError {
 public:
  using UnplacedError::UnplacedError;
};

/// What an expression gives. Copies are cheap: texts, lists and records are shared until they are changed.
/// Asking for the wrong kind, or building one past the limits, throws an UnplacedError.
class Value {
 public:
  enum class Kind : std::uint8_t { unknown, flag, number, text, table, list, record };

  Value() = default;
  explicit Value(bool flag) : kind_(Kind::flag), scalar_(flag ? 1 : 0) {}
  explicit Value(std::int64_t number) : kind_(Kind::number), scalar_(number) {}
  explicit Value(std::string text);
  explicit Value(const char*) = delete;
  explicit Value(TableId table) : kind_(Kind::table), scalar_(static_cast<std::int64_t>(table.index)) {}
  explicit Value(List items);
  explicit Value(Record fields);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind other) const { return kind() == other; }
  [[nodiscard]] bool known() const { return !is(Kind::unknown); }

  [[nodiscard]] std::int64_t number() const;
  [[nodiscard]] TableId table() const;
  [[nodiscard]] const List& list() const;
  /// The items of a list. Anything else is one item, unless it is unknown.
  [[nodiscard]] List as_list() const;
  [[nodiscard]] const Record& record() const;

  /// False for unknown, no, zero and anything empty.
  [[nodiscard]] bool truthy() const;

  /// True of text, and of a record with a "name".
  [[nodiscard]] bool has_name() const;

  /// As it reads in a sentence. A record reads as its name.
  [[nodiscard]] std::string text() const;
  void append_text(std::string& out) const;

  /// A list's item by position from 1 or by name; a record's field by name, or by a range that holds a number.
  /// Unknown if there is none.
  [[nodiscard]] Value at(const Value& key) const;
  [[nodiscard]] Value field(std::string_view name) const;

  /// Sets what lies down a path of keys, making records on the way.
  void assign(std::span<const Value> path, Value value);
  void push_back(Value item);
  /// Takes out a list's first item that equals this, or a record's field of this name, if there is one. Of records
  /// that share a name, one with all the same fields goes first.
  void erase(const Value& unwanted);

  /// Numbers by size; texts, and records that have a name, by name in any letter case.
  [[nodiscard]] bool equals(const Value& other) const;

  /// About how many bytes it would take to write out.
  [[nodiscard]] std::size_t bulk() const;

 private:
  struct Box;

  /// Its items, to be changed. They are copied only if another value shares them.
  template <class Items>
  Items& own_items();
  /// The text, or a record's name if that is text. Null for anything else.
  [[nodiscard]] const std::string* plain_name() const;
  [[noreturn]] void expected(std::string_view wanted) const;

  // Copying and dropping values is much of a run's time, and a variant does each through a table of functions.
  Kind kind_ = Kind::unknown;
  std::int64_t scalar_ = 0;   ///< a flag, a number or a table
  std::shared_ptr<Box> box_;  ///< a text, a list or a record
};

/// "a number", "yes or no".
std::string_view name_of(Value::Kind kind);

const Value* find_in(const Record& record, std::string_view name);
/// The field of that name, added as unknown if it is missing.
Value& slot_in(Record& record, std::string_view name);

/// A table is written as {"@table": position}, which `from_json` reads as a record like any other.
inline constexpr std::string_view table_key = "@table";
void write_json(JsonWriter& out, const Value& value);
void write_json(JsonWriter& out, const Record& record);
/// Throws an UnplacedError for a fraction.
Value from_json(const Json& json);
Record record_from_json(const Json& object);

}  // namespace murphy
