#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace bench {

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (handle_ < 0) {
    throw std::filesystem::filesystem_error("cannot open", file, {errno, std::generic_category()});
  }
}

FileLock::~FileLock() { close(static_cast<int>(handle_)); }

bool FileLock::try_lock() const {
  if (flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  throw std::filesystem::filesystem_error("cannot lock", {errno, std::generic_category()});
}

}  // namespace bench
