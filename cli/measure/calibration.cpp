#include "measure/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "measure/rounds.hpp"

namespace bench {
namespace {

constexpr double largest_step = 10;

// Longer calls are not repeated to rule out a disturbance: it would be small beside them.
constexpr double long_call_ns = 30e6;

// A first call that is slower by less than this share may be timed.
constexpr double steady_start = 0.02;

Timing quickest(Timing first, Crew& crew, std::size_t side, std::uint64_t count, int tries) {
  while (--tries > 0 && busy_time(first) < long_call_ns) {
    Timing again = crew.call(side, count);
    if (busy_time(again) < busy_time(first)) first = again;
  }
  return first;
}

// A runtime such as Go's has threads that mostly sleep.
bool keeps_threads_busy(const Timing& call) {
  return call.shared_work && (call.waits != 0 || call.cpu > call.span * 1.2);
}

}  // namespace

std::uint64_t to_count(double count) {
  return static_cast<std::uint64_t>(
      std::clamp(std::round(count), 1.0, static_cast<double>(max_calibrated_count)));
}

std::uint64_t Pace::count_for(double nanoseconds) const {
  return batch * to_count(nanoseconds / per_iteration / static_cast<double>(batch));
}

double Pace::time_of(std::uint64_t count) const {
  const double batches = std::ceil(static_cast<double>(count) / static_cast<double>(batch));
  return count == 0 ? 0 : per_call + per_iteration * batches * static_cast<double>(batch);
}

void Pace::learn_from(const Timing& call) {
  per_iteration = std::max(busy_time(call) - per_call, 1.0) / static_cast<double>(call.iterations);
}

std::optional<Pace> calibrate(Crew& crew, std::size_t side, double slice_ns) {
  const Timing opening = crew.call(side, 1);
  const double first = busy_time(opening);
  const std::uint64_t batch = opening.iterations;
  std::uint64_t count = 2 * batch;
  Timing many = crew.call(side, count);
  // Setup, whether once or on each call, would make the second take less than twice the first.
  if (first > long_call_ns && std::abs(busy_time(many) / first / 2 - 1) < steady_start) {
    return Pace{.per_iteration = busy_time(many) / static_cast<double>(count),
                .batch = batch,
                .has_slow_start = false};
  }

  const Timing few = quickest(crew.call(side, 1), crew, side, 1, 3);
  const double enough = std::max(slice_ns / 2, busy_time(few) / 2);
  const auto growth = [&] { return busy_time(many) - busy_time(few); };
  const auto shows_growth = [&] { return growth() >= enough && many.iterations > few.iterations; };
  for (;; many = crew.call(side, count)) {
    if (shows_growth()) many = quickest(many, crew, side, count, 3);
    if (shows_growth()) break;
    if (count >= max_calibrated_count) return std::nullopt;
    const double step = growth() > 0 ? std::min(2 * enough / growth(), largest_step) : largest_step;
    count = to_count(static_cast<double>(count) * std::max(step, 2.0));
  }
  const double per_iteration = growth() / static_cast<double>(many.iterations - few.iterations);
  const double per_call = busy_time(few) - per_iteration * static_cast<double>(few.iterations);
  return Pace{.per_iteration = per_iteration,
              .per_call = std::max(per_call, 0.0),
              .setup = std::max(first - busy_time(few), 0.0),
              .batch = batch,
              .has_entry_cost =
                  per_call > std::max(per_iteration * static_cast<double>(batch), slice_ns / 100),
              .keeps_threads_busy = keeps_threads_busy(many)};
}

Pace pace_at(std::uint64_t count, Crew& crew, std::size_t side) {
  const double first = busy_time(crew.call(side, count));
  const Timing later = crew.call(side, count);
  Pace pace{.setup = std::max(first - busy_time(later), 0.0), .batch = later.iterations};
  pace.has_slow_start = pace.setup > first * steady_start;
  pace.learn_from(later);
  return pace;
}

Timing climb_to(double target_ns, Crew& crew, std::size_t side, const Pace& pace, Timing from) {
  const auto time_of = [&](const Timing& call) {
    return std::max(busy_time(call) - pace.per_call, 1.0);
  };
  double power = 1;  // of the count, by which the time grows
  while (time_of(from) * 1.1 < target_ns && from.iterations < max_calibrated_count) {
    // Equal steps, so that those before the last add little to the time.
    const double short_by = std::pow(target_ns / time_of(from), 1 / power);
    const double step = std::pow(short_by, 1 / std::ceil(std::log(short_by) / std::log(20)));
    Timing next = crew.call(side, to_count(std::ceil(static_cast<double>(from.iterations) * step)));
    const double seen = std::log(time_of(next) / time_of(from)) / std::log(step);
    if (step > 2 && seen > 1.5) power = seen;
    from = std::move(next);
  }
  return from;
}

}  // namespace bench
