#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

// What a parent and its worker say to each other:
//
//   Order -> Listing                                              to list a plugin's tests
//   Order -> Ready, (Slice -> Timing)..., Slice{0} -> Closing     to run one of them
//
// The worker may answer Ended in place of anything. A host runs one worker after another, each a
// copy of itself, and sends Exited after each.
//
// `fields` lists what goes over the wire.
namespace bench {

using Duration = std::chrono::nanoseconds;

// With the first as its only argument, the program is a worker. If the second follows, it is a
// host, and any more arguments are libraries to load once for all.
inline constexpr std::string_view worker_argument = "--be-a-worker";
inline constexpr std::string_view host_argument = "--host";

// A worker's exit code when its channel is gone.
inline constexpr int lost_parent_code = 109;

// What an untimed worker counts.
enum class Counting : std::uint8_t {
  nothing,
  allocations,
  hardware_events,
  instructions,   // under Callgrind
  frequent_hits,  // from a timer on the wall clock, which would wake a test that sleeps
  rare_hits,      // from one on the CPU clock, which fires only on the system's ticks
};

struct Exited {
  int code = 0;
  std::string crash;

  auto fields() { return std::tie(code, crash); }
};

struct Order {
  std::string plugin;  // an absolute path
  std::string folder;  // to work in; empty for the parent's
  std::vector<std::string> arguments;
  bool hides_c_library = false;  // see Library
  std::string test;              // empty to list them
  std::uint64_t seed = 0;
  std::uint64_t layout_seed = 0;
  std::uint64_t sample_number = 0;
  std::uint64_t expected_iterations = 0;  // in all slices together; 0 if that is not known
  std::uint64_t portion = 0;              // if not 0, a slice is made of calls with this count
  bool needs_cpu_time = false;            // even at the price of a system call in each pause
  Duration cpu_step{};
  Counting counting = Counting::nothing;
  std::string dump_folder;  // where Callgrind was told to write

  auto fields() {
    return std::tie(plugin, folder, arguments, hides_c_library, test, seed, layout_seed,
                    sample_number, expected_iterations, portion, needs_cpu_time, cpu_step, counting,
                    dump_folder);
  }
};

struct Listing {
  std::vector<std::string> names;
  std::uint64_t build = 0;  // changes when the plugin's file does, or one of its dependencies
  std::vector<std::string> runtime;  // the libraries that a host may load
  std::vector<std::string> libraries;
  std::vector<std::string> search_folders;
  bool hides_c_library = false;

  auto fields() {
    return std::tie(names, build, runtime, libraries, search_folders, hides_c_library);
  }
};

struct Ready {
  std::uint64_t build = 0;
  bool unoptimised = false;
  bool is_plain = false;  // a function whose whole call is timed, setup included

  auto fields() { return std::tie(build, unoptimised, is_plain); }
};

struct Slice {
  std::uint64_t iterations = 0;

  auto fields() { return std::tie(iterations); }
};

// An instruction, by the address that its file's symbols give it.
struct Frame {
  std::string file;  // empty for code in no file
  std::uint64_t address = 0;

  auto operator<=>(const Frame&) const = default;
  auto fields() { return std::tie(file, address); }
};

// A place where a test was found at work, and how much of its work that stands for.
struct Hit {
  std::vector<Frame> stack;  // innermost first
  bool is_in_kernel = false;
  double weight = 1;

  auto fields() { return std::tie(stack, is_in_kernel, weight); }
};

struct Timing {
  std::uint64_t iterations = 0;  // more than were asked for, if the test completed a batch
  Duration span{};               // from start to end, with pauses and any new entries
  Duration wall{};               // without pauses; or the test's manual time
  bool is_manual = false;
  std::optional<Duration> cpu;
  Duration displaced{};  // the part of both in which another program is known to have had the core
  std::optional<std::uint64_t> waits;
  std::optional<std::uint64_t> page_faults;
  bool only_computed = true;             // on one thread, with no helper, sleep or yield
  std::map<std::string, double> counts;  // the meter's totals, by metric
  std::vector<Hit> hits;

  auto fields() {
    return std::tie(iterations, span, wall, is_manual, cpu, displaced, waits, page_faults,
                    only_computed, counts, hits);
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
  std::vector<std::string> libraries;  // also those that the test loaded itself

  auto fields() { return std::tie(counters, label, peak_memory_bytes, libraries); }
};

struct Ended {
  bool skipped = false;  // or else it failed
  std::string message;
  std::string preload;     // a library that would have to be loaded first
  bool is_meters = false;  // the test is sound, but cannot be counted
  bool crashed = false;    // only the parent can tell

  auto fields() { return std::tie(skipped, message, preload, is_meters); }
};

using Message = std::variant<Order, Listing, Ready, Slice, Timing, Closing, Ended, Exited>;

}  // namespace bench
