#include "report/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "text/time_units.hpp"

namespace bench {
namespace {

constexpr auto units_up_to_seconds = [] {
  std::array<Unit, 4> units;
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = {time_units[i].names[0], time_units[i].nanoseconds};
  return units;
}();
constexpr std::array prefixes{Unit{"", 1}, Unit{"k", 1e3}, Unit{"M", 1e6}, Unit{"G", 1e9},
                              Unit{"T", 1e12}};

// A value that would round to 1000 moves on to the next unit.
Unit unit_for(double value, std::span<const Unit> units) {
  for (const Unit& unit : units) {
    if (std::abs(value) < 999.5 * unit.size) return unit;
  }
  return units.back();
}

std::string significant(double value, int digits = 3) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (!(size >= 1e-6 && size < 1e9)) return fmt::format("{:.{}g}", value, digits);
  const double rounded_up = size / (1 - 0.5 * std::pow(10, -digits));  // 9.996 is 10.0, not 10.00
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(rounded_up)));
  return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string without_trailing_zeros(std::string number) {
  if (number.find('.') == std::string::npos || number.find('e') != std::string::npos) return number;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.pop_back();
  return number;
}

}  // namespace

Unit time_unit_for(double nanoseconds) { return unit_for(nanoseconds, units_up_to_seconds); }

std::string duration_text(double nanoseconds) {
  const Unit unit = time_unit_for(nanoseconds);
  return fmt::format("{} {}", significant(nanoseconds / unit.size), unit.symbol);
}

std::string duration_text(double nanoseconds, const Unit& unit) {
  return fmt::format("{} {}", without_trailing_zeros(significant(nanoseconds / unit.size)),
                     unit.symbol);
}

std::string rate_text(double value) {
  if (!std::isfinite(value)) return significant(value);
  const Unit prefix = unit_for(value, prefixes);
  return significant(value / prefix.size).append(prefix.symbol);
}

std::string amount_text(double value) {
  if (std::abs(value) < 1000) return without_trailing_zeros(significant(value));
  if (value > 0 && value < 1e7) return count_text(static_cast<std::uint64_t>(std::llround(value)));
  return rate_text(value);
}

std::string count_text(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string bytes_text(double bytes) {
  const Unit prefix = unit_for(bytes, prefixes);
  if (prefix.size == 1) return amount_text(bytes) + " B";
  return fmt::format("{} {}B", significant(bytes / prefix.size), prefix.symbol);
}

std::string percent_text(double share) { return significant(100 * share, 2) + '%'; }

std::string ratio_text(double ratio) {
  if (std::isnan(ratio)) return "unknown";
  if (ratio < 0.1 || ratio >= 1e9) return significant(ratio);
  if (ratio >= 999.95) return fmt::format("{:.0f}", ratio);
  return fmt::format("{:.{}f}", ratio, ratio < 9.9995 ? 3 : 1);
}

std::string ratio_interval_text(const stats::Interval& interval) {
  return fmt::format("[{}, {}]", ratio_text(interval.low), ratio_text(interval.high));
}

std::string change_text(double ratio) {
  if (!std::isfinite(ratio)) return ratio_text(ratio);
  if (ratio >= 10) return ratio_text(ratio) + 'x';
  const double percent = 100 * (ratio - 1);
  const double size = std::abs(percent);
  if (size < 0.005) return "0%";
  return fmt::format("{:+.{}f}%", percent, size < 0.095 ? 2 : percent < 99.95 ? 1 : 0);
}

std::string change_interval_text(const stats::Interval& interval) {
  return fmt::format("[{}, {}]", change_text(interval.low), change_text(interval.high));
}

std::string margin_text(double margin) { return fmt::format("{:g}%", 100 * margin); }

std::string plain_number_text(double value) {
  const int whole_digits =
      std::isnormal(value) ? static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1 : 1;
  return without_trailing_zeros(fmt::format("{:.{}f}", value, std::max(6 - whole_digits, 0)));
}

std::string short_hash(std::string_view hash) { return std::string(hash.substr(0, 7)); }

std::string cost_text(const Metric* metric, double cost) {
  return metric ? metric_text(*metric, cost) : duration_text(cost);
}

std::string cost_change_text(const Metric* metric, double change) {
  const auto* sign = change > 0 ? "+" : change < 0 ? "-" : "";
  return sign + cost_text(metric, std::abs(change));
}

std::string metric_text(const Metric& metric, std::optional<double> value) {
  if (!value) return "unknown";
  return metric.unit == Metric::Unit::bytes ? bytes_text(*value) : amount_text(*value);
}

}  // namespace bench
