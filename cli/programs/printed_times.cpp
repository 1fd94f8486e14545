#include "programs/printed_times.hpp"

#include <bench/plugin.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "error.hpp"
#include "import/import.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// A Timing holds whole nanoseconds, so it is made to stand for about a second's iterations.
PrintedTimes::Entry entry_for(const Result& result, Duration run_time) {
  const double cost = stats::mean(result.samples_ns);
  const double count = std::ceil(1e9 / std::max(cost, 1e-3));
  const auto total = [&](double each) {
    return Duration(std::llround(std::min(each * count, 1e18)));
  };
  PrintedTimes::Entry entry{
      {.iterations = static_cast<std::uint64_t>(count), .span = run_time, .wall = total(cost)},
      {.label = result.label}};
  if (!result.other_clock_samples_ns.empty())
    entry.timing.cpu = total(stats::mean(result.other_clock_samples_ns));
  for (const auto& [name, value] : result.counters) entry.closing.counters[name] = {value};
  for (const auto& [unit, amount] : result.work)
    entry.closing.counters[unit + "_per_second"] = {amount, BENCH_COUNTER_RATE};
  return entry;
}

}  // namespace

Report read_printed_times(const Program& program) {
  program.run();
  Report report = import_report(program.last_output(), "output");
  if (report.partial) throw Error("its output tells of a failure; run it by itself to see that");
  for (Result& result : report.results) {
    if (!result.other_clock_samples_ns.empty()) switch_clock(result, Clock::wall);
  }
  return report;
}

PrintedTimes::PrintedTimes(std::vector<std::shared_ptr<const Program>> programs)
    : programs_(std::move(programs)), runs_(programs_.size()) {}

PrintedTimes::Run PrintedTimes::make_run(const Program& program) {
  Run run;
  try {
    const auto start = std::chrono::steady_clock::now();
    const Report report = read_printed_times(program);
    const Duration time = std::chrono::steady_clock::now() - start;
    for (const Result& result : report.results) {
      const std::string& cause = result.missing.empty() ? result.message : result.missing;
      if (result.samples_ns.empty() || !result.missing.empty()) {
        run.tests[result.name] =
            Ended{result.status != Status::failed && result.missing.empty(), cause};
      } else {
        run.tests[result.name] = entry_for(result, time);
      }
    }
  } catch (const Error& error) {
    run.failure = error.what();
  }
  return run;
}

std::variant<PrintedTimes::Entry, Ended> PrintedTimes::entry(std::size_t round, std::size_t side,
                                                             const std::string& test) {
  std::vector<std::size_t> order(programs_.size());
  std::iota(order.begin(), order.end(), 0);
  while (runs_[side].size() <= round) {
    std::ranges::shuffle(order, random_);
    for (const std::size_t next : order) {
      // One that has failed as a whole is not run again.
      const bool is_broken = !runs_[next].empty() && runs_[next].back().tests.empty();
      runs_[next].push_back(is_broken ? runs_[next].back() : make_run(*programs_[next]));
    }
  }
  const Run& run = runs_[side][round];
  const auto found = run.tests.find(test);
  if (found == run.tests.end()) return Ended{.message = run.failure};
  return found->second;
}

}  // namespace bench
