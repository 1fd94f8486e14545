#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "protocol/messages.hpp"

namespace bench {

// What a test says about itself, from any of its threads and over all its entries.
class Findings {
 public:
  void set_counter(std::uint32_t thread, const char* name, double value, std::uint32_t flags);
  void set_label(const char* text);
  void end(bool skipped, const char* message);  // the first stands
  void end_by_meter(const char* message);

  bool ended() const { return ended_; }

  // After each entry, with the iterations that it made.
  void close_entry(std::uint64_t iterations);

  // Closing or Ended.
  Message message() const;

 private:
  std::mutex mutex_;
  std::map<std::string, std::map<std::uint32_t, Counter>> entry_counters_;  // by name and thread
  Closing closing_;
  double iterations_ = 0;
  Ended ending_;
  std::atomic<bool> ended_ = false;
};

}  // namespace bench
