// Google Benchmark's `Benchmark`: a family of tests, and the builders that describe it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "ranges.hpp"
#include "state.hpp"

namespace benchmark {

enum TimeUnit { kNanosecond, kMicrosecond, kMillisecond, kSecond };
enum StatisticUnit { kTime, kPercentage };
enum BigO { oNone, o1, oN, oNSquared, oNCubed, oLogN, oNLogN, oAuto, oLambda };
using BigOFunc = double(ComplexityN);
using StatisticsFunc = double(const std::vector<double>&);

inline const char* GetTimeUnitString(TimeUnit unit) {
  constexpr const char* symbols[] = {"ns", "us", "ms", "s"};
  return symbols[unit];
}

inline double GetTimeUnitMultiplier(TimeUnit unit) {
  constexpr double in_a_second[] = {1e9, 1e6, 1e3, 1};
  return in_a_second[unit];
}

// Of the original's facts about the machine, only this one is offered.
struct CPUInfo {
  int num_cpus;

  static const CPUInfo& Get() {
    static const CPUInfo info{static_cast<int>(std::thread::hardware_concurrency())};
    return info;
  }
};

namespace internal {

struct Settings {
  std::string name;
  std::vector<Arguments> rows;
  std::vector<std::string> argument_names;
  std::vector<std::int64_t> thread_counts;
  std::function<void(const State&)> setup;
  std::function<void(const State&)> teardown;
  IterationCount iterations = 0;
  bool manual_time = false;
  // These only appear in names: the host decides how long to measure, and on which clock.
  double min_time = 0;
  double min_warmup_time = 0;
  int repetitions = 0;
  bool real_time = false;
  bool process_time = false;
};

}  // namespace internal

class Benchmark {
  using Arguments = internal::Arguments;
  using Settings = internal::Settings;

 public:
  Benchmark(const Benchmark&) = delete;
  Benchmark& operator=(const Benchmark&) = delete;
  virtual ~Benchmark() = default;
  virtual void Run(State& state) = 0;

  Benchmark* Name(const std::string& name) { return set(settings_.name, name); }
  const char* GetName() const { return settings_.name.c_str(); }
  const char* GetArgName(int index) const {
    return settings_.argument_names.at(static_cast<std::size_t>(index)).c_str();
  }

  Benchmark* Arg(std::int64_t value) { return Args({value}); }
  Benchmark* ArgPair(std::int64_t first, std::int64_t second) { return Args({first, second}); }
  Benchmark* Args(const Arguments& row) {
    settings_.rows.push_back(row);
    return this;
  }
  Benchmark* ArgsProduct(const std::vector<Arguments>& lists) {
    for (Arguments& row : internal::product(lists)) settings_.rows.push_back(std::move(row));
    return this;
  }
  Benchmark* RangeMultiplier(int multiplier) { return set(multiplier_, multiplier); }
  Benchmark* Range(std::int64_t low, std::int64_t high) { return Ranges({{low, high}}); }
  Benchmark* RangePair(std::int64_t low, std::int64_t high, std::int64_t second_low,
                       std::int64_t second_high) {
    return Ranges({{low, high}, {second_low, second_high}});
  }
  Benchmark* Ranges(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges) {
    std::vector<Arguments> lists;
    lists.reserve(ranges.size());
    for (const auto& [low, high] : ranges) lists.push_back(CreateRange(low, high, multiplier_));
    return ArgsProduct(lists);
  }
  Benchmark* DenseRange(std::int64_t low, std::int64_t high, int step = 1) {
    return ArgsProduct({CreateDenseRange(low, high, step)});
  }
  Benchmark* ArgName(const std::string& name) { return ArgNames({name}); }
  Benchmark* ArgNames(const std::vector<std::string>& names) {
    return set(settings_.argument_names, names);
  }
  int ArgsCnt() const {
    if (!settings_.rows.empty()) return static_cast<int>(settings_.rows.front().size());
    return settings_.argument_names.empty() ? -1
                                            : static_cast<int>(settings_.argument_names.size());
  }
  Benchmark* Apply(void (*builder)(Benchmark*)) { return Apply<decltype(builder)>(builder); }
  template <class Builder>
  Benchmark* Apply(Builder builder) {
    builder(this);
    return this;
  }

  Benchmark* Threads(int count) { return add_thread_counts({count}); }
  Benchmark* ThreadPerCpu() { return Threads(CPUInfo::Get().num_cpus); }
  Benchmark* ThreadRange(int low, int high) { return add_thread_counts(CreateRange(low, high, 2)); }
  Benchmark* DenseThreadRange(int low, int high, int step = 1) {
    Arguments counts = CreateDenseRange(low, high, step);
    if (counts.back() != high) counts.push_back(high);
    return add_thread_counts(counts);
  }

  Benchmark* Setup(const std::function<void(const State&)>& f) { return set(settings_.setup, f); }
  Benchmark* Teardown(const std::function<void(const State&)>& f) {
    return set(settings_.teardown, f);
  }
  Benchmark* Iterations(IterationCount count) {
    if (count < 1) benchplugin::refuse(settings_.name + ": Iterations needs a count of 1 or more");
    return set(settings_.iterations, count);
  }
  Benchmark* UseManualTime() { return set(settings_.manual_time, true); }
  Benchmark* UseRealTime() { return set(settings_.real_time, true); }
  Benchmark* MeasureProcessCPUTime() { return set(settings_.process_time, true); }
  Benchmark* MinTime(double seconds) { return set(settings_.min_time, seconds); }
  Benchmark* MinWarmUpTime(double seconds) { return set(settings_.min_warmup_time, seconds); }
  Benchmark* Repetitions(int count) { return set(settings_.repetitions, count); }

  // These shape the original's report, and change nothing that is measured.
  Benchmark* Unit(TimeUnit unit) { return set(unit_, unit); }
  TimeUnit GetTimeUnit() const { return unit_; }
  Benchmark* ReportAggregatesOnly(bool /*only*/ = true) { return this; }
  Benchmark* DisplayAggregatesOnly(bool /*only*/ = true) { return this; }
  Benchmark* Complexity(BigO /*curve*/ = oAuto) { return this; }
  Benchmark* Complexity(BigOFunc* /*curve*/) { return this; }
  Benchmark* ComputeStatistics(const std::string& /*name*/, StatisticsFunc* /*statistic*/,
                               StatisticUnit /*unit*/ = kTime) {
    return this;
  }

  const Settings& bench_settings() const { return settings_; }

 protected:
  explicit Benchmark(const std::string& name) { SetName(name); }
  void SetName(const std::string& name) { settings_.name = name; }

 private:
  template <class Value>
  Benchmark* set(Value& setting, const Value& value) {
    setting = value;
    return this;
  }

  Benchmark* add_thread_counts(const Arguments& counts) {
    if (counts.front() < 1)
      benchplugin::refuse(settings_.name + ": Threads needs a count of 1 or more");
    settings_.thread_counts.insert(settings_.thread_counts.end(), counts.begin(), counts.end());
    return this;
  }

  Settings settings_;
  int multiplier_ = 8;
  TimeUnit unit_ = kNanosecond;
};

namespace internal {

using Benchmark = ::benchmark::Benchmark;  // its name in older suites
using Function = void(State&);

template <class Body>
class CallableBenchmark : public Benchmark {
 public:
  CallableBenchmark(const std::string& name, Body body) : Benchmark(name), body_(std::move(body)) {}
  void Run(State& state) override { body_(state); }

 private:
  Body body_;
};

using FunctionBenchmark = CallableBenchmark<Function*>;

}  // namespace internal

// One object serves all the arguments and threads of a family.
class Fixture : public Benchmark {
 public:
  Fixture() : Benchmark("") {}

  void Run(State& state) override {
    SetUp(state);
    BenchmarkCase(state);
    TearDown(state);
  }

  virtual void SetUp(const State& /*state*/) {}
  virtual void TearDown(const State& /*state*/) {}
  virtual void SetUp(State& state) { SetUp(std::as_const(state)); }
  virtual void TearDown(State& state) { TearDown(std::as_const(state)); }

 protected:
  virtual void BenchmarkCase(State& state) = 0;
};

}  // namespace benchmark
