// The lists of arguments that Google Benchmark's builders stand for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../detail/entry.hpp"

namespace benchmark {
namespace internal {

inline void refuse_range(std::int64_t low, std::int64_t high, const std::string& need) {
  benchplugin::refuse("the range from " + std::to_string(low) + " to " + std::to_string(high) +
                      " needs its low end first, and " + need);
}

}  // namespace internal

// Both ends and, between them, zero and the multiplier's powers of either sign.
inline std::vector<std::int64_t> CreateRange(std::int64_t low, std::int64_t high, int multiplier) {
  if (low > high || multiplier < 2) {
    internal::refuse_range(low, high, "a multiplier of 2 or more");
    return {low};
  }
  std::vector<std::int64_t> values{low, high};
  const auto offer = [&](std::int64_t value) {
    if (low < value && value < high) values.push_back(value);
  };
  offer(0);
  for (std::int64_t power = 1;; power *= multiplier) {
    offer(power);
    offer(-power);
    if (power > INT64_MAX / multiplier) break;
  }
  std::sort(values.begin(), values.end());
  if (low == high) values.pop_back();
  return values;
}

inline std::vector<std::int64_t> CreateDenseRange(std::int64_t low, std::int64_t high, int step) {
  if (low > high || step < 1) {
    internal::refuse_range(low, high, "a step of 1 or more");
    return {low};
  }
  std::vector<std::int64_t> values{low};
  while (high - values.back() >= step) values.push_back(values.back() + step);
  return values;
}

namespace internal {

using Arguments = std::vector<std::int64_t>;

// Every way to take one value from each list. The first varies fastest.
inline std::vector<Arguments> product(const std::vector<Arguments>& lists) {
  std::size_t count = 1;
  for (const Arguments& list : lists) count *= list.size();
  std::vector<Arguments> rows(count);
  for (std::size_t row = 0; row < count; ++row) {
    rows[row].reserve(lists.size());
    std::size_t digits = row;
    for (const Arguments& list : lists) {
      rows[row].push_back(list[digits % list.size()]);
      digits /= list.size();
    }
  }
  return rows;
}

}  // namespace internal
}  // namespace benchmark
