#include "results/limits.hpp"

#include <string>

#include "error.hpp"

namespace bench {

void check_test_count(std::size_t count) {
  if (count <= max_tests) return;
  throw Error("more than the limit of " + std::to_string(max_tests) + " tests; split the suite");
}

void check_sample_count(std::size_t count) {
  if (count <= max_samples) return;
  throw Error("more than the limit of " + std::to_string(max_samples) + " samples; keep fewer");
}

}  // namespace bench
