#include "measure/measurement.hpp"

#include <algorithm>
#include <utility>

#include "measure/calibration.hpp"
#include "measure/counts.hpp"
#include "measure/survey.hpp"
#include "results/judge.hpp"
#include "results/summary.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

constexpr Duration comparison_budget = 5s;
constexpr Duration lone_budget = 250ms;

// Quick samples are not looked at before there are this many, so that a rare kind of process has
// its chance to turn up.
constexpr std::size_t first_look = 10;
constexpr Duration first_look_time = 500ms;

// A slower start is not repeated unasked for counting.
constexpr double quick_start_ns = 200e6;

}  // namespace

Measurement::Measurement(std::vector<Test> tests, const Settings& settings, Launcher& launcher,
                         std::uint64_t seed)
    : tests_(std::move(tests)), settings_(settings), launcher_(launcher), random_(seed) {
  for (const Test& test : tests_) {
    tallies_.emplace_back(test, settings);
    open_.push_back(&test);
  }
}

Duration Measurement::own_budget() const {
  const bool is_quick = tests_.size() == 1 && settings_.method == Method::adaptive;
  return settings_.max_time.value_or(is_quick ? lone_budget : comparison_budget) *
         std::max<std::ptrdiff_t>(std::ssize(tests_) - 1, 1);
}

std::size_t Measurement::index_of(const Test* test) const {
  return static_cast<std::size_t>(test - tests_.data());
}

void Measurement::advance(Duration budget) {
  // A step is not begun if one like the last would overrun the budget.
  while (!is_finished() && (spent_ + last_step_ < budget || !has_enough_samples())) {
    const Duration start = launcher_.now();
    try {
      step(budget);
    } catch (const TestEnded& ended) {
      tallies_[index_of(ended.test)].end(ended.how);
      close(ended.test);
    } catch (const NoRate& flat) {
      tallies_[index_of(flat.test)].result().warnings.push_back(
          {"no_rate",
           "its time does not depend on the count: the body was optimised away, or ignores the "
           "count; loop that many times, and pass each result to the optimiser barrier"});
      close(flat.test);
    }
    last_step_ = launcher_.now() - start;
    spent_ += last_step_;
  }
  has_results_ = true;
}

void Measurement::step(Duration budget) {
  if (!plan_) {
    plan_ = make_plan(launcher_, open_, settings_, budget, random_);
    std::vector<CountedTest> counted;
    for (const Plan::Side& side : plan_->sides) {
      counted.push_back({side.test, &tallies_[index_of(side.test)].result()});
      counted.back().result->warnings = side.warnings;
    }
    const bool is_quick = plan_->start_ns < quick_start_ns;
    add_counts(counted, settings_, tests_.size() > 1 && is_quick, launcher_);
    return;
  }
  const auto samples = take_samples(launcher_, *plan_, settings_, random_);
  for (std::size_t side = 0; side < samples.size(); ++side) {
    tallies_[index_of(open_[side])].add(samples[side]);
  }
  close_settled();
}

void Measurement::close(const Test* test) {
  std::erase(open_, test);
  if (plan_) std::erase_if(plan_->sides, [&](const Plan::Side& side) { return side.test == test; });
}

bool Measurement::has_enough_samples() const {
  return settings_.method == Method::adaptive &&
         tallies_[index_of(open_[0])].result().samples_ns.size() >= fewest_samples;
}

void Measurement::close_settled() {
  const std::size_t samples = tallies_[index_of(open_[0])].result().samples_ns.size();
  if (settings_.method != Method::adaptive) {
    if (samples == settings_.samples) open_.clear();
    return;
  }
  if (samples < fewest_samples || (samples < first_look && spent_ < first_look_time)) return;

  const bool had_subjects = has_subjects();
  for (const Test* test : std::vector(open_.begin() + (had_subjects ? 1 : 0), open_.end())) {
    Result& result = tallies_[index_of(test)].result();
    result.stopped_early = true;  // selects the interval that may be looked at after every sample
    result.stopped_early = is_known(result, had_subjects);
    if (!result.stopped_early) continue;
    close(test);
    has_results_ = true;
  }
  if (had_subjects && !has_subjects()) {
    tallies_[0].result().stopped_early = true;
    open_.clear();
  }
}

bool Measurement::has_subjects() const { return open_.size() > 1 && index_of(open_[0]) == 0; }

bool Measurement::is_known(const Result& result, bool is_subject) const {
  Criteria criteria = settings_.criteria;
  if (criteria.metric != "time") return true;
  if (is_subject) {
    criteria.rule = Rule::interval;  // bare means always give an answer
    const Judgement judgement = judge(tallies_[0].result(), result, true, criteria);
    return !judgement.interval || is_settled(judgement, criteria);
  }
  if (tests_.size() > 1) return true;  // the other side has failed, so nothing is left to decide
  const Summary summary = summarize(result);
  return summary.interval_ns->high - summary.interval_ns->low <= criteria.margin * *summary.mean_ns;
}

std::vector<Result> Measurement::results() const {
  const Duration error = launcher_.clock_error(settings_.clock);
  std::vector<Result> results;
  results.reserve(tallies_.size());
  for (const Tally& tally : tallies_)
    results.push_back(tally.finish(error, settings_.iterations.has_value()));
  return results;
}

}  // namespace bench
