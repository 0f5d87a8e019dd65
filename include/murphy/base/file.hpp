#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "murphy/base/path.hpp"

namespace murphy {

/// An open file. Every failure throws an Error that names it.
class File {
 public:
  enum class Access : std::uint8_t { read, write };

  /// The path "-" is standard input. A relative path starts from `folder`, if one is given.
  File(std::string path, Access access, const std::string& folder = "");
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  /// Opens a file and waits for its lock: shared to read, exclusive to write.
  struct Locked {};
  File(std::string path, Access access, Locked /*tag*/);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::size_t size() const;

  /// Appends what comes next, which may be little, to `out`. False at the end.
  bool read_more(std::string& out) const;
  [[nodiscard]] std::string read_at(std::size_t offset, std::size_t length) const;

  /// Makes `bytes` the end of the file from `offset` on, and waits for the disk. A failure puts the old bytes back.
  void replace_tail(std::size_t offset, std::string_view bytes) const;

 private:
  [[nodiscard]] std::intptr_t open(Access access, const std::string& folder = "") const;

  std::string path_;
  std::intptr_t handle_;
};

/// A whole file, or an Error if it is over the limit for a pack.
std::string read_file(const std::string& path, const std::string& folder = "");

/// Makes a file appear whole or not at all, where a symbolic link leads if the path is one. It is for its
/// owner alone, since a saved game holds secrets, unless it replaces a file and takes that one's mode. False if the
/// file exists and is not to be replaced.
bool create_file(const std::string& path, std::string_view bytes, bool replace);
/// Saves bytes that would otherwise be lost, in a new file. Gives its name, which has a number if that one is taken.
std::string keep_as(const std::string& wanted, std::string_view bytes);
/// Clears away what a `create_file` of this path left when it was killed. The caller holds the file's lock.
void remove_abandoned_draft(const std::string& path);

/// Enough about a file to tell that it has changed.
struct FileStamp {
  bool exists = false;
  std::uint64_t identity = 0;  ///< differs once another file has taken its name
  std::uint64_t size = 0;
  std::int64_t modified = 0;

  bool operator==(const FileStamp&) const = default;
};
FileStamp stamp_of(const std::string& path);

bool path_exists(const std::string& path);
bool is_regular_file(const std::string& path);
bool is_folder(const std::string& path);

}  // namespace murphy
