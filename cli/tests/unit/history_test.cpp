#include <gmock/gmock.h>

#include <random>

#include "error.hpp"
#include "history/search.hpp"

namespace bench::history_test {

using testing::ElementsAre;

// A cost of 0 is a test that is not there, and a negative one fails.
struct StatedCommits final : Commits {
  std::map<std::string, std::vector<double>> costs;
  std::set<std::size_t> broken;
  std::set<std::size_t> built;

  void set_from(std::size_t commit, const std::string& test, double cost) {
    costs[test].resize(65);
    std::fill(costs[test].begin() + static_cast<std::ptrdiff_t>(commit), costs[test].end(), cost);
  }

  Tests build(std::size_t commit) override {
    if (broken.contains(commit)) throw Error("broken");
    built.insert(commit);
    Tests tests;
    for (const auto& [name, line] : costs) {
      if (line[commit] != 0) tests.insert(name);
    }
    return tests;
  }

  void keep_only(const std::set<std::size_t>& commits) override {
    std::erase_if(built, [&](std::size_t commit) { return !commits.contains(commit); });
  }

  std::map<std::string, Outcome> compare(std::size_t from, std::size_t to,
                                         const Tests& tests) override {
    EXPECT_TRUE(built.contains(from) && built.contains(to) && built.size() < 16);
    std::map<std::string, Outcome> outcomes;
    for (const std::string& name : tests) {
      const auto& line = costs[name];
      const double ratio = line[to] / line[from];
      outcomes[name] = {{std::abs(ratio - 1) > 0.01 ? Verdict::slower : Verdict::same, ratio},
                        {line[from] < 0 ? "crashed" : "", line[to] < 0 ? "crashed" : ""}};
    }
    return outcomes;
  }

  History search(bool all = false) {
    HistorySearch search({std::vector<History::Commit>(65)}, *this, all);
    search.run();
    return search.found();
  }
};

using Span = std::pair<std::size_t, std::size_t>;

std::vector<Span> spans_of(const std::vector<History::Change>& changes) {
  std::vector<Span> spans(changes.size());
  std::ranges::transform(changes, spans.begin(),
                         [](auto& one) { return Span(one.from, one.commit); });
  return spans;
}

TEST(History, TwoStepsAndABrokenCommitAnywhereTakeAtMostSixteenBuilds) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t first = 1 + random() % 63;
    const std::size_t second = first + 1 + random() % (64 - first);
    const std::size_t broken = random() % 65;
    if (broken + 1 >= first && (broken <= first || (broken + 1 >= second && broken <= second)))
      continue;
    StatedCommits commits;
    commits.set_from(0, "steady", 5);
    commits.set_from(0, "a", 10);
    commits.set_from(first, "a", 12);
    commits.set_from(second, "a", 18);
    commits.broken = {broken};
    const History found = commits.search();
    EXPECT_THAT(spans_of(found.steps),
                ElementsAre(Span(first - 1, first), Span(second - 1, second)));
    EXPECT_LE(found.builds, 16U);
    const auto is_final = [](auto& level) { return std::abs(level.ratio - 1.8) < 1e-9; };
    EXPECT_TRUE(std::ranges::any_of(found.levels, is_final));
  }
}

TEST(History, AStepBesideCommitsThatCannotBeMeasuredSpansThem) {
  for (const bool all : {false, true}) {
    StatedCommits commits;
    commits.set_from(0, "a", 10);
    commits.set_from(32, "a", -1);
    commits.set_from(33, "a", 20);
    commits.broken = {31, 64};
    EXPECT_THAT(spans_of(commits.search(all).steps), ElementsAre(Span(30, 33))) << all;
  }
}

TEST(History, ATestThatIsAddedLaterIsFollowedAndOneThatAlwaysFailsIsNot) {
  StatedCommits commits;
  commits.set_from(0, "failing", -1);
  commits.set_from(40, "new", 10);
  commits.set_from(44, "new", 20);
  const History found = commits.search();
  EXPECT_THAT(spans_of(found.steps), ElementsAre(Span(43, 44)));
  EXPECT_LE(found.builds, 16U);
}

TEST(History, OnlyAllFindsChangesThatCancel) {
  StatedCommits commits;
  commits.set_from(0, "a", 10);
  commits.set_from(5, "a", 20);
  commits.set_from(9, "a", 10);
  EXPECT_EQ(commits.search().builds, 2U);
  EXPECT_THAT(spans_of(commits.search(true).steps), ElementsAre(Span(4, 5), Span(8, 9)));
}

TEST(History, ACreepWithinTheMarginIsAnOpenRange) {
  StatedCommits commits;
  commits.set_from(0, "a", 1000);
  commits.set_from(10, "a", 1008);
  commits.set_from(50, "a", 1016);
  for (const bool all : {false, true}) {
    const History found = commits.search(all);
    EXPECT_TRUE(found.steps.empty());
    EXPECT_THAT(spans_of(found.open), ElementsAre(Span(0, 64)));
    EXPECT_NEAR(found.levels.back().ratio, 1.016, 1e-9);
  }
}

TEST(History, AllFollowsATestAcrossAGapAndOneThatOnlyTheMiddleHas) {
  StatedCommits commits;
  commits.set_from(0, "gap", 10);
  commits.set_from(32, "gap", 0);
  commits.set_from(33, "gap", 30);
  commits.set_from(10, "brief", 10);
  commits.set_from(12, "brief", 20);
  commits.set_from(14, "brief", 0);
  const History found = commits.search(true);
  EXPECT_THAT(spans_of(found.steps), ElementsAre(Span(11, 12), Span(31, 33)));
  EXPECT_EQ(found.builds, 65U);
}

}  // namespace bench::history_test
