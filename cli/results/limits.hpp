#pragma once

#include <cstddef>

namespace bench {

// The most that one report holds, whether it is measured, read or merged.
inline constexpr std::size_t max_tests = 500'000;       // results, comparisons and so on, each
inline constexpr std::size_t max_samples = 20'000'000;  // of all results together

// Each throws Error past its limit.
void check_test_count(std::size_t count);
void check_sample_count(std::size_t count);

}  // namespace bench
