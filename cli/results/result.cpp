#include "results/result.hpp"

#include <utility>

#include "results/names.hpp"

namespace bench {

void switch_clock(Result& result, Clock clock) {
  if (result.clock == clock || result.samples_ns.empty()) return;
  if (result.other_clock_samples_ns.empty()) {
    result.warnings.push_back(
        {"no_such_clock", "no " + std::string(name_of(clock)) + " time was recorded for it"});
    return;
  }
  std::swap(result.samples_ns, result.other_clock_samples_ns);
  result.clock = clock;
}

}  // namespace bench
