#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "results/metrics.hpp"
#include "stats/interval.hpp"

// Numbers for people: three significant digits, in a unit that suits them.
namespace bench {

struct Unit {
  std::string_view symbol;
  double size = 1;
};

Unit time_unit_for(double nanoseconds);

std::string duration_text(double nanoseconds);                    // 3.90 ms
std::string duration_text(double nanoseconds, const Unit& unit);  // 0.1 ms: no trailing zeros
std::string rate_text(double value);                              // 5.20M
std::string amount_text(double value);                            // 3, 0.25, 1,024, 5.20M
std::string count_text(std::uint64_t count);                      // 100,000
std::string bytes_text(double bytes);                             // 24 B, 1.50 kB
std::string percent_text(double share);                           // 0.42%
std::string ratio_text(double ratio);                             // 1.021, 39.0, inf
std::string ratio_interval_text(const stats::Interval& interval);
std::string change_text(double ratio);  // +2.1%, -0.04%, 39.0x
std::string change_interval_text(const stats::Interval& interval);
std::string margin_text(double margin);       // 2.5%
std::string plain_number_text(double value);  // six digits or more, and no exponent
std::string short_hash(std::string_view hash);

// An absent value is "unknown".
std::string metric_text(const Metric& metric, std::optional<double> value);

// In that metric or, without one, as a time. A change has its sign.
std::string cost_text(const Metric* metric, double cost);
std::string cost_change_text(const Metric* metric, double change);

}  // namespace bench
