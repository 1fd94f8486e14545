#pragma once

#include <filesystem>

namespace bench {

// A new, private folder. It goes with its contents when this object does; on Linux, also when the
// program is killed.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Removes what it can, read-only entries too, and follows no link.
void remove_tree(const std::filesystem::path& path);

}  // namespace bench
