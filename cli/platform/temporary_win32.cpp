#include "platform/temporary.hpp"

#include <fmt/format.h>

#include <array>
#include <random>
#include <system_error>

#include "error.hpp"
#include "platform/api_win32.hpp"
#include "platform/system.hpp"

namespace bench {

// MinGW's remove_all stops at a read-only file, and follows a junction out of the folder.
void remove_tree(const std::filesystem::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) {
    SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
  }
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) return void(DeleteFileW(path.c_str()));
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(path, ignored); entry != end(entry);
         entry.increment(ignored)) {
      remove_tree(*entry);
    }
  }
  RemoveDirectoryW(path.c_str());
}

TemporaryFolder::TemporaryFolder() {
  std::array<wchar_t, MAX_PATH + 1> parent{};
  GetTempPathW(static_cast<DWORD>(parent.size()), parent.data());
  path_ = std::filesystem::path(parent.data()) / fmt::format("bench-{:x}", std::random_device{}());
  if (!CreateDirectoryW(path_.c_str(), nullptr)) {
    const std::string cause = error_text();
    throw Error(fmt::format(
        "cannot make a temporary folder in {}: {}; set TMP to a folder that you can write to",
        to_utf8(path_.parent_path()), cause));
  }
}

TemporaryFolder::~TemporaryFolder() { remove_tree(path_); }

}  // namespace bench
