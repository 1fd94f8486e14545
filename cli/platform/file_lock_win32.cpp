#include "platform/file_lock.hpp"

#include <system_error>

#include "platform/api_win32.hpp"

namespace bench {

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(reinterpret_cast<std::intptr_t>(
          CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE,
                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                      FILE_ATTRIBUTE_NORMAL, nullptr))) {
  if (reinterpret_cast<HANDLE>(handle_) == INVALID_HANDLE_VALUE) {
    throw std::filesystem::filesystem_error(
        "cannot open", file, {static_cast<int>(GetLastError()), std::system_category()});
  }
}

FileLock::~FileLock() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

bool FileLock::try_lock() const {
  OVERLAPPED from_start{};
  return LockFileEx(reinterpret_cast<HANDLE>(handle_),
                    LOCKFILE_FAIL_IMMEDIATELY | LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &from_start) != 0;
}

}  // namespace bench
