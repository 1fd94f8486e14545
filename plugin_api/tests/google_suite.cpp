// Every supported feature of Google Benchmark 1.7. It is built against the original and against our
// header, and the two must agree. Rates use manual time, so that they are exact.
#include <benchmark/benchmark.h>

using benchmark::Counter;
using benchmark::State;

namespace {

void spin(State& state) {
  for (auto _ : state) benchmark::ClobberMemory();
}

void arguments(State& state) {
  spin(state);
  state.counters["first"] = static_cast<double>(state.range(0));
}

void pair(State& state) {
  arguments(state);
  state.counters["second"] = static_cast<double>(state.range(1));
}

void add_two_rows(benchmark::internal::Benchmark* family) { family->Args({1, 2})->ArgPair(3, 4); }

BENCHMARK(spin);
BENCHMARK(arguments)->Arg(7)->Arg(-7)->DenseRange(10, 17, 3)->ArgName("n");
BENCHMARK(arguments)->Name("range")->Range(3, 600)->Range(0, 1)->Range(5, 5);
BENCHMARK(arguments)->Name("negative")->RangeMultiplier(4)->Range(-20, 17)->Range(-300, -64);
BENCHMARK(arguments)->Name("huge")->RangeMultiplier(1 << 30)->Range(2, INT64_MAX);
BENCHMARK(pair)->Ranges({{1, 8}, {16, 100}})->ArgNames({"", "b"});
BENCHMARK(pair)->Apply(add_two_rows)->RangePair(5, 6, 7, 7);
BENCHMARK(pair)->Name("product")->ArgsProduct({benchmark::CreateRange(2, 8, 2),
                                               benchmark::CreateDenseRange(1, 2, 1)});
BENCHMARK_WITH_ARG(arguments, 1);
BENCHMARK_WITH_ARG2(pair, 8, 9);
BENCHMARK_RANGE(arguments, 60, 70);
BENCHMARK(spin)->Name("DISABLED_spin");

BENCHMARK(spin)->MinTime(0.001)->MinWarmUpTime(0.002)->UseRealTime()->MeasureProcessCPUTime();
BENCHMARK(spin)->Iterations(50)->Repetitions(1)->Unit(benchmark::kMicrosecond)->Threads(2);
BENCHMARK(spin)->Name("threads")->ThreadRange(1, 3)->DenseThreadRange(4, 7, 2);
BENCHMARK(spin)->Name("per_cpu")->ThreadPerCpu();
BENCHMARK(spin)
    ->Name("statistics")
    ->ReportAggregatesOnly(false)
    ->DisplayAggregatesOnly(false)
    ->ComputeStatistics("first", [](const std::vector<double>& times) { return times.front(); });

void complexity(State& state) {
  spin(state);
  state.SetComplexityN(state.range(0));
}
BENCHMARK(complexity)->Arg(1)->Arg(2)->Complexity(benchmark::oN);

template <class... Types>
void sizes(State& state) {
  spin(state);
  state.counters["size"] = (sizeof(Types) + ...);
}

#define WIDE long long
BENCHMARK(sizes<char>);
BENCHMARK(sizes<char, char, char>);
BENCHMARK_TEMPLATE(sizes, int, std::pair<char, char>);
BENCHMARK_TEMPLATE(sizes, WIDE);
BENCHMARK_TEMPLATE1(sizes, short);
BENCHMARK_TEMPLATE2(sizes, int, char);

void captures(State& state, const std::string& text, int number) {
  spin(state);
  state.SetLabel(text);
  state.counters["number"] = number;
}
BENCHMARK_CAPTURE(captures, text and number, std::string("text"), 5);

template <class Number = int, class Unused = void>
class Typed : public benchmark::Fixture {
 public:
  using Fixture::SetUp;
  using Fixture::TearDown;
  void SetUp(const State& /*state*/) override { size = sizeof(Number); }
  void TearDown(State& state) override { state.counters["size"] = size; }
  int size = 0;
};
using Plain = Typed<>;

BENCHMARK_F(Plain, direct)(State& state) { spin(state); }
BENCHMARK_DEFINE_F(Plain, defined)(State& state) { arguments(state); }
BENCHMARK_REGISTER_F(Plain, defined)->Arg(4);
BENCHMARK_TEMPLATE_F(Typed, any, short, void)(State& state) { spin(state); }
BENCHMARK_TEMPLATE_F(Typed, macro, WIDE)(State& state) { spin(state); }
BENCHMARK_TEMPLATE1_F(Typed, one, char)(State& state) { spin(state); }
BENCHMARK_TEMPLATE2_F(Typed, two, char, int)(State& state) { spin(state); }
BENCHMARK_TEMPLATE_DEFINE_F(Typed, any_defined, double)(State& state) { spin(state); }
BENCHMARK_REGISTER_F(Typed, any_defined);
BENCHMARK_TEMPLATE1_DEFINE_F(Typed, one_defined, float)(State& state) { spin(state); }
BENCHMARK_REGISTER_F(Typed, one_defined);
BENCHMARK_TEMPLATE2_DEFINE_F(Typed, two_defined, char, int)(State& state) { spin(state); }
BENCHMARK_REGISTER_F(Typed, two_defined);

void report_passes(State& state, std::int64_t passes) {
  if (passes != state.iterations()) state.SkipWithError("miscounted");
  state.counters["passes"] = Counter(static_cast<double>(passes), Counter::kAvgIterations);
}

void keep_running(State& state) {
  std::int64_t passes = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(++passes);
  report_passes(state, passes);
}
BENCHMARK(keep_running);

void batches(State& state) {
  std::int64_t passes = 0;
  while (state.KeepRunningBatch(97)) benchmark::DoNotOptimize(passes += 97);
  report_passes(state, passes);
}
BENCHMARK(batches);

void bounded(State& state) {
  const std::int64_t bound = state.max_iterations;
  std::int64_t passes = 0;
  for (auto _ : state) {
    state.PauseTiming();
    ++passes;
    state.ResumeTiming();
  }
  if (passes > bound || passes != state.max_iterations) state.SkipWithError("passed its bound");
  report_passes(state, passes);
}
BENCHMARK(bounded);

void one_batch(State& state) {
  const std::int64_t batch = state.max_iterations;
  std::int64_t passes = 0;
  while (state.KeepRunningBatch(batch)) {
    for (std::int64_t i = 0; i < batch; ++i) benchmark::DoNotOptimize(++passes);
  }
  report_passes(state, passes);
}
BENCHMARK(one_batch);

void exact(State& state) {
  spin(state);
  if (state.iterations() != 100000) state.SkipWithError("was cut short");
  state.counters["made"] = static_cast<double>(state.max_iterations);
}
BENCHMARK(exact)->Iterations(100000);

void counters(State& state) {
  for (auto _ : state) state.SetIterationTime(1e-3);
  const auto total = static_cast<double>(6 * state.iterations());
  state.SetBytesProcessed(8 * state.iterations());
  state.SetItemsProcessed(state.bytes_processed() / 4);
  state.counters["plain"] = state.thread_index() + 1;
  state.counters["plain"] += state.threads();
  state.counters.insert({
      {"rate", {total, Counter::kIsRate, Counter::kIs1024}},
      {"inverted_rate", {total, Counter::kIsRate | Counter::kInvert}},
      {"inverted", {4, Counter::kInvert}},
      {"per_thread", {5, Counter::kAvgThreads}},
      {"per_thread_rate", {total, Counter::kAvgThreadsRate}},
      {"per_iteration", {total, Counter::kAvgIterations}},
      {"invariant_rate", {3, Counter::kIsIterationInvariantRate}},
      {"invariant", {3, Counter::kIsIterationInvariant}},
      {"per_iteration_rate", {total, Counter::kAvgIterationsRate}},
  });
}
BENCHMARK(counters)->UseManualTime()->Iterations(100)->Threads(1)->Threads(3);

std::atomic<int> setups{0};

void set_up_once(State& state) {
  state.counters["setups"] = setups.load();
  spin(state);
}
BENCHMARK(set_up_once)
    ->Setup([](const State& /*state*/) { ++setups; })
    ->Teardown([](const State& /*state*/) { --setups; })
    ->Threads(3);

void error_before_loop(State& state) {
  state.SkipWithError("too early");
  spin(state);
}
BENCHMARK(error_before_loop);

void error_in_loop(State& state) {
  while (state.KeepRunning()) state.SkipWithError("too late");
}
BENCHMARK(error_in_loop);

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const std::string local = argc > 1 ? argv[1] : "no argument";
  if (argc > 1 && benchmark::ReportUnrecognizedArguments(argc - 1, argv + 1)) return 1;
  benchmark::RegisterBenchmark("registered", arguments)->Arg(3);
  benchmark::RegisterBenchmark("registered_with_values", captures, "value", 9);
  benchmark::RegisterBenchmark("registered_lambda",
                               [&local](State& state) { captures(state, local, 1); });
  benchmark::AddCustomContext("key", "value");
  benchmark::RunSpecifiedBenchmarks();
  if (local == "again") benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
