#pragma once

#include <array>
#include <string_view>

namespace bench {

// The keys of Result::counters that formats have a place of their own for.
inline constexpr std::array throughputs{"bytes_per_second", "items_per_second"};

// A key of Result::metrics.
struct Metric {
  enum class Unit { count, bytes };

  std::string_view name;
  std::string_view heading;
  Unit unit;
  bool per_iteration;
  // The smallest relative change that stands out from its noise; 0 where it has none.
  double noise;
};

// In the order in which reports show them.
inline constexpr std::array known_metrics{
    Metric{"allocations", "allocs", Metric::Unit::count, true, 0},
    Metric{"allocated_bytes", "allocated", Metric::Unit::bytes, true, 0},
    Metric{"instructions", "instructions", Metric::Unit::count, true, 0.02},
    Metric{"cycles", "cycles", Metric::Unit::count, true, 0.25},
    Metric{"branch_misses", "branch misses", Metric::Unit::count, true, 0.5},
    Metric{"cache_misses", "cache misses", Metric::Unit::count, true, 1},
    Metric{"peak_memory_bytes", "peak memory", Metric::Unit::bytes, false, 0.25},
    Metric{"page_faults", "page faults", Metric::Unit::count, true, 1},
    Metric{"context_switches", "switches", Metric::Unit::count, true, 1},
};

}  // namespace bench
