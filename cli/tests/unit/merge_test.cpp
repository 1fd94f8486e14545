#include "results/merge.hpp"

#include "importing.hpp"
#include "results/limits.hpp"

namespace bench::import_test {
namespace {

Report one_comparison(const std::string& name, std::size_t suite_size = 1) {
  return {.results = {{.name = name}, {.name = name}},
          .criteria = Criteria{.suite_size = suite_size},
          .comparisons = {{name, 0, 1, true}},
          .unmatched = {{"gone", "new.so", true}},
          .warnings = {{"busy", "the machine was busy"}}};
}

Report one_shard(std::size_t index, std::size_t count) {
  Report report = one_comparison(std::to_string(index), 40);
  report.shard = {index, count};
  return report;
}

TEST(Merge, AllShardsMakeTheSuite) {
  const Report merged = merge({one_shard(2, 2), one_shard(1, 2)});
  EXPECT_THAT(result_names(merged), ElementsAre("1", "1", "2", "2"));
  EXPECT_EQ(merged.comparisons.at(1).baseline, 2U);
  EXPECT_EQ(merged.comparisons.at(1).subject, 3U);
  EXPECT_EQ(merged.criteria, Criteria{.suite_size = 40});
  EXPECT_EQ(merged.unmatched.size(), 1U);
  EXPECT_EQ(merged.warnings.size(), 1U);
  EXPECT_FALSE(merged.shard);
  EXPECT_FALSE(merged.partial);
}

TEST(Merge, MissingShardsStayMissing) {
  const Report merged = merge({one_shard(1, 6), one_shard(3, 6)});
  for (const Report& report : {merged, merge({merged}), merge({one_comparison("a"), merged})}) {
    EXPECT_TRUE(report.partial);
    EXPECT_THAT(report.warnings, has_warning("missing_shards", "shards 2, 4-6 of 6"));
  }
  EXPECT_THROW(merge({merged, one_shard(2, 6)}), Error);
}

TEST(Merge, ALoneShardCanBeCompletedLater) {
  const Report lone = merge({one_shard(1, 2)});
  EXPECT_THAT(lone.warnings, has_warning("missing_shards", "shard 2 of 2"));
  const Report whole = merge({lone, one_shard(2, 2)});
  EXPECT_FALSE(whole.partial);
  EXPECT_THAT(whole.warnings, testing::Not(has_warning("missing_shards")));
}

TEST(Merge, RefusesWhatDoesNotBelongTogether) {
  EXPECT_THROW(merge({one_shard(1, 2), one_shard(1, 2)}), Error);
  EXPECT_THROW(merge({one_shard(1, 2), one_shard(2, 3)}), Error);
  for (const Criteria& criteria :
       {Criteria{.margin = 0.1, .suite_size = 40}, Criteria{.suite_size = 41}}) {
    Report other = one_shard(2, 2);
    other.criteria = criteria;
    EXPECT_THROW(merge({one_shard(1, 2), other}), Error);
  }
}

TEST(Merge, SeparateComparisonsShareTheirFalseAlarms) {
  EXPECT_EQ(merge({Report{}, one_comparison("a"), one_comparison("b")}).criteria,
            Criteria{.suite_size = 2});
}

TEST(Merge, OneReportIsNotCopied) {
  std::vector<Report> reports{one_comparison("a")};
  const Result* results = reports[0].results.data();
  EXPECT_EQ(merge(std::move(reports)).results.data(), results);
}

TEST(Merge, TheLimitOnSamplesHoldsForTheSum) {
  std::vector<Report> reports(2, one_comparison("a"));
  for (Report& report : reports) report.results[0].samples_ns.resize(max_samples / 2 + 1);
  EXPECT_THROW(merge(std::move(reports)), Error);
}

TEST(Merge, AnotherToolsSpellingIsTheSameMachine) {
  const Machine ours{{"os", "Linux 6.1"}, {"architecture", "x86_64"}};
  EXPECT_FALSE(machine_difference(ours, {{"os", "linux"}, {"architecture", "amd64"}}));
  EXPECT_TRUE(machine_difference(ours, {{"os", "Linux 6.12"}}));
}

TEST(Merge, MachinesDifferOnlyInFactsThatBothState) {
  const Machine small{{"cpu", "A"}, {"cores", 2.0}, {"load", 1.0}};
  EXPECT_FALSE(machine_difference(small, {{"cores", 2.0}, {"load", 3.0}, {"os", "Linux"}}));
  const Report merged = merge({Report{}, {.machine = small}, {.machine = {{"cores", 8.0}}}});
  EXPECT_THAT(merged.warnings, has_warning("different_machines", "cores: 2 against 8"));
  EXPECT_EQ(merged.machine, small);
}

}  // namespace
}  // namespace bench::import_test
