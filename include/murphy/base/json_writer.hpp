#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstring>
#include <optional>
#include <utility>

#include "murphy/base/text.hpp"

namespace murphy {

/// The one writer of JSON. It puts in the commas and the quotes, and leaves no control character raw. What it writes
/// is in the string by the time that it is destroyed.
///
/// A value may be a flag, a whole number, a text, an optional one of those, a range (an array), a function that writes
/// members (an object), or any type that has a `write_json(JsonWriter&, const Type&)`.
///
/// A batch writes tens of millions of pieces of a few bytes, so they are gathered here, inline, where a string would
/// make a call for each.
class JsonWriter {
 public:
  /// A member's name. One that is written in the program needs no escapes, and is not searched for any.
  struct Key {
    consteval Key(const char* literal) : name(literal), is_plain(true) {}
    Key(const std::string& text) : name(text) {}
    explicit Key(std::string_view text) : name(text) {}

    std::string_view name;
    bool is_plain = false;
  };
  /// A number with a point or an exponent, in the digits that it is to have.
  struct Decimal {
    std::string_view digits;
  };
  enum class Spacing : std::uint8_t { tight, for_people };

  explicit JsonWriter(std::string& out, Spacing spacing = Spacing::tight) : out_(&out), spacing_(spacing) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { so_far(); }

  template <class Item>
  [[gnu::always_inline]] JsonWriter& value(const Item& item) {
    if constexpr (requires { write_json(*this, item); }) {
      write_json(*this, item);
    } else if constexpr (std::same_as<Item, bool>) {
      item ? word("true") : word("false");
    } else if constexpr (std::integral<Item>) {
      number(static_cast<std::int64_t>(item));
    } else if constexpr (std::same_as<Item, std::nullptr_t>) {
      word("null");
    } else if constexpr (std::same_as<Item, Decimal>) {
      word(item.digits);
    } else if constexpr (std::convertible_to<const Item&, std::string_view>) {
      text(item);
    } else if constexpr (std::invocable<const Item&>) {
      enclose('{', item, '}');
    } else if constexpr (requires { item.has_value(); }) {
      item ? static_cast<void>(value(*item)) : word("null");
    } else {
      each(item, [&](const auto& one) { this->value(one); });
    }
    return *this;
  }

  /// An array, with a value for each item from `write`.
  template <class Items, class Write>
  JsonWriter& each(const Items& items, const Write& write) {
    const auto all = [&] {
      for (const auto& item : items) write(item);
    };
    enclose('[', all, ']');
    return *this;
  }

  /// Starts a member, whose value must come next.
  [[gnu::always_inline]] JsonWriter& key(Key key) {
    if (key.is_plain) {
      word("\"");
      put(key.name);
      put("\":");
    } else {
      text(key.name);
      put(":");
    }
    if (spacing_ == Spacing::for_people) put(" ");
    follows_value_ = false;
    return *this;
  }

  template <class Item>
  [[gnu::always_inline]] JsonWriter& member(Key name, const Item& item) {
    return key(name).value(item);
  }

  /// The same, unless the value is empty, absent or false.
  template <class Item>
  [[gnu::always_inline]] JsonWriter& member_if_any(Key name, const Item& item) {
    if constexpr (requires { item.empty(); }) {
      return item.empty() ? *this : member(name, item);
    } else {
      return item ? member(name, item) : *this;
    }
  }

  /// Puts what comes next on a line of its own, so far in.
  void new_line(std::size_t indent);
  /// The same for the bracket that closes an object or an array.
  void last_line(std::size_t indent);

  /// The whole string, with all that has been written.
  std::string& so_far() { return out_->append(room_.data(), std::exchange(used_, 0)); }

 private:
  [[gnu::always_inline]] void put(std::string_view bytes) {
    if (bytes.size() > room_.size() - used_) {
      so_far() += bytes;
    } else {
      std::memcpy(room_.data() + used_, bytes.data(), bytes.size());
      used_ += bytes.size();
    }
  }

  [[gnu::always_inline]] void start_value() {
    if (std::exchange(follows_value_, true)) spacing_ == Spacing::tight ? put(",") : put(", ");
  }

  [[gnu::always_inline]] void word(std::string_view bytes) {
    start_value();
    put(bytes);
  }

  template <class Write>
  void enclose(char open, const Write& write, char close) {
    word({&open, 1});
    follows_value_ = false;
    write();
    put({&close, 1});
    follows_value_ = true;
  }

  void number(std::int64_t whole) {
    constexpr std::size_t longest = 20;
    start_value();
    if (longest > room_.size() - used_) so_far();
    char* const at = &room_[used_];
    if (whole >= 0 && whole <= 9) {
      *at = static_cast<char>('0' + whole);
      ++used_;
    } else {
      used_ += static_cast<std::size_t>(std::to_chars(at, at + longest, whole).ptr - at);
    }
  }

  void text(std::string_view words) {
    start_value();
    if (words.size() + 2 > room_.size() - used_) return escaped(words);
    char* at = &room_[used_];
    *at++ = '"';
    bool is_plain = true;
    for (const char c : words) {
      is_plain = is_plain && c >= ' ' && c <= '~' && c != '"' && c != '\\';
      *at++ = c;
    }
    *at = '"';
    is_plain ? static_cast<void>(used_ += words.size() + 2) : escaped(words);
  }

  void escaped(std::string_view words);

  std::string* out_;
  Spacing spacing_;
  bool follows_value_ = false;
  std::size_t used_ = 0;
  std::array<char, 1'024> room_;
};

/// One value, on one line.
template <class Item>
std::string json_text(const Item& item) {
  std::string out;
  JsonWriter(out).value(item);
  return out;
}

/// One object and the end of its line. `write` is given the writer, for the members.
template <class Write>
std::string json_line(const Write& write) {
  std::string out;
  {
    JsonWriter json(out);
    json.value([&] { write(json); });
  }
  return out += '\n';
}

}  // namespace murphy
