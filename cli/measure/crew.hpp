#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "measure/launcher.hpp"

namespace bench {

using Random = std::mt19937_64;

// Thrown when a test of a crew fails or skips.
struct TestEnded {
  const Test* test;
  Ended how;
};

// One fresh worker for each side of a comparison.
class Crew {
 public:
  struct Member {
    const Test* test;
    std::uint64_t expected_iterations = 0;
  };

  // The workers start at the same time. `order` holds what they have in common.
  Crew(Launcher& launcher, std::span<const Member> members, const Order& order, Random& random);

  std::size_t size() const { return sides_.size(); }

  // The sides, in a random order that stays.
  const std::vector<std::size_t>& turns() const { return turns_; }

  bool unoptimised(std::size_t side) const { return sides_[side].unoptimised; }

  // Whether any has used threads or processes so far.
  bool shares_work() const { return shares_work_; }

  void share_core();

  Timing call(std::size_t side, std::uint64_t iterations);

  // On all sides at the same time, and so not for timing.
  void call_all(std::uint64_t iterations);

  // Lets the tests tear down, and the workers exit.
  std::vector<Closing> finish();

 private:
  struct Side {
    const Test* test;
    std::unique_ptr<Worker> worker;
    bool unoptimised = false;
  };

  template <class Expected>
  Expected receive(std::size_t side, std::string_view when = "");

  std::vector<Side> sides_;
  std::vector<std::size_t> turns_;
  bool shares_work_ = false;
};

// The names of a plugin's tests. Fills in what else is learnt by loading it. Throws Error.
std::vector<std::string> list_tests(Launcher& launcher, PluginFile& plugin);

}  // namespace bench
