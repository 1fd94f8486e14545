#include "platform/temporary.hpp"

#include <atomic>
#include <string>
#include <system_error>

#include "platform/janitor_posix.hpp"

namespace bench {

TemporaryFolder::TemporaryFolder() {
  static std::atomic<int> folders_made = 0;
  path_ = Janitor::instance().folder() / std::to_string(++folders_made);
  std::filesystem::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() { remove_tree(path_); }

void remove_tree(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (is_directory(symlink_status(path, ignored))) {
    permissions(path, fs::perms::owner_all, fs::perm_options::add, ignored);
    for (const auto& entry : fs::directory_iterator(path, ignored)) remove_tree(entry);
  }
  remove(path, ignored);
}

}  // namespace bench
