#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "protocol/messages.hpp"
#include "results/comparison.hpp"

namespace bench {

// How the user wants tests measured.
struct Settings {
  Method method = Method::adaptive;
  Clock clock = Clock::wall;
  std::optional<std::uint64_t> iterations;
  std::size_t samples = 1;  // where the method fixes their number
  bool warmup = false;      // before a single call
  Duration min_time{};
  std::optional<Duration> max_time;
  std::optional<Duration> total_time;
  std::size_t jobs = 1;  // cores to measure on
  bool details = false;
  bool explains = false;  // a change needs its size more exactly, and instructions their places
  Criteria criteria;
  std::vector<Counting> uncountable;  // on this machine
};

}  // namespace bench
