#include "measure/suite.hpp"

#include <algorithm>
#include <vector>

namespace bench {

void measure_suite(std::deque<Measurement>& suite, const Settings& settings, Launcher& launcher,
                   const std::function<void(const Progress&)>& show) {
  const Duration start = launcher.now();
  const auto elapsed = [&] { return launcher.now() - start; };
  const auto time_left = [&] { return std::max(*settings.total_time - elapsed(), Duration{}); };

  std::vector<Measurement*> open;
  for (Measurement& measurement : suite) {
    const std::size_t done = open.size();
    const auto to_do = static_cast<std::ptrdiff_t>(suite.size() - done);
    Progress progress{measurement.tests().back().name, done, suite.size()};
    const Duration each =
        done > 0 ? elapsed() / static_cast<std::ptrdiff_t>(done) : measurement.own_budget();
    progress.remaining = settings.total_time ? std::min(each * to_do, time_left()) : each * to_do;
    show(progress);
    measurement.advance(settings.total_time
                            ? std::min(measurement.own_budget(), time_left() / to_do)
                            : measurement.own_budget());
    open.push_back(&measurement);
  }
  if (!settings.total_time) return;

  // What is left goes to those without an answer, for as long as one of them can use it.
  for (bool was_used = true; was_used;) {
    std::erase_if(open, [](const Measurement* measurement) { return measurement->is_finished(); });
    was_used = false;
    auto to_do = std::ssize(open);
    for (Measurement* measurement : open) {
      const Duration before = measurement->spent();
      Duration budget = before + time_left() / to_do--;
      if (settings.max_time) budget = std::min(budget, measurement->own_budget());
      show({measurement->tests().back().name, suite.size() - open.size(), suite.size(),
            time_left()});
      measurement->advance(budget);
      was_used = was_used || measurement->spent() > before;
    }
  }
}

}  // namespace bench
