#include "commands/revision/checkout_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <thread>
#include <vector>

#include "commands/tell_user.hpp"
#include "error.hpp"
#include "platform/interrupt.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr int slot_count = 8;

// The key is written last and removed first, so it vouches for the tree. Its time is the last use.
struct Slot {
  fs::path folder;

  fs::path tree() const { return folder / "tree"; }
  fs::path key_file() const { return folder / "key"; }
  fs::path lock_file() const { return fs::path(folder) += ".lock"; }

  bool holds(const std::string& key) const {
    std::ostringstream text;
    text << std::ifstream(key_file(), std::ios::binary).rdbuf();
    return text.str() == key && exists(tree());
  }

  fs::file_time_type last_use() const {
    return exists(key_file()) ? last_write_time(key_file()) : fs::file_time_type::min();
  }

  void clear() const {
    remove(key_file());
    remove_tree(tree());
    if (!create_directories(tree())) {
      throw Error("cannot clear the old checkout " + to_utf8(tree()) + "; remove it");
    }
  }
};

fs::path user_cache_folder() {
  if (const auto chosen = environment_variable("XDG_CACHE_HOME")) return to_path(*chosen);
  const auto home = environment_variable(on_windows ? "LOCALAPPDATA" : "HOME");
  if (!home) throw Error("--base has no place for its checkouts; set XDG_CACHE_HOME to a folder");
  return on_windows ? to_path(*home) : to_path(*home) / ".cache";
}

}  // namespace

CheckoutCache::CheckoutCache() : folder_(absolute(user_cache_folder()) / "bench") {
  try {
    create_directories(folder_);
    turn_ = std::make_unique<FileLock>(folder_ / "turn.lock");
    if (turn_->try_lock(FileLock::Kind::exclusive)) return;
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot keep checkouts in {}: {}; set XDG_CACHE_HOME to another folder",
                            to_utf8(folder_), error.code().message()));
  }
  tell_user("waiting for the build of another --base");
  while (!turn_->try_lock(FileLock::Kind::exclusive)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    throw_if_interrupted();
  }
}

CachedFolder CheckoutCache::get(const std::string& key,
                                const std::function<void(const fs::path&)>& fill) const {
  std::vector<Slot> slots;
  slots.reserve(slot_count);
  for (int i = 0; i < slot_count; ++i) slots.push_back({folder_ / std::to_string(i)});
  std::ranges::stable_sort(
      slots, {}, [&](const Slot& slot) { return std::pair(!slot.holds(key), slot.last_use()); });

  for (const Slot& slot : slots) {
    auto lock = std::make_unique<FileLock>(slot.lock_file());
    if (!slot.holds(key)) {
      if (!lock->try_lock(FileLock::Kind::exclusive)) continue;
      slot.clear();
      fill(slot.tree());
      std::ofstream(slot.key_file(), std::ios::binary) << key;
    }
    if (!lock->try_lock(FileLock::Kind::shared)) continue;
    last_write_time(slot.key_file(), fs::file_time_type::clock::now());
    return {slot.tree(), std::move(lock)};
  }
  throw Error(
      fmt::format("other runs are using all {} checkouts in {}; wait for one to end, or set "
                  "XDG_CACHE_HOME to another folder",
                  slot_count, to_utf8(folder_)));
}

}  // namespace bench
