#include "zip.hpp"

#include <minizip/unzip.h>

#include <array>

#include "murphy/base/error.hpp"

namespace murphy {
namespace {

constexpr std::string_view damaged =
    "this zip file is damaged or cut short. If it is a workbook or a Word file, save it again";

}  // namespace

/// minizip reads through functions like fread and fseek.
struct Zip::Cursor {
  std::string_view bytes;
  std::size_t at = 0;

  static Cursor& of(voidpf stream) { return *static_cast<Cursor*>(stream); }

  static uLong read(voidpf /*opaque*/, voidpf stream, void* buffer, uLong size) {
    const std::size_t count = of(stream).bytes.copy(static_cast<char*>(buffer), size, of(stream).at);
    of(stream).at += count;
    return static_cast<uLong>(count);
  }

  static long seek(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
    Cursor& self = of(stream);
    const std::size_t from =
        origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : (origin == ZLIB_FILEFUNC_SEEK_CUR ? self.at : self.bytes.size());
    if (offset > self.bytes.size() - from) return -1;
    self.at = from + static_cast<std::size_t>(offset);
    return 0;
  }
};

Zip::Zip(std::string_view bytes) : cursor_(std::make_unique<Cursor>(Cursor{bytes})) {
  zlib_filefunc64_def functions{};
  functions.opaque = cursor_.get();
  functions.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
  functions.zread_file = Cursor::read;
  functions.zseek64_file = Cursor::seek;
  functions.ztell64_file = [](voidpf, voidpf stream) { return static_cast<ZPOS64_T>(Cursor::of(stream).at); };
  functions.zclose_file = functions.zerror_file = [](voidpf, voidpf) { return 0; };
  file_ = unzOpen2_64("", &functions);
  if (file_ == nullptr) throw UnplacedError(std::string(damaged));
}

Zip::~Zip() {
  unzClose(file_);
}

std::vector<std::string> Zip::names() {
  std::vector<std::string> names;
  for (int found = unzGoToFirstFile(file_); found == UNZ_OK; found = unzGoToNextFile(file_)) {
    std::array<char, 256> name{};  // minizip finds no member by a longer one
    unzGetCurrentFileInfo64(file_, nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    names.emplace_back(name.data());
  }
  return names;
}

bool Zip::has(const std::string& name) {
  constexpr int in_any_case = 2;
  // Each search goes through all the members, which is work like any other.
  unz_global_info64 all{};
  unzGetGlobalInfo64(file_, &all);
  keep_within(limits::unpacked_bytes, unpacked_ += std::min<std::size_t>(all.number_entry, cursor_->bytes.size()));
  return unzLocateFile(file_, name.c_str(), in_any_case) == UNZ_OK;
}

std::string Zip::read(const std::string& name, const limits::Limit& limit) {
  std::string text;
  if (!has(name)) return text;
  int count = unzOpenCurrentFile(file_) == UNZ_OK ? 1 : -1;
  // The sizes that a zip file states may be false, so only what comes out is counted.
  for (std::array<char, 65'536> block{}; count > 0;) {
    count = unzReadCurrentFile(file_, block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(std::max(count, 0)));
    keep_within(limit, unpacked_ + text.size());
  }
  unpacked_ += text.size();
  if (count < 0 || unzCloseCurrentFile(file_) != UNZ_OK) throw UnplacedError(std::string(damaged));
  return text;
}

}  // namespace murphy
