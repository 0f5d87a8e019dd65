#include <algorithm>
#include <iterator>
#include <limits>
#include <nlohmann/json.hpp>

#include "json_slips.hpp"
#include "murphy/base/json.hpp"
#include "murphy/base/limits.hpp"

namespace murphy {
namespace {

/// Lets the handler see how far the parser has read, which nlohmann's SAX interface does not say.
class WatchedIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  explicit WatchedIterator(const char** position) : position_(position) {}
  reference operator*() const { return **position_; }
  WatchedIterator& operator++() {
    ++*position_;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return *position_ == *other.position_; }

 private:
  const char** position_;
};

class TreeBuilder {
 public:
  /// Without `faults`, it does not look for duplicate keys.
  explicit TreeBuilder(std::string_view text, Faults* faults = nullptr)
      : text_(text), position_(text.data()), faults_(faults) {}

  Json build() {
    const char* end = text_.data() + text_.size();
    nlohmann::json::sax_parse(WatchedIterator(&position_), WatchedIterator(&end), this,
                              nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return std::move(values_.front());
  }

  bool null() { return add(Json::Kind::null); }
  bool boolean(bool flag) { return add(Json::Kind::flag, flag ? 1 : 0); }
  bool number_integer(std::int64_t number) { return add(Json::Kind::number, number); }
  bool number_unsigned(std::uint64_t number) {
    if (number > std::numeric_limits<std::int64_t>::max()) return number_float(0, std::to_string(number));
    return number_integer(static_cast<std::int64_t>(number));
  }
  bool number_float(double /*value*/, const std::string& written) { return add(Json::Kind::fraction, 0, written); }
  bool string(std::string& text) { return add(Json::Kind::text, 0, text); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::Kind::array); }
  bool end_array() { return close(); }
  bool end_object() {
    close();
    find_duplicate_keys(values_.back());
    return true;
  }
  bool key(std::string& name) {
    key_ = name;
    key_offset_ = take_token();
    expects_colon_ = true;
    return true;
  }

  bool parse_error(std::size_t read, const std::string& /*token*/, const nlohmann::json::exception& error) {
    // The parser counts the end of the text as one more character.
    ran_out = read > text_.size();
    const std::size_t at = std::min(next_token(), std::max<std::size_t>(read, 1) - 1);
    std::string_view why = error.what();
    const auto dash = why.find(" - ");
    why.remove_prefix(dash != std::string_view::npos ? dash + 3 : why.find("] ") + 2);
    why = why.substr(0, why.find("; last read"));
    const std::size_t token = next_token();
    const Fault fault = explain_slip(text_, std::min(token_end_, token), token, expects_colon_)
                            .value_or(Fault{at, shortened(why, 200)});
    throw UnplacedError("this is not valid JSON: " + fault.message, fault.offset);
  }

  bool ran_out = false;

 private:
  [[nodiscard]] std::size_t next_token() const {
    std::size_t at = token_end_;
    while (at < text_.size()) {
      if (is_space(text_[at]) || text_[at] == ',' || text_[at] == ':') {
        ++at;
        continue;
      }
      if (text_[at] != '/') break;
      const bool block = text_.substr(at).starts_with("/*");
      const std::size_t end = text_.find(block ? "*/" : "\n", at + 2);
      if (end == std::string_view::npos) break;
      at = end + (block ? 2 : 1);
    }
    return at;
  }

  /// The offset of the token that has just been read.
  std::size_t take_token() {
    expects_colon_ = false;
    const std::size_t start = next_token();
    token_end_ = static_cast<std::size_t>(position_ - text_.data());
    return start;
  }

  bool add(Json::Kind kind, std::int64_t number = 0, std::string_view text = {}) {
    Json& value = values_.emplace_back();
    value.kind = kind;
    value.offset = take_token();
    // The parser finds the end of a number by reading one character too many.
    if (kind == Json::Kind::number || kind == Json::Kind::fraction) --token_end_;
    value.number = number;
    if (!text.empty()) value.text = std::string(text);
    value.key.swap(key_);
    value.key_offset = key_offset_;
    return true;
  }

  bool open(Json::Kind kind) {
    add(kind);
    keep_within(limits::json_nesting, open_.size() + 1, values_.back().offset);
    open_.push_back(values_.size());
    return true;
  }

  bool close() {
    take_token();
    const auto first = values_.begin() + static_cast<std::ptrdiff_t>(open_.back());
    std::prev(first)->items.assign(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
    values_.erase(first, values_.end());
    open_.pop_back();
    return true;
  }

  void find_duplicate_keys(const Json& object) {
    if (faults_ == nullptr) return;
    members_.clear();
    for (const Json& member : object.items) members_.push_back(&member);
    // Most keys differ in length, which is the quickest thing to compare.
    std::ranges::sort(members_, {}, [](const Json* member) {
      return std::tuple(member->key.size(), std::string_view(member->key), member->key_offset);
    });
    for (std::size_t i = 1; i < members_.size(); ++i) {
      if (members_[i]->key != members_[i - 1]->key) continue;
      faults_->push_back({members_[i]->key_offset, phrase("duplicate key '{}'", shortened(members_[i]->key))});
    }
  }

  std::string_view text_;
  const char* position_;
  Faults* faults_;
  std::size_t token_end_ = 0;
  std::vector<Json> values_;       // each open container, followed by its items so far
  std::vector<std::size_t> open_;  // where the items of each open container start
  std::string key_;
  std::size_t key_offset_ = 0;
  bool expects_colon_ = false;
  std::vector<const Json*> members_;
};

}  // namespace

Json parse_json(std::string_view text, Faults& faults) {
  // The parser would take a zero byte for the end of the text.
  if (const auto zero = text.find('\0'); zero != std::string_view::npos) {
    throw UnplacedError("this is not valid JSON: it holds a zero byte", zero);
  }
  return TreeBuilder(text, &faults).build();
}

bool is_unfinished_json(std::string_view text) {
  TreeBuilder builder(text);
  try {
    builder.build();
  } catch (const UnplacedError&) {
    return builder.ran_out;
  }
  return false;
}

}  // namespace murphy
