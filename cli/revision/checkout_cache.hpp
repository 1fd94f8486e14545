#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "platform/file_lock.hpp"

namespace bench {

// No other run uses or evicts the folder while this exists.
struct CachedFolder {
  std::filesystem::path path;
  std::unique_ptr<FileLock> in_use;
};

// One of a fixed number of folders in the user's cache: that which was last prepared for `key`, or
// else an empty one, for which the least recently used makes room. It is kept for the key only if
// `prepare` returns. Throws Error.
CachedFolder cached_folder(
    const std::string& key,
    const std::function<void(const std::filesystem::path&, bool is_new)>& prepare);

}  // namespace bench
