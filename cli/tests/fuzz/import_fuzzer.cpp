#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "error.hpp"
#include "import/import.hpp"
#include "require.hpp"
#include "results/merge.hpp"

namespace {

// What the statistics and the writers rely on.
void require_sound(const bench::Report& report) {
  for (const bench::Result& result : report.results) {
    const auto is_time = [](double time) { return std::isfinite(time) && time >= 0; };
    require(std::ranges::all_of(result.samples_ns, is_time));
    require(std::ranges::all_of(result.other_clock_samples_ns, is_time));
    require(result.other_clock_samples_ns.empty() ||
            result.other_clock_samples_ns.size() == result.samples_ns.size());
  }
  for (const bench::Comparison& comparison : report.comparisons) {
    require(report.criteria && report.criteria->suite_size >= report.comparisons.size());
    require(std::max(comparison.baseline, comparison.subject) < report.results.size());
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const bench::Report report = bench::import_report(std::string(data, data + size), "input");
    require_sound(report);
    require_sound(bench::merge({report}));
    require_sound(bench::merge({report, report}));
  } catch (const bench::Error& error) {
    require(std::string_view(error.what()).find_first_of("\n\r\x1b") == std::string_view::npos);
  }
  return 0;
}
