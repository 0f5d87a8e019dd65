#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <tuple>

#include "os_file.hpp"
#include "posix.hpp"

namespace murphy::os {
namespace {

int descriptor(Handle file) {
  return static_cast<int>(file);
}

template <class Result>
std::optional<Result> unless_failed(std::int64_t result) {
  return result >= 0 ? std::optional(static_cast<Result>(result)) : std::nullopt;
}

Facts facts_in(const struct stat& status) {
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
#else
  const timespec modified = status.st_mtim;
#endif
  using enum Facts::Kind;
  return {S_ISREG(status.st_mode) ? file : (S_ISDIR(status.st_mode) ? folder : other), status.st_ino,
          static_cast<std::uint64_t>(status.st_size), (modified.tv_sec % INT32_MAX * 1'000'000'000) + modified.tv_nsec};
}

int flags_for(Opening how) {
  switch (how) {
    case Opening::read: return O_RDONLY;
    case Opening::write: return O_RDWR;
    case Opening::write_no_link: return O_RDWR | O_NOFOLLOW;
    case Opening::create: break;
  }
  return O_RDWR | O_CREAT | O_EXCL;
}

}  // namespace

std::optional<Handle> open(const std::string& path, Opening how) {
  return unless_failed<Handle>(
      despite_signals([&] { return ::open(path.c_str(), flags_for(how) | O_CLOEXEC, S_IRUSR | S_IWUSR); }));
}

std::optional<Handle> open_standard_input() {
  return unless_failed<Handle>(dup(STDIN_FILENO));
}

void close(Handle file) {
  ::close(descriptor(file));
}

std::optional<Facts> facts_of(Handle file) {
  struct stat status{};
  return fstat(descriptor(file), &status) == 0 ? std::optional(facts_in(status)) : std::nullopt;
}

std::optional<Facts> facts_of(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(facts_in(status)) : std::nullopt;
}

std::optional<std::size_t> read_next(Handle file, std::span<char> room) {
  return unless_failed<std::size_t>(
      when_ready(descriptor(file), POLLIN, [&] { return read(descriptor(file), room.data(), room.size()); }));
}

std::optional<std::size_t> read_at(Handle file, std::size_t offset, std::span<char> room) {
  return unless_failed<std::size_t>(
      despite_signals([&] { return pread(descriptor(file), room.data(), room.size(), static_cast<off_t>(offset)); }));
}

std::optional<std::size_t> write_at(Handle file, std::size_t offset, std::string_view bytes) {
  return unless_failed<std::size_t>(despite_signals(
      [&] { return pwrite(descriptor(file), bytes.data(), bytes.size(), static_cast<off_t>(offset)); }));
}

bool set_size(Handle file, std::size_t size) {
  return despite_signals([&] { return ftruncate(descriptor(file), static_cast<off_t>(size)); }) == 0;
}

bool flush_to_disk(Handle file) {
#ifdef __APPLE__
  // There fsync goes no further than the drive's cache. A network's file system may offer nothing better.
  if (fcntl(descriptor(file), F_FULLFSYNC) == 0) return true;
#endif
  return despite_signals([&] { return fsync(descriptor(file)); }) == 0;
}

void flush_folder_of(const std::string& path) {
  // Some file systems cannot do this, and need not.
  const auto folder = open(std::filesystem::absolute(path).parent_path(), Opening::read);
  if (!folder) return;
  flush_to_disk(*folder);
  close(*folder);
}

bool lock(Handle file, Lock how) {
  const int flags = how == Lock::shared ? LOCK_SH : (how == Lock::exclusive ? LOCK_EX : LOCK_EX | LOCK_NB);
  return despite_signals([&] { return flock(descriptor(file), flags); }) == 0;
}

bool replace(Handle file, const std::string& from, const std::string& to) {
  if (struct stat old{}; stat(to.c_str(), &old) == 0) {
    // Only root can give a file away, and some file systems have no modes: neither is a reason to fail.
    std::ignore = fchown(descriptor(file), old.st_uid, old.st_gid);
    fchmod(descriptor(file), old.st_mode & ~static_cast<mode_t>(S_IFMT));
  }
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool take_free_name(const std::string& from, const std::string& to) {
  if (link(from.c_str(), to.c_str()) == 0) return true;
  // A memory stick's FAT has no links, and nor have the files that Emscripten keeps in memory.
  if (errno != EPERM && errno != ENOTSUP && errno != EMLINK) return false;
  if (!facts_of(to)) return std::rename(from.c_str(), to.c_str()) == 0;
  errno = EEXIST;
  return false;
}

bool remove(const std::string& path) {
  return unlink(path.c_str()) == 0;
}

}  // namespace murphy::os
