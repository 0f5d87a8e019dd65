#include <array>
#include <bit>
#include <climits>
#include <cstdlib>
#include <map>
#include <vector>

#include "murphy/base/error.hpp"
#include "murphy/base/system.hpp"
#include "windows.hpp"
// clang-format off
#include <bcrypt.h>
#include <iphlpapi.h>
#include <shellapi.h>
#include <winternl.h>
#include <ws2tcpip.h>
// clang-format on

/// The C runtime's own way to split the command line. CommandLineToArgvW would load the whole shell at every start.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands_wildcards, int* mode);

namespace murphy {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::in ? STD_INPUT_HANDLE
                                           : (stream == Stream::out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE));
}

/// A library that not every command needs is loaded when one asks.
template <class Function>
Function* system_function(const wchar_t* library, const char* name) {
  HMODULE module = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return module != nullptr ? std::bit_cast<Function*>(GetProcAddress(module, name)) : nullptr;
}

/// As bytes, a console's output would be in its code page.
int write_console(HANDLE console, std::string_view bytes) {
  const std::wstring wide = to_utf16(bytes);
  for (std::wstring_view rest = wide; !rest.empty();) {
    DWORD count = 0;
    if (!worked(WriteConsoleW(console, rest.data(), static_cast<DWORD>(rest.size()), &count, nullptr) != 0))
      return errno;
    rest.remove_prefix(count);
  }
  return 0;
}

}  // namespace

void prepare_process() {
  // A drive with no disk in it is an error like any other, and needs no dialogue box.
  SetErrorMode(SEM_FAILCRITICALERRORS);
}

Words command_line(int /*count*/, char** /*in_code_page*/) {
  int count = 0;
  int mode = 0;
  wchar_t** wide = nullptr;
  wchar_t** unused = nullptr;
  // A star is for multiplying.
  __wgetmainargs(&count, &wide, &unused, 0, &mode);
  Words words;
  for (int index = 1; index < count; ++index) words.push_back(from_utf16(wide[index]));
  return words;
}

std::uint64_t system_entropy() {
  auto* generate = system_function<decltype(BCryptGenRandom)>(L"bcrypt.dll", "BCryptGenRandom");
  std::array<UCHAR, sizeof(std::uint64_t)> bytes{};
  if (generate == nullptr || generate(nullptr, bytes.data(), bytes.size(), BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0)
    fail(Blame::file, "the system gave no seed");
  return std::bit_cast<std::uint64_t>(bytes);
}

Words addresses_on_local_networks() {
  auto* list_adapters = system_function<decltype(GetAdaptersAddresses)>(L"iphlpapi.dll", "GetAdaptersAddresses");
  std::vector<IP_ADAPTER_ADDRESSES> room(1'000);
  auto size = static_cast<ULONG>(room.size() * sizeof room.front());
  if (list_adapters == nullptr ||
      list_adapters(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, room.data(), &size) != NO_ERROR)
    return {};
  std::multimap<ULONG, std::string> by_metric;
  for (const IP_ADAPTER_ADDRESSES* each = room.data(); each != nullptr; each = each->Next) {
    const bool is_live = each->OperStatus == IfOperStatusUp && each->FirstUnicastAddress != nullptr &&
                         (each->IfType == IF_TYPE_ETHERNET_CSMACD || each->IfType == IF_TYPE_IEEE80211);
    if (!is_live) continue;
    const std::string text =
        inet_ntoa(std::bit_cast<const sockaddr_in*>(each->FirstUnicastAddress->Address.lpSockaddr)->sin_addr);
    // An adapter with no gateway, such as a virtual machine's, has no default route.
    by_metric.emplace(each->FirstGatewayAddress != nullptr ? each->Ipv4Metric : ULONG_MAX, text);
  }
  Words addresses;
  for (const auto& each : by_metric) addresses.push_back(each.second);
  return addresses;
}

bool open_in_browser(const std::string& address) {
  constexpr std::intptr_t highest_failure = 32;
  auto* execute = system_function<decltype(ShellExecuteW)>(L"shell32.dll", "ShellExecuteW");
  return execute != nullptr && std::bit_cast<std::intptr_t>(execute(nullptr, L"open", to_utf16(address).c_str(),
                                                                    nullptr, nullptr, SW_SHOWNORMAL)) > highest_failure;
}

std::string environment(const char* name) {
  const wchar_t* value = _wgetenv(to_utf16(name).c_str());
  return value == nullptr ? "" : from_utf16(value);
}

std::string folder_for_users_data() {
  return environment("APPDATA");
}

bool is_terminal(Stream stream) {
  return is_console(handle_of(stream));
}

bool takes_escapes(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool is_closed(Stream stream) {
  // To write nothing would find it out too, but a reader may take that for the end.
  constexpr ULONG closing_state = 4;
  static auto* const query = system_function<decltype(NtQueryInformationFile)>(L"ntdll.dll", "NtQueryInformationFile");
  IO_STATUS_BLOCK status{};
  FILE_PIPE_LOCAL_INFORMATION pipe{};
  return GetFileType(handle_of(stream)) == FILE_TYPE_PIPE && query != nullptr &&
         query(handle_of(stream), &status, &pipe, sizeof pipe, FilePipeLocalInformation) == 0 &&
         pipe.NamedPipeState == closing_state;
}

std::optional<std::size_t> terminal_width(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) return std::nullopt;
  // The old console moves to a new line as soon as its last column is filled.
  return screen.srWindow.Right - screen.srWindow.Left;
}

int write_stream(Stream stream, std::string_view bytes) {
  HANDLE handle = handle_of(stream);
  if (is_console(handle)) return write_console(handle, bytes);
  while (!bytes.empty()) {
    DWORD count = 0;
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 30U));
    if (!worked(WriteFile(handle, bytes.data(), size, &count, nullptr) != 0)) return errno;
    bytes.remove_prefix(count);
  }
  return 0;
}

}  // namespace murphy
