#include <bit>
#include <random>
#include <sstream>

#include "importing.hpp"
#include "report/format.hpp"

namespace bench::import_test {
namespace {

class RandomReports {
 public:
  Report next() {
    Report report{.machine = {{"cpu", text()}, {"cores", time()}}};
    report.results.resize(1 + below(4));
    const std::size_t samples = below(6);
    for (Result& each : report.results) each = result(samples);
    if (below(2) == 0) {
      report.criteria = {text(),        any<Rule>(2), time(),        any<Claim>(2),
                         below(2) == 0, 0.25,         below(2) == 0, 3 + below(9)};
      if (below(2) == 0) report.criteria->claim.reset();
      report.comparisons.resize(below(4));
      for (Comparison& each : report.comparisons) {
        each = {text(), below(report.results.size()), below(report.results.size()), below(2) == 0};
      }
      report.unmatched = {{text(), text(), below(2) == 0}};
    }
    if (below(2) == 0) report.shard = {1 + below(3), 3};
    report.partial = below(2) == 0;
    report.warnings = {{text(), text()}};
    return report;
  }

 private:
  Result result(std::size_t samples) {
    Result result{text(), text(),         any<Status>(3),    text(),
                  text(), any<Method>(4), any<Estimator>(4), any<Clock>(2)};
    if (below(2) == 0) result.iterations = random_();
    const bool both_clocks = below(2) == 0;
    for (std::size_t i = 0; i < samples; ++i) {
      result.samples_ns.push_back(time());
      if (both_clocks) result.other_clock_samples_ns.push_back(time());
    }
    if (below(2) == 0) result.recipe = {true, below(9), 0.5, 2.5, below(4)};
    if (below(2) == 0) result.phases_ns["turns"] = 1.5e9;
    result.stopped_early = below(2) == 0;
    result.counters = {{"bytes_per_second", time()}, {text(), -time()}};
    result.label = text();
    result.metrics = {{"allocations", time()}};
    result.plugin_hash = text();
    result.warnings = {{text(), text()}};
    return result;
  }

  std::size_t below(std::size_t end) { return random_() % end; }

  template <class Enum>
  Enum any(std::size_t count) {
    return static_cast<Enum>(below(count));
  }

  // Any finite double that is not negative.
  double time() { return std::bit_cast<double>(random_() % 0x7ff0'0000'0000'0000); }

  std::string text() {
    const std::vector<std::string> pieces{"a", "\"", "\\", "\n", {'\0'}, "\u65e5", "NaN", "\\u"};
    std::string text = pieces[below(pieces.size())];
    while (below(3) != 0) text += pieces[below(pieces.size())];
    return text;
  }

  std::mt19937_64 random_{3};
};

std::string saved_json(const Report& report) {
  std::ostringstream out;
  for (const Format& format : formats()) {
    if (format.name == "json") format.write(report, {}, out);
  }
  return out.str();
}

TEST(ImportBench, RandomReportsComeBackExactly) {
  RandomReports reports;
  for (int round = 0; round < 100; ++round) {
    const Report report = reports.next();
    const std::string json = saved_json(report);
    const Report back = imported(json);
    ASSERT_EQ(back.results, report.results) << json;
    ASSERT_EQ(back.criteria, report.criteria) << json;
    ASSERT_EQ(back.machine, report.machine) << json;
    ASSERT_EQ(saved_json(back), json);
  }
}

TEST(ImportBench, ReadsAScriptsFileAndLeavesItUnjudged) {
  const Report report = imported(R"({
    "comparisons": [{"name": "a", "baseline": 1, "subject": 0, "paired": true, "rule": "mean",
                     "margin": 0.05, "verdict": "slower", "ratio": 7},
                    {"name": "b", "baseline": 1, "subject": 2, "paired": true, "rule": "mean",
                     "margin": 0.05}],
    "results": [{"name": "a", "samples_ns": [1, 2], "iterations": 1e5, "new_key": [{}]},
                {"name": "a", "samples_ns": [3, 4], "iterations": null},
                {"name": "b", "samples_ns": [5], "other_clock_samples_ns": [5, 6]}],
    "format": "bench/1"})");
  EXPECT_EQ(report.criteria, (Criteria{.rule = Rule::mean, .margin = 0.05, .suite_size = 2}));
  EXPECT_EQ(report.results.at(0).iterations, 100'000U);
  EXPECT_EQ(report.results.at(0).operand, "dir/old.txt");
  EXPECT_TRUE(report.comparisons.at(0).paired);
  EXPECT_EQ(report.comparisons.at(0).judgement.verdict, Verdict::undecided);
  // Samples that were edited no longer align.
  EXPECT_FALSE(report.comparisons.at(1).paired);
  EXPECT_THAT(report.results.at(2).other_clock_samples_ns, IsEmpty());
}

TEST(ImportBench, NamesWhatIsWrong) {
  EXPECT_THAT(refusal(R"({"format": "bench/2", "results": [{"name": 1}]})"), HasSubstr("bench/2"));
  for (const auto& [members, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("results": [{"name": "a", "samples_ns": [-1]}])", "negative"},
           {R"("results": [{"name": "a", "samples_ns": ["1"]}])", "array of numbers"},
           {R"("results": [{"name": "a", "samples": [1]}])", "\"samples_ns\" is missing"},
           {R"("results": [{"name": "a", "clock": "sun"}])", "one of wall, cpu"},
           {R"("results": [], "shard": {"index": 3, "count": 2})", "no shard 3/2"},
           {R"("results": [], "comparisons": [{"name": "a", "baseline": 0, "subject": 1}])",
            "result that is not there"}}) {
    EXPECT_THAT(refusal(R"({"format": "bench/1", )" + members + "}"), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace bench::import_test
