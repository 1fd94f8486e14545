#include "measure/pace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "measure/thresholds.hpp"

namespace bench {
namespace {

constexpr double largest_step = 20;  // one leap could take minutes where the cost grows

// How the time grows with the count, up to that call.
double power_at(const std::vector<Pace::Call>& calls, std::size_t index) {
  if (index == 0) return 1;
  const double counts = calls[index].count / calls[index - 1].count;
  const double power = std::log(calls[index].time / calls[index - 1].time) / std::log(counts);
  return counts >= 2 && power > 1.5 ? power : 1;
}

// The last call that is not far beyond `value`, or else the first.
std::size_t call_near(const std::vector<Pace::Call>& calls, double Pace::Call::*part,
                      double value) {
  std::size_t index = calls.size() - 1;
  while (index > 0 && calls[index].*part > 4 * value) --index;
  return index;
}

class Probe {
 public:
  Probe(Launcher& launcher, const Test& test, std::optional<std::uint64_t> fixed_count)
      : running_(launcher, test, {.portion = fixed_count.value_or(0)}), pace_{.test = &test} {
    if (fixed_count) pace_.most = std::numeric_limits<std::uint64_t>::max();
    const Duration loaded = launcher.now();
    const Timing opening = running_.call(fixed_count.value_or(1));
    pace_.batch = opening.iterations;
    pace_.setup = static_cast<double>((launcher.now() - loaded).count());
    one_ = busy_time(opening);
    may_have_entry_ = running_.facts().is_plain && !fixed_count;
  }

  Pace run(double reach) {
    const double two = time_of(pace_.nearest(2 * batch()), 1);
    // Setup, whether once or on each call, would make that less than twice the first.
    if (one_ > threshold::turns.back() && std::abs(two / one_ - 2) < 0.2) {
      pace_.calls = {{2 * batch(), two}};
    } else {
      one_ = time_of(pace_.batch, 3);
      climb(reach);
      find_entry();
    }
    pace_.setup = std::max(pace_.setup - pace_.time_of(pace_.batch), 0.0);
    pace_.memory_bytes = running_.finish().peak_memory_bytes.value_or(0);
    return pace_;
  }

 private:
  double batch() const { return static_cast<double>(pace_.batch); }

  // The quickest of some tries. A disturbance is small beside a long call, so one of those will do.
  double time_of(std::uint64_t count, int tries) {
    double quickest = std::numeric_limits<double>::max();
    do {
      const Timing call = running_.call(count);
      pace_.only_computes = call.only_computed;
      quickest = std::min(quickest, busy_time(call));
    } while (--tries > 0 && quickest < 3 * threshold::turns.back());
    return quickest;
  }

  // Keeps the calls that are clearly longer than that of one batch.
  void climb(double reach) {
    auto& calls = pace_.calls;
    const double clear = std::max(threshold::turns[0], one_) / 2;
    for (std::uint64_t count = pace_.nearest(2 * batch());;) {
      const auto iterations = static_cast<double>(count);
      double time = time_of(count, 1);
      const double expected = calls.empty() ? one_ + clear : 1.5 * (one_ + pace_.time_of(count));
      if (time > expected) time = std::min(time, time_of(count, 2));
      const double more = time - one_;
      if (more >= clear) calls.push_back({iterations, more * iterations / (iterations - batch())});

      const double wanted =
          calls.empty() ? largest_step * iterations : static_cast<double>(pace_.count_for(reach));
      const double steps = std::ceil(std::log(wanted / iterations) / std::log(largest_step));
      const double step = calls.empty() ? std::clamp(2 * clear / std::max(more, 1.0), 2.0, 10.0)
                                        : std::pow(wanted / iterations, 1 / std::max(steps, 1.0));
      const std::uint64_t next = pace_.nearest(iterations * step);
      if (next <= count && more < clear) throw NoRate{pace_.test};
      if (next <= count || (!calls.empty() && wanted < 2 * iterations)) return;
      count = next;
    }
  }

  // Less than a quarter of an iteration cannot be told from noise.
  void find_entry() {
    if (!may_have_entry_) return;
    const double iteration = pace_.calls[0].time / pace_.calls[0].count;
    if (one_ < threshold::turns[1]) one_ = std::min(one_, time_of(1, 3));  // now that it is warm
    if (one_ > 1.25 * iteration) pace_.entry = one_ - iteration;
  }

  RunningTest running_;
  Pace pace_;
  double one_ = 0;  // the time of one batch
  bool may_have_entry_ = false;
};

}  // namespace

std::uint64_t Pace::nearest(double count) const {
  const std::uint64_t most_batches = std::max<std::uint64_t>(most / batch, 1);
  const double batches = std::clamp(std::round(count / static_cast<double>(batch)), 1.0, 1e18);
  return batch * std::min(static_cast<std::uint64_t>(batches), most_batches);
}

std::uint64_t Pace::count_for(double time) const {
  const std::size_t near = call_near(calls, &Call::time, time);
  return nearest(calls[near].count * std::pow(time / calls[near].time, 1 / power_at(calls, near)));
}

double Pace::time_of(std::uint64_t count) const {
  const auto iterations = static_cast<double>(count);
  const std::size_t near = call_near(calls, &Call::count, iterations);
  return calls[near].time * std::pow(iterations / calls[near].count, power_at(calls, near));
}

double Pace::growth() const {
  const Call& last = calls.back();
  const Call& earlier = calls[call_near(calls, &Call::count, last.count / 32)];
  return last.time / last.count / (earlier.time / earlier.count);
}

void Pace::learn_from(const Timing& call, const Closing& closing) {
  const auto count = static_cast<double>(call.iterations);
  if (count > calls.back().count) calls.push_back({count, std::max(busy_time(call) - entry, 1.0)});
  only_computes = only_computes && call.only_computed;
  memory_bytes = std::max(memory_bytes, closing.peak_memory_bytes.value_or(0));
}

Pace probe(Launcher& launcher, const Test& test, std::optional<std::uint64_t> fixed_count,
           double reach) {
  return Probe(launcher, test, fixed_count).run(reach);
}

}  // namespace bench
