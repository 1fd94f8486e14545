#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "report/table.hpp"
#include "report/units.hpp"
#include "results/metrics.hpp"

// The sentences and cells that the formats for people share. Their text is raw, as a table's is.
namespace bench {

// Names a result by its test, and by its operand too where another result has the same test.
class Labels {
 public:
  explicit Labels(const Report& report);
  [[nodiscard]] std::string of(const Result& result) const;
  [[nodiscard]] bool needs_operand(const Result& result) const;

 private:
  std::unordered_map<std::string_view, std::size_t> uses_;
};

// The mean time or, given one, a metric; else why there is none.
Cell value_cell(const Result& result, const Metric* metric);
Cell verdict_cell(const Judgement& judgement);
Cell claim_cell(const Judgement& judgement);

// Those that a comparison shows beside the one that decides.
std::vector<Metric> metrics_to_show(const Report& report, const Style& style,
                                    std::span<const Comparison* const> comparisons);
std::string metric_change_text(const Metric& metric, const Result& baseline, const Result& subject);

struct Throughput {
  const char* counter;
  const char* heading;
  std::string (*text)(double);
};

inline constexpr std::array shown_throughputs{Throughput{throughputs[0], "bytes/s", bytes_text},
                                              Throughput{throughputs[1], "items/s", rate_text}};

// Empty unless both sides give it.
std::string throughput_change_text(const Throughput& throughput, const Result& baseline,
                                   const Result& subject);

// The answer in one line: "a was NOT faster than b", or the count of each verdict.
Cell headline(const Report& report);
Cell headline(const Report& report, const Comparison& comparison, const Labels& labels);

inline constexpr std::string_view identical_sides_text =
    "The two sides are the same to the byte, libraries included.";

// Why a check lacks this comparison, unless it is for a failed test, which is told of anyway.
std::string why_unchecked(const Report& report, const Comparison& comparison);

// "1 test" or "2 tests".
std::string count_of(std::size_t count, std::string_view noun);

// "a, b, c and 4 more", where there are more than `limit`.
std::string list_text(const std::vector<std::string>& items, std::size_t limit);

}  // namespace bench
