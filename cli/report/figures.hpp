#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "results/metrics.hpp"
#include "results/report.hpp"
#include "results/summary.hpp"

// Small questions that several formats ask of a report.
namespace bench {

inline std::optional<double> figure_of(const std::map<std::string, double>& figures,
                                       std::string_view name) {
  const auto found = figures.find(std::string(name));
  return found == figures.end() ? std::nullopt : std::optional(found->second);
}

inline bool is_throughput(std::string_view counter) {
  return std::ranges::count(throughputs, counter) > 0;
}

inline bool has_time(const Result& result) {
  return result.status == Status::ok && !result.samples_ns.empty();
}

// A test that was only counted has no time, and still has something to compare.
inline bool has_figures(const Result& result) {
  return has_time(result) || (result.status == Status::ok && !result.metrics.empty());
}

inline std::optional<double> iterations_per_millisecond(const Summary& summary) {
  if (!summary.iterations_per_second) return std::nullopt;
  return *summary.iterations_per_second / 1000;
}

template <class Items, class Key>
bool differ_in(const Items& items, Key key) {
  return std::ranges::adjacent_find(items, std::ranges::not_equal_to{}, key) != items.end();
}

inline bool mixes_clocks(const Report& report) {
  const auto uses = [&](Clock clock) {
    return std::ranges::any_of(report.results, [&](const Result& result) {
      return has_time(result) && result.clock == clock;
    });
  };
  return uses(Clock::wall) && uses(Clock::cpu);
}

inline bool is_recorded(const Report& report, const Metric& metric) {
  return std::ranges::any_of(report.results,
                             [name = std::string(metric.name)](const Result& result) {
                               return result.metrics.contains(name);
                             });
}

inline bool is_ranking(const Report& report) {
  // A long ranking measures its baseline anew beside each few subjects.
  const auto baseline_of = [&](const Comparison& comparison) {
    const Result& baseline = report.results[comparison.baseline];
    return std::tie(baseline.name, baseline.operand);
  };
  return report.comparisons.size() > 1 && !differ_in(report.comparisons, baseline_of);
}

inline std::vector<const Result*> uncompared_results(const Report& report) {
  std::vector<const Result*> results;
  results.reserve(report.results.size());
  for (const Result& result : report.results) results.push_back(&result);
  for (const Comparison& comparison : report.comparisons) {
    results[comparison.baseline] = results[comparison.subject] = nullptr;
  }
  std::erase(results, nullptr);
  return results;
}

// By index of result; null for one that is the subject of none.
inline std::vector<const Comparison*> comparisons_by_subject(const Report& report) {
  std::vector<const Comparison*> comparisons(report.results.size());
  for (const Comparison& comparison : report.comparisons) {
    comparisons[comparison.subject] = &comparison;
  }
  return comparisons;
}

inline bool has_several_subjects(const Report& report) {
  return differ_in(
      report.comparisons, [&](const Comparison& comparison) -> auto& {
        return report.results[comparison.subject].operand;
      });
}

inline std::optional<Claim> claim_of(const Report& report) {
  return report.criteria ? report.criteria->claim : std::nullopt;
}

// The metric whose ratios the report gives, or null where that is time.
inline const Metric* deciding_metric(const Report& report) {
  if (!report.criteria) return nullptr;
  const auto* found = std::ranges::find(known_metrics, report.criteria->metric, &Metric::name);
  return found == known_metrics.end() ? nullptr : found;
}

}  // namespace bench
