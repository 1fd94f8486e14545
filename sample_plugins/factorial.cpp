// 2048! worked out digit by digit, against returning a constant.
#include <bench/plugin.h>

#include <cstdint>
#include <vector>

namespace {

// In base 2^32, the lowest digit first.
std::vector<std::uint32_t> factorial(std::uint32_t n) {
  std::vector<std::uint32_t> digits{1};
  for (std::uint64_t factor = 2; factor <= n; ++factor) {
    std::uint64_t carry = 0;
    for (std::uint32_t& digit : digits) {
      carry += digit * factor;
      digit = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) digits.push_back(static_cast<std::uint32_t>(carry));
  }
  return digits;
}

}  // namespace

BENCH_EXPORT void bench_factorial(std::uint64_t iterations) {
  while (iterations-- != 0) {
    std::uint32_t n = 2048;
    BENCH_KEEP(n);  // or the compiler could work it out once
    auto digits = factorial(n);
    BENCH_KEEP(digits);
  }
}

BENCH_EXPORT void bench_constant(std::uint64_t iterations) {
  while (iterations-- != 0) {
    int constant = 1;
    BENCH_KEEP(constant);
  }
}
