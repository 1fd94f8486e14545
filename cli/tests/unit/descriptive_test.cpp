#include "stats/descriptive.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace bench::stats {
namespace {

TEST(Descriptive, KnownMeanAndDeviation) {
  const std::vector<double> values{4, 4, 4, 4, 4, 4, 4, 3, 3, 3};
  EXPECT_EQ(mean(values), 3.7);
  EXPECT_DOUBLE_EQ(std::sqrt(variance(values)), 0.48304589153964794);
}

TEST(Descriptive, MedianOfOddAndEvenCounts) {
  EXPECT_EQ(median({9, 1, 5}), 5);
  EXPECT_EQ(median({9, 1, 5, 2}), 3.5);
}

}  // namespace
}  // namespace bench::stats
