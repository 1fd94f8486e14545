#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "report/format.hpp"

// Reports made by hand, for the tests of the writers.
namespace bench::report_fixtures {

inline Result timed(std::string name, std::string operand, std::vector<double> samples_ns) {
  return {
      .name = std::move(name), .operand = std::move(operand), .samples_ns = std::move(samples_ns)};
}

inline Judgement judged(Verdict verdict, double ratio, std::optional<bool> passed = {}) {
  return {.verdict = verdict,
          .ratio = ratio,
          .interval = stats::Interval{ratio * 0.996, ratio * 1.004},
          .passed = passed};
}

// Adds a test that takes 100 ns in old.so.
inline void add_pair(Report& report, const std::string& name, const Judgement& judgement) {
  if (!report.criteria) report.criteria.emplace();
  const std::size_t first = report.results.size();
  report.results.push_back(timed(name, "old.so", {99, 101}));
  report.results.push_back(timed(name, "new.so", {99 * judgement.ratio, 101 * judgement.ratio}));
  report.comparisons.push_back({name, first, first + 1, true, judgement});
}

inline Report suite() {
  Report report;
  add_pair(report, "parse", judged(Verdict::same, 1));
  add_pair(report, "sort", judged(Verdict::slower, 2));
  add_pair(report, "hash", judged(Verdict::faster, 0.8));
  return report;
}

inline std::string written(const Report& report, std::string_view format, const Style& style = {}) {
  std::ostringstream out;
  std::ranges::find(formats(), format, &Format::name)->write(report, style, out);
  return out.str();
}

// The table with each run of spaces made one.
inline std::string words_of(const Report& report, const Style& style = {}) {
  std::string text = written(report, "table", style);
  const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  text.erase(std::unique(text.begin(), text.end(), both_spaces), text.end());
  return text;
}

}  // namespace bench::report_fixtures
