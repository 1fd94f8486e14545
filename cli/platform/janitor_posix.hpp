#pragma once

#include <sys/types.h>

#include <filesystem>
#include <mutex>

namespace bench {

// A process that sleeps until this one ends, even by SIGKILL. It then kills the process groups that
// are left, and removes the temporary folder.
class Janitor {
 public:
  static Janitor& instance();
  ~Janitor();
  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;

  void watch(pid_t group);
  void forget(pid_t group);
  std::filesystem::path folder();

 private:
  Janitor();
  [[noreturn]] void wait_and_clean(int lifeline) const;

  struct Ledger;
  Ledger* ledger_;  // in shared memory, so that an entry does not wake the janitor
  std::mutex mutex_;
  int lifeline_;
  pid_t process_;
};

}  // namespace bench
