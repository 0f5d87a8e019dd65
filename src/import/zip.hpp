#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "murphy/base/limits.hpp"

namespace murphy {

/// A zip file in memory. Whatever is wrong with it throws an UnplacedError.
class Zip {
 public:
  /// The bytes must outlive it.
  explicit Zip(std::string_view bytes);
  Zip(const Zip&) = delete;
  Zip& operator=(const Zip&) = delete;
  ~Zip();

  std::vector<std::string> names();
  bool has(const std::string& name);
  /// Empty if there is no such member. All that is unpacked counts toward the limit for one file.
  std::string read(const std::string& name, const limits::Limit& limit = limits::unpacked_bytes);

 private:
  struct Cursor;

  std::unique_ptr<Cursor> cursor_;
  void* file_ = nullptr;
  std::size_t unpacked_ = 0;
};

}  // namespace murphy
