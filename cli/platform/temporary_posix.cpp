#include "platform/temporary.hpp"

#include <string>
#include <system_error>

#include "platform/janitor_posix.hpp"

namespace bench {

TemporaryFolder::TemporaryFolder() {
  static int folders_made = 0;
  path_ = Janitor::instance().folder() / std::to_string(++folders_made);
  std::filesystem::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace bench
