#include "measure/measurement.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "count/counts.hpp"
#include "measure/tally.hpp"
#include "measure/thresholds.hpp"
#include "results/judge.hpp"

namespace bench {
namespace {

Warning no_rate() {
  return {std::string(warning_code::no_rate),
          "its time does not depend on the count: the body was optimised away, or ignores the "
          "count; loop that many times, and pass each result to BENCH_KEEP or bench::keep"};
}

// Tests share the runs of a program that prints its times, and each is charged for them.
Duration time_of_runs(std::span<const Sample> samples) {
  Duration time{};
  for (const Sample& sample : samples) time += sample.slice.span;
  return time;
}

}  // namespace

Measurement::Measurement(std::vector<Test> tests, const Settings& settings, Duration clock_error,
                         std::uint64_t seed)
    : tests_(std::move(tests)), settings_(settings), clock_error_(clock_error), random_(seed) {
  const bool is_watched = settings.method == Method::adaptive;
  for (const Test& test : tests_) {
    results_.push_back({.name = test.name,
                        .operand = test.plugin->operand,
                        .method = settings.method,
                        .estimator = is_watched ? Estimator::sequential_mean : Estimator::mean,
                        .clock = settings.clock,
                        .plugin_hash = test.plugin->hash});
    paces_.push_back({.test = &test, .only_computes = kind() == TestKind::function});
  }
}

std::size_t Measurement::index_of(const Test* test) const {
  return static_cast<std::size_t>(test - tests_.data());
}

std::optional<Task> Measurement::next_task() {
  if (!tasks_.any_waits() && !paces_.empty()) plan();
  return tasks_.take();
}

// When a test ends, the others start over without it.
void Measurement::queue(const char* phase, std::size_t cores, const Tasks::Work& work) {
  const auto without = [this](const Test* test) {
    std::erase_if(paces_, [&](const Pace& pace) { return pace.test == test; });
    tasks_.drop_all();
    ladder_.clear();
    time_wanted_.reset();
    return &results_[index_of(test)];
  };
  tasks_.add(phase, cores, [=](Launcher& launcher) -> Tasks::Outcome {
    try {
      return work(launcher);
    } catch (const TestEnded& ended) {
      return [=](Duration) {
        Result* result = without(ended.test);
        result->status = ended.how.skipped ? Status::skipped : Status::failed;
        result->message = ended.how.message;
        result->warnings.clear();
      };
    } catch (const NoRate& flat) {
      return [=](Duration) { without(flat.test)->warnings.push_back(no_rate()); };
    }
  });
}

void Measurement::plan() {
  if (ladder_.empty() && !is_running())
    kind() == TestKind::function ? prepare() : prepare_programs();
  if (ladder_.empty()) return;
  if (step_.needs != nullptr && !awaits_witness_) {
    awaits_witness_ = true;
    return queue_samples(witnesses_.*step_.needs);
  }
  Rung& rung = ladder_[step_.rung];
  // Long runs learn their counts from the first, and the other methods take no sample too many.
  const bool may_overlap =
      kind() == TestKind::function && (rung.recipe.takes_turns || witnesses_.alone.size() != 0);
  if (is_running() && !may_overlap) return;
  if (rung.spent < time_wanted_) return queue_samples(rung);
  if (!is_running() && !std::exchange(is_body_checked_, true)) queue_body_checks();
}

void Measurement::prepare() {
  const bool is_timed = settings_.criteria.metric == "time";
  const bool needs_pace =
      is_timed && (settings_.method == Method::adaptive || !settings_.iterations);
  for (Pace& side : paces_) {
    if (!needs_pace || !side.calls.empty()) continue;
    queue("probe", 1, [this, &side, test = side.test](Launcher& launcher) {
      Pace pace = probe(launcher, *test, settings_.iterations, threshold::turns.back());
      if (settings_.min_time != Duration{}) pace.most = UINT64_MAX;  // made in portions
      return [&side, pace](Duration) { side = pace; };
    });
  }
  if (!tasks_.any_waits() && !is_counted_) queue_counts();
  if (!tasks_.any_waits() && is_timed) build_ladder();
}

// A program that prints its times was warmed up by the run that listed its tests.
void Measurement::prepare_programs() {
  const Recipe recipe = program_recipe(paces_, settings_);
  if (kind() == TestKind::command && !is_warm_ &&
      (settings_.method != Method::single_call || settings_.warmup)) {
    return queue("probe", settings_.jobs, [=, this](Launcher& launcher) {
      take_samples(launcher, recipe, settings_, 0);
      return [this](Duration) { is_warm_ = true; };
    });
  }
  witnesses_.alone = {.sides = std::vector<Rung::Side>(paces_.size())};
  ladder_ = {{.recipe = recipe, .sides = witnesses_.alone.sides}};
  step_ = {.needs = nullptr};
  time_wanted_ = Duration::max();
}

void Measurement::queue_counts() {
  // The other methods promise exactly which calls are made, and a slow start is not repeated
  // unasked.
  const bool is_routine =
      paces_.size() > 1 && settings_.method == Method::adaptive && !settings_.iterations &&
      std::ranges::max(paces_, {}, &Pace::setup).setup < threshold::long_run / 10;
  if (!needs_counts(settings_, is_routine)) return;
  std::vector<const Test*> tests(paces_.size());
  std::ranges::transform(paces_, tests.begin(), &Pace::test);
  queue("counts", 1, [=, this](Launcher& launcher) {
    return [=, this, found = count_metrics(tests, settings_, is_routine, launcher)](Duration) {
      is_counted_ = true;
      for (std::size_t side = 0; side < tests.size(); ++side) {
        add_counts(results_[index_of(tests[side])], found[side]);
      }
    };
  });
}

void Measurement::build_ladder() {
  const Rung empty{.sides = std::vector<Rung::Side>(paces_.size())};
  const double shortest = 20 * static_cast<double>(clock_error_.count());
  const bool is_adaptive = settings_.method == Method::adaptive;
  tasks_.drop_all();
  witnesses_ = {empty, empty};
  ladder_.clear();
  if (is_adaptive && settings_.min_time == Duration{}) {
    witnesses_.paired.recipe = long_run_in_turns(paces_, shortest);
    for (Recipe& recipe : recipes_in_turns(paces_, shortest)) {
      ladder_.emplace_back(empty).recipe = std::move(recipe);
    }
  }
  ladder_.push_back(empty);
  if (!is_adaptive) ladder_[0].recipe = fixed_recipe(paces_, settings_, shortest);
  step_ = {.needs = is_adaptive ? &Witnesses::alone : nullptr};
  time_wanted_ = Duration::max();
  awaits_witness_ = false;
}

// Runs of one length would each hold k pauses or k + 1, and the first few might all agree on a
// wrong ratio. So the lengths are drawn, unless the cost depends on them.
Recipe Measurement::next_long_run(bool is_witness) {
  const double length =
      std::max({threshold::long_run, 20 * static_cast<double>(clock_error_.count()),
                static_cast<double>(settings_.min_time.count())});
  // The first shows each side for the whole length, even if that takes unequal counts.
  if (is_witness)
    return long_run(paces_, length, threshold::turns[1], witnesses_.alone.size() != 0);
  std::uniform_real_distribution<double> share;
  const double more = std::ranges::any_of(paces_, &Pace::grows) ? 0 : share(random_) / 4;
  return long_run(paces_, (1 + more) * length, (1 + share(random_)) * threshold::long_warmup, true);
}

// Sides that live alone are tasks of their own, and so can run on different cores at once.
void Measurement::queue_samples(Rung& rung) {
  const bool is_adaptive = settings_.method == Method::adaptive;
  if (is_adaptive && !rung.recipe.takes_turns)
    rung.recipe = next_long_run(&rung == &witnesses_.alone);
  std::vector<std::vector<std::size_t>> parts;
  for (std::size_t side = 0; side < paces_.size(); ++side) {
    if (rung.sides[side].is_settled) continue;
    if (parts.empty() || !rung.recipe.takes_turns) parts.emplace_back();
    parts.back().push_back(side);
  }
  std::ranges::shuffle(parts, random_);

  const auto samples = std::make_shared<std::vector<std::optional<Sample>>>(paces_.size());
  const auto parts_left = std::make_shared<std::size_t>(parts.size());
  const std::uint64_t seed = random_();
  const char* phase = !is_adaptive                                               ? "samples"
                      : rung.recipe.takes_turns && !rung.recipe.keeps_all_rounds ? "turns"
                                                                                 : "long_runs";
  for (const auto& sides : parts) {
    Recipe recipe = rung.recipe;
    recipe.sample_number = rung.size();
    recipe.sides.clear();
    for (const std::size_t side : sides) recipe.sides.push_back(rung.recipe.sides[side]);
    const std::size_t cores = is_adaptive ? cores_needed(paces_, settings_.jobs) : settings_.jobs;
    queue(phase, cores, [=, this, &rung](Launcher& launcher) {
      return
          [=, this, &rung, taken = take_samples(launcher, recipe, settings_, seed)](Duration time) {
            rung.spent += kind() == TestKind::printed_time ? time_of_runs(taken) : time;
            for (std::size_t i = 0; i < sides.size(); ++i) (*samples)[sides[i]] = taken[i];
            if (--*parts_left == 0) record(rung, std::move(*samples));
          };
    });
  }
}

// A call of a fixed count that takes no time may be short, or may have lost its body.
void Measurement::queue_body_checks() {
  for (std::size_t side = 0;
       side < paces_.size() && settings_.iterations && kind() == TestKind::function; ++side) {
    const Timing& slice = ladder_[step_.rung].sides[side].samples[0].slice;
    const std::uint64_t calls =
        std::max<std::uint64_t>(slice.iterations / *settings_.iterations, 1);
    if (busy_time(slice) > 3 * threshold::costly_entry * static_cast<double>(calls)) continue;
    tasks_.add("probe", 1, [this, test = paces_[side].test](Launcher& launcher) -> Tasks::Outcome {
      try {
        probe(launcher, *test, std::nullopt, threshold::turns[0]);
      } catch (const NoRate&) {
        return [=, this](Duration) { results_[index_of(test)].warnings.push_back(no_rate()); };
      } catch (const TestEnded&) {  // it need not work at any other count
      }
      return [](Duration) {};
    });
  }
}

void Measurement::record(Rung& rung, std::vector<std::optional<Sample>> samples) {
  for (std::size_t side = 0; side < samples.size(); ++side) {
    if (!rung.sides[side].is_settled) rung.sides[side].samples.push_back(std::move(*samples[side]));
  }
  if (settings_.method != Method::adaptive) {
    if (rung.size() == settings_.samples) time_wanted_.reset();
    return;
  }
  const bool is_witness = &rung == &witnesses_.alone || &rung == &witnesses_.paired;
  if (is_witness) awaits_witness_ = false;
  if (&rung == &witnesses_.alone && rung.size() == 1) learn_from_first_run();
  if (&rung != &ladder_[step_.rung] ? is_witness || !rung.recipe.takes_turns
                                    : rung.size() >= rung.next_look || rung.spent >= time_wanted_) {
    look();
  }
}

// It is made again if it fell short, and so is everything else if the tests need more room.
void Measurement::learn_from_first_run() {
  const auto needs = [this] {
    return std::pair(cores_needed(paces_, settings_.jobs), all_only_compute(paces_));
  };
  const auto needs_before = needs();
  for (std::size_t side = 0; side < paces_.size(); ++side) {
    const Sample& sample = witnesses_.alone.sides[side].samples[0];
    paces_[side].learn_from(sample.slice, sample.closing);
  }
  if (needs() != needs_before) return build_ladder();

  const Rung run =
      std::exchange(witnesses_.alone, {.sides = std::vector<Rung::Side>(paces_.size())});
  const Recipe proper = next_long_run(true);
  const auto is_long_enough = [](const Recipe::Side& made, const Recipe::Side& wanted) {
    return static_cast<double>(made.count) > 0.85 * static_cast<double>(wanted.count);
  };
  if (std::ranges::equal(run.recipe.sides, proper.sides, is_long_enough)) witnesses_.alone = run;
}

void Measurement::look() {
  for (std::size_t index = ladder_.size(); index != step_.rung;) {
    Rung& rung = ladder_[index = step_.rung];
    time_wanted_ = settle_sides(rung, settings_, effort_on(rung));
    if (kind() == TestKind::function) step_ = choose_rung(ladder_, witnesses_, settings_.criteria);
  }
}

Effort Measurement::effort_on(const Rung& rung) const {
  const auto sides = std::ssize(paces_);
  const Duration for_functions = sides == 1 ? threshold::lone_budget : threshold::comparison_budget;
  const Duration usual = kind() == TestKind::command ? threshold::program_budget : for_functions;
  Effort effort{rung.spent,
                settings_.max_time.value_or(usual) * std::max<std::ptrdiff_t>(sides - 1, 1),
                !settings_.max_time && !allowance_};
  if (effort.may_stretch && kind() != TestKind::function)
    effort.fewest = threshold::program_samples;
  if (!allowance_) return effort;
  const auto cores = static_cast<std::ptrdiff_t>(cores_needed(paces_, settings_.jobs));
  const Duration most = rung.spent + std::max(*allowance_ - tasks_.core_time, Duration{}) / cores;
  effort.budget = has_left_overs_ && !settings_.max_time ? most : std::min(effort.budget, most);
  return effort;
}

void Measurement::allow(Duration more, bool is_left_over) {
  allowance_ = tasks_.core_time + more;
  has_left_overs_ = is_left_over;
  if (!is_answered()) look();
}

std::vector<Result> Measurement::results() const {
  std::vector<Result> results = results_;
  for (std::size_t side = 0; side < paces_.size(); ++side) {
    Result& result = results[index_of(paces_[side].test)];
    result.phases_ns = tasks_.phases_ns;
    if (ladder_.empty() || has_warning(result, warning_code::no_rate)) continue;
    add_samples(result, ladder_[step_.rung], step_.scale, side, paces_[side], settings_,
                clock_error_);
    if (witnesses_.alone.size() != 0)
      result.recipe->long_runs =
          witnesses_.alone.size() + witnesses_.paired.size() + ladder_.back().size();
  }
  return results;
}

}  // namespace bench
