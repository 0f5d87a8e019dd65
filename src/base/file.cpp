#include "murphy/base/file.hpp"

#include <cerrno>
#include <cstring>
#include <utility>

#include "murphy/base/error.hpp"
#include "murphy/base/folders.hpp"
#include "murphy/base/limits.hpp"
#include "os_file.hpp"

namespace murphy {
namespace {

[[noreturn]] void fail_on(std::string_view verb, const std::string& path, int cause = errno) {
  fail_openly(Blame::file, "cannot {} {}: {}", verb, shortened(path, 200), std::strerror(cause));
}

bool write_all(os::Handle file, std::size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = os::write_at(file, offset, bytes);
    if (!written) return false;
    bytes.remove_prefix(*written);
    offset += *written;
  }
  return true;
}

/// False if the name has gone, or has been given to another file since this one was opened.
bool still_names(const std::string& path, os::Handle file) {
  const auto held = os::facts_of(file);
  const auto named = os::facts_of(path);
  return held && named && held->identity == named->identity;
}

/// Where a symbolic link leads, whether or not there is a file there yet.
std::string link_target(const std::string& link) {
  std::filesystem::path path = as_path(link);
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    std::error_code not_a_link;
    const auto target = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path.string();
}

/// A new file is written under this name first. It is always the same name, so that one left by a crash is found again.
std::string draft_name(std::string_view path) {
  return phrase("{}.{}.draft", folder_of(path), file_name(path));
}

/// Whoever is writing a draft holds its lock, so one whose lock can be had was abandoned. False if it is still there.
bool remove_draft(const std::string& draft, os::Lock how) {
  const auto file = os::open(draft, os::Opening::write_no_link);
  if (!file) return errno == ENOENT;
  const bool gone = os::lock(*file, how) && (!still_names(draft, *file) || os::remove(draft));
  os::close(*file);
  return gone;
}

/// A new, locked draft.
std::optional<os::Handle> open_draft(const std::string& draft) {
  for (;;) {
    const auto file = os::open(draft, os::Opening::create);
    if (!file && (errno != EEXIST || !remove_draft(draft, os::Lock::exclusive))) return std::nullopt;
    if (!file) continue;
    if (!os::lock(*file, os::Lock::exclusive) || still_names(draft, *file)) return file;
    os::close(*file);
  }
}

bool is_of_kind(const std::string& path, os::Facts::Kind kind) {
  const auto facts = os::facts_of(path);
  return facts && facts->kind == kind;
}

}  // namespace

File::File(std::string path, Access access, const std::string& folder)
    : path_(std::move(path)), handle_(open(access, folder)) {}

File::File(std::string path, Access access, Locked /*tag*/) : File(std::move(path), access) {
  for (;;) {
    if (!os::lock(handle_, access == Access::write ? os::Lock::exclusive : os::Lock::shared)) fail_on("lock", path_);
    if (still_names(path_, handle_)) return;
    os::close(std::exchange(handle_, open(access)));
  }
}

File::~File() {
  os::close(handle_);
}

std::intptr_t File::open(Access access, const std::string& folder) const {
  const auto how = access == Access::write ? os::Opening::write : os::Opening::read;
  const auto file = path_ == "-" ? os::open_standard_input() : os::open(path_from(folder, path_), how);
  if (!file) fail_on("open", path_);
  return *file;
}

std::size_t File::size() const {
  const auto facts = os::facts_of(handle_);
  if (!facts) fail_on("read", path_);
  return facts->size;
}

bool File::read_more(std::string& out) const {
  constexpr std::size_t chunk = 65'536;
  const std::size_t had = out.size();
  out.resize(had + chunk);
  const auto got = os::read_next(handle_, std::span(out).subspan(had));
  if (!got) fail_on("read", path_);
  out.resize(had + *got);
  return *got > 0;
}

std::string File::read_at(std::size_t offset, std::size_t length) const {
  std::string bytes(std::min(length, std::max(size(), offset) - offset), '\0');
  std::size_t have = 0;
  while (have < bytes.size()) {
    const auto got = os::read_at(handle_, offset + have, std::span(bytes).subspan(have));
    if (!got) fail_on("read", path_);
    if (*got == 0) break;
    have += *got;
  }
  bytes.resize(have);
  return bytes;
}

void File::replace_tail(std::size_t offset, std::string_view bytes) const {
  const std::string old = read_at(offset, size() - offset);
  const auto set_tail = [&](std::string_view tail) {
    return write_all(handle_, offset, tail) && os::set_size(handle_, offset + tail.size()) &&
           os::flush_to_disk(handle_);
  };
  if (set_tail(bytes)) return;
  const int cause = errno;
  set_tail(old);
  fail_on("write", path_, cause);
}

std::string read_file(const std::string& path, const std::string& folder) {
  const File file(path, File::Access::read, folder);
  std::string bytes;
  bool too_large = path != "-" && limits::file_bytes.exceeded_by(file.size());
  while (!too_large && file.read_more(bytes)) too_large = limits::file_bytes.exceeded_by(bytes.size());
  if (too_large) fail_openly(Blame::file, "{} is too large: {}", path, describe(limits::file_bytes));
  return bytes;
}

bool create_file(const std::string& path, std::string_view bytes, bool replace) {
  const std::string target = link_target(path);
  const std::string draft = draft_name(target);
  const auto file = open_draft(draft);
  if (!file) fail_on("create", path);
  const bool placed = write_all(*file, 0, bytes) && os::flush_to_disk(*file) &&
                      (replace ? os::replace(*file, draft, target) : os::take_free_name(draft, target));
  const int cause = errno;
  if (still_names(draft, *file)) os::remove(draft);
  os::close(*file);
  if (!placed && cause != EEXIST) fail_on("write", path, cause);
  os::flush_folder_of(target);
  return placed;
}

void remove_abandoned_draft(const std::string& path) {
  const std::string draft = draft_name(link_target(path));
  const auto left = os::facts_of(draft);
  if (!left) return;
  // A crash just after the draft was linked into place leaves it as a second name for the file, whose lock we hold.
  if (left->identity == stamp_of(path).identity) os::remove(draft);
  remove_draft(draft, os::Lock::exclusive_if_free);
}

std::string keep_as(const std::string& wanted, std::string_view bytes) {
  std::string path = wanted;
  for (int copy = 2; path_exists(path) || !create_file(path, bytes, false); ++copy)
    path = phrase("{}-{}", wanted, copy);
  return path;
}

FileStamp stamp_of(const std::string& path) {
  const auto facts = os::facts_of(path);
  return facts ? FileStamp{true, facts->identity, facts->size, facts->modified} : FileStamp();
}

bool path_exists(const std::string& path) {
  return os::facts_of(path).has_value();
}

bool is_regular_file(const std::string& path) {
  return is_of_kind(path, os::Facts::Kind::file);
}

bool is_folder(const std::string& path) {
  return is_of_kind(path, os::Facts::Kind::folder);
}

}  // namespace murphy
