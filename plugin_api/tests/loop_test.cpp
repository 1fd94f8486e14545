// The loops against a scripted host, which shows exactly where slices end.
#include <gmock/gmock.h>

#include <bench/detail/names.hpp>
#include <bench/google/state.hpp>
#include <bench/run.hpp>
#include <deque>

namespace {

using testing::ElementsAre;

// Logs "[" for `next`, "(" and ")" for a pause, "+N" for an overshoot and "?" for `ceiling`.
struct Host {
  explicit Host(std::deque<std::uint64_t> script, std::uint64_t seed = 1)
      : counts(std::move(script)) {
    run.size = sizeof run;
    run.context = this;
    run.seed = seed;
    run.thread_count = 1;
    run.next = [](void* self) -> std::uint64_t {
      auto& left = note(self, "[").counts;
      if (left.empty()) return 0;
      const std::uint64_t count = left.front();
      left.pop_front();
      return count;
    };
    run.ceiling = [](void* self) -> std::uint64_t { return note(self, "?").counts.size() * 100; };
    run.overshoot = [](void* self, std::uint64_t more) { note(self, "+" + std::to_string(more)); };
    run.pause = [](void* self) { note(self, "("); };
    run.resume = [](void* self) { note(self, ")"); };
    run.skip = run.fail = [](void* self, const char* /*why*/) { note(self, "!").counts.clear(); };
  }

  static Host& note(void* self, const std::string& event) {
    static_cast<Host*>(self)->log += event;
    return *static_cast<Host*>(self);
  }

  benchmark::State state() { return {run, name, {}, false}; }

  std::deque<std::uint64_t> counts;
  benchplugin_run run{};
  std::string log;
  std::string name;
};

TEST(Loop, SpansSlicesWithoutAskingForTheCeiling) {
  Host host({2, 1, 3});
  auto state = host.state();
  for (auto _ : state) host.log += '.';
  EXPECT_EQ(state.iterations(), 6);
  EXPECT_EQ(state.max_iterations, 6);
  state.counters["made"] = state.max_iterations;
  EXPECT_EQ(state.counters["made"].value, 6);
  EXPECT_EQ(host.log, "[..[.[...[");
}

TEST(Loop, AsksForTheCeilingWhenItIsRead) {
  Host host({1, 1});
  EXPECT_EQ(host.state().max_iterations, 200);
  EXPECT_EQ(host.log, "?");
}

TEST(Loop, CountsAsAWhileLoopGoes) {
  Host host({2, 1});
  auto state = host.state();
  while (state.KeepRunning()) host.log += std::to_string(state.iterations());
  EXPECT_EQ(host.log, "[12[3[");
}

TEST(Loop, ReportsWhatBatchesOvershoot) {
  Host host({1, 8, 5});
  auto state = host.state();
  while (state.KeepRunningBatch(4)) host.log += '.';
  EXPECT_EQ(host.log, "[+3.[..[.+3.[");
  EXPECT_EQ(state.iterations(), 20);
}

TEST(Loop, CarriesAPauseIntoTheNextSlice) {
  Host host({1, 1});
  bench::Run run(host.run);
  for (auto _ : run) {
    run.resume();
    run.pause();
  }
  EXPECT_EQ(host.log, "[)([()([");
}

TEST(Loop, EndsAWhileLoopAtASkip) {
  Host host({5, 5});
  auto state = host.state();
  while (state.KeepRunning()) state.SkipWithMessage("no");
  EXPECT_EQ(host.log, "[![");
  EXPECT_TRUE(state.skipped());
  EXPECT_FALSE(state.error_occurred());
}

TEST(Fresh, MakesAndDestroysInputsOnlyWhilePaused) {
  Host host({3, 1});
  bench::Run run(host.run);
  const auto make = [&](bench::Random& /*random*/) {
    host.log += 'm';
    const auto destroy = [](Host* owner) { owner->log += 'd'; };
    return std::unique_ptr<Host, decltype(destroy)>(&host, destroy);
  };
  for (auto& input : run.fresh(make, 2)) input->log += '.';
  EXPECT_EQ(host.log, "[(mm)..(ddm).[(dm).[d");
}

TEST(Fresh, InputsDependOnTheSeedAlone) {
  const auto inputs = [](std::deque<std::uint64_t> counts, std::uint64_t seed) {
    Host host(std::move(counts), seed);
    bench::Run run(host.run);
    std::vector<std::uint64_t> seen;
    for (auto input : run.fresh([](auto& random) { return random(); })) seen.push_back(input);
    return seen;
  };
  EXPECT_EQ(inputs({100}, 7).size(), 100U);
  EXPECT_EQ(inputs({100}, 7), inputs({1, 40, 59}, 7));
  EXPECT_NE(inputs({100}, 7), inputs({100}, 8));
}

TEST(Names, SplitTypesOnlyAtTheirOwnCommas) {
  std::string_view list = "std::map<int, A<B>> , void(int, int), C<(1 > 2), 1 << 3>,int";
  std::vector<std::string> names;
  while (!list.empty()) names.push_back(bench::detail::take_type_name(list));
  EXPECT_THAT(names,
              ElementsAre("std::map<int, A<B>>", "void(int, int)", "C<(1 > 2), 1 << 3>", "int"));
}

TEST(Names, SpellValuesPlainly) {
  enum class Mode { fast = 2 };
  using bench::detail::value_name;
  EXPECT_THAT((std::vector{value_name(-3), value_name(0.1), value_name(0.1F), value_name(1e6),
                           value_name(Mode::fast), value_name("ab")}),
              ElementsAre("-3", "0.1", "0.1", "1000000", "2", "ab"));
}

}  // namespace
