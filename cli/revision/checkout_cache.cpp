#include "revision/checkout_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

#include "error.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr int slot_count = 16;

// The key is written last and removed first, so it vouches for the tree. Its time is the last use.
struct Slot {
  fs::path folder;
  std::pair<bool, fs::file_time_type> rank;  // noted once, since other runs change it

  fs::path tree() const { return folder / "tree"; }
  fs::path key_file() const { return folder / "key"; }
  fs::path lock_file() const { return fs::path(folder) += ".lock"; }

  bool holds(const std::string& key) const {
    std::ostringstream text;
    text << std::ifstream(key_file(), std::ios::binary).rdbuf();
    return text.str() == key && exists(tree());
  }

  fs::file_time_type last_use() const {
    std::error_code never_used;  // gives the earliest time
    return last_write_time(key_file(), never_used);
  }

  void clear() const {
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

CachedFolder cached_folder(const std::string& key,
                           const std::function<void(const fs::path&, bool is_new)>& prepare) {
  const fs::path folder = absolute(user_cache_folder()) / "bench";
  if (std::error_code error; !create_directories(folder, error) && error) {
    throw Error(fmt::format("cannot keep checkouts in {}: {}; set XDG_CACHE_HOME to another folder",
                            to_utf8(folder), error.message()));
  }
  std::vector<Slot> slots;
  slots.reserve(slot_count);
  // Names of one length, since builds write their paths into the code.
  for (int i = 0; i < slot_count; ++i) slots.push_back({folder / fmt::format("{:x}", i)});
  for (Slot& slot : slots) slot.rank = {!slot.holds(key), slot.last_use()};
  std::ranges::stable_sort(slots, {}, &Slot::rank);

  for (const Slot& slot : slots) {
    auto lock = std::make_unique<FileLock>(slot.lock_file());
    if (!lock->try_lock()) continue;
    const bool is_new = !slot.holds(key);
    remove(slot.key_file());
    if (is_new) slot.clear();
    prepare(slot.tree(), is_new);
    std::ofstream(slot.key_file(), std::ios::binary) << key;
    return {slot.tree(), std::move(lock)};
  }
  throw Error(
      fmt::format("other runs are using all {} checkouts in {}; wait for one to end, or set "
                  "XDG_CACHE_HOME to another folder",
                  slot_count, to_utf8(folder)));
}

}  // namespace bench
