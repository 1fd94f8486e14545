#pragma once

#include <cstdint>
#include <filesystem>

namespace bench {

// A lock between programs, which is released when this object goes or the program dies.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);  // makes the file, but does not lock it
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  // False if another program is in the way.
  bool try_lock() const;

 private:
  std::intptr_t handle_;
};

}  // namespace bench
