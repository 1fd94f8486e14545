#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

// What a parent and its worker say to each other:
//
//   Order -> Listing                                              to list a plugin's tests
//   Order -> Ready, (Slice -> Timing)..., Slice{0} -> Closing     to run one of them
//
// The worker may answer Ended in place of anything. `fields` lists what goes over the wire.
namespace bench {

using Duration = std::chrono::nanoseconds;

// What an untimed worker counts.
enum class Counting : std::uint8_t { nothing, allocations, hardware_events };

struct Order {
  std::string plugin;  // an absolute path
  std::vector<std::string> arguments;
  std::string test;  // empty to list them
  std::uint64_t seed = 0;
  std::uint64_t layout_seed = 0;
  std::uint64_t expected_iterations = 0;  // in all slices together; 0 if that is not known
  bool needs_cpu_time = false;            // even at the price of a system call in each pause
  Counting counting = Counting::nothing;

  auto fields() {
    return std::tie(plugin, arguments, test, seed, layout_seed, expected_iterations, needs_cpu_time,
                    counting);
  }
};

struct Listing {
  std::vector<std::string> names;
  std::uint64_t build = 0;  // changes when the plugin's file does, or one of its dependencies

  auto fields() { return std::tie(names, build); }
};

struct Ready {
  std::uint64_t build = 0;
  bool unoptimised = false;

  auto fields() { return std::tie(build, unoptimised); }
};

struct Slice {
  std::uint64_t iterations = 0;

  auto fields() { return std::tie(iterations); }
};

struct Timing {
  std::uint64_t iterations = 0;  // more than were asked for, if the test completed a batch
  Duration span{};               // from start to end, with pauses and any new entries
  Duration wall{};               // without pauses; or the test's manual time
  bool is_manual = false;
  std::optional<Duration> cpu;
  std::optional<std::uint64_t> waits;
  std::optional<std::uint64_t> page_faults;
  bool shared_work = false;              // see Usage
  std::map<std::string, double> counts;  // the meter's totals, by metric

  auto fields() {
    return std::tie(iterations, span, wall, is_manual, cpu, waits, page_faults, shared_work,
                    counts);
  }
};

struct Counter {
  double value = 0;  // already per iteration, where the flags call it a total
  std::uint32_t flags = 0;

  auto fields() { return std::tie(value, flags); }
};

struct Closing {
  std::map<std::string, Counter> counters;
  std::string label;
  std::optional<std::uint64_t> peak_memory_bytes;

  auto fields() { return std::tie(counters, label, peak_memory_bytes); }
};

struct Ended {
  bool skipped = false;  // or else it failed
  std::string message;
  std::string preload;   // a library that would have to be loaded first
  bool crashed = false;  // only the parent can tell

  auto fields() { return std::tie(skipped, message, preload); }
};

using Message = std::variant<Order, Listing, Ready, Slice, Timing, Closing, Ended>;

}  // namespace bench
