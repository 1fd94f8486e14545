#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "platform/file_lock.hpp"

namespace bench {

// No other run changes or evicts the folder while this exists.
struct CachedFolder {
  std::filesystem::path path;
  std::unique_ptr<FileLock> in_use;
};

// A fixed number of folders in the user's cache, of which the least recently used makes room.
// Only one run at a time has the cache open; the others wait in the constructor.
class CheckoutCache {
 public:
  CheckoutCache();  // throws Error and Interrupted

  // The folder that was filled for `key`. If there is none, `fill` gets an empty one, which counts
  // only once `fill` has returned.
  CachedFolder get(const std::string& key,
                   const std::function<void(const std::filesystem::path&)>& fill) const;

 private:
  std::filesystem::path folder_;
  std::unique_ptr<FileLock> turn_;
};

}  // namespace bench
