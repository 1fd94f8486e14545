#include "measure/stopping.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "measure/thresholds.hpp"
#include "results/judge.hpp"
#include "results/summary.hpp"
#include "stats/interval.hpp"

namespace bench {
namespace {

// A gate must have its answer. So must a suspect, where even the nearer half of the interval lies
// beyond the margin. A suite always has some by chance, so there only those with few samples count.
bool needs_answer(const Judgement& judgement, std::size_t pairs, const Criteria& criteria) {
  const bool is_suspect = (judgement.ratio + judgement.interval->low) / 2 > 1 + criteria.margin;
  return criteria.claim ||
         (is_suspect && (criteria.suite_size == 1 || pairs < threshold::enough_samples));
}

// No likely ratio would be decided by the interval that the whole budget gives.
bool is_hopeless(const Judgement& judgement, const Criteria& criteria, double share_spent) {
  const double reach = (judgement.interval->high - judgement.interval->low) / 2;
  const double last_reach = reach * std::sqrt(share_spent);
  const double low = judgement.ratio - reach / 2;
  const double high = judgement.ratio + reach / 2;
  return std::isfinite(reach) &&
         std::ranges::none_of(std::array{low, high, std::clamp(1.0, low, high)}, [&](double ratio) {
           return would_answer({ratio - last_reach, ratio + last_reach}, criteria);
         });
}

// A lone test has no baseline.
std::optional<Duration> time_wanted(const Result* baseline, const Result& subject,
                                    const Settings& settings, const Effort& effort) {
  Criteria criteria = settings.criteria;
  const std::size_t samples = subject.samples_ns.size();
  if (samples < fewest_samples) return Duration::max();
  const bool has_enough = samples >= threshold::enough_samples;
  const Duration patience = std::min<Duration>(threshold::patience, effort.budget);
  if (!has_enough && effort.spent < patience) return patience;

  const auto time_for = [&](std::size_t count) -> Duration {
    return effort.spent * (2 * count - 1) / (2 * samples);
  };
  const Duration usual =
      samples < effort.fewest ? std::max(effort.budget, time_for(effort.fewest)) : effort.budget;
  if (baseline == nullptr) {
    const Summary summary = summarize(subject);
    const double width = summary.interval_ns->high - summary.interval_ns->low;
    return width <= criteria.margin * *summary.mean_ns ? std::nullopt : std::optional(usual);
  }

  criteria.rule = Rule::interval;  // bare means always give an answer
  const Judgement judgement = judge(*baseline, subject, true, criteria);
  if (!judgement.interval) return std::nullopt;
  if (is_settled(judgement, criteria)) {
    const auto [low, high] = *judgement.interval;
    const bool is_vague = high > threshold::size_precision * low ||
                          (settings.explains && high - low > threshold::explained_precision *
                                                                 std::abs(judgement.ratio - 1));
    return is_change(judgement.verdict) && is_vague ? std::optional(usual) : std::nullopt;
  }
  const bool is_stretched = effort.may_stretch && needs_answer(judgement, samples, criteria);
  const Duration budget =
      is_stretched ? std::max(effort.budget * threshold::suspect_stretch,
                              effort.fewest != 0 ? time_for(threshold::enough_samples) : Duration{})
                   : usual;
  const double share_spent = std::chrono::duration<double>(effort.spent) / budget;
  return has_enough && is_hopeless(judgement, criteria, share_spent) ? Duration{} : budget;
}

}  // namespace

std::optional<Duration> settle_sides(Rung& rung, const Settings& settings, const Effort& effort) {
  const auto result_of = [&](const Rung::Side& side) {
    Result result{.method = Method::adaptive,
                  .estimator = Estimator::sequential_mean,
                  .samples_ns = side.costs()};
    result.work = work_of(side.samples);
    return result;
  };
  const Result baseline = result_of(rung.sides[0]);
  const bool is_alone = rung.sides.size() == 1;
  std::optional<Duration> longest;
  for (Rung::Side& side : std::span(rung.sides).subspan(is_alone ? 0 : 1)) {
    if (side.is_settled) continue;
    const auto wanted =
        time_wanted(is_alone ? nullptr : &baseline, result_of(side), settings, effort);
    side.is_settled = !wanted;
    longest = std::max(longest, wanted);
  }
  rung.sides[0].is_settled = !longest;

  const std::size_t samples = rung.size();
  rung.next_look = stats::look_after(samples);
  rung.has_enough = rung.has_enough || rung.spent >= longest ||
                    samples >= threshold::enough_samples ||
                    (samples >= fewest_samples && rung.spent >= threshold::lone_budget);
  return longest;
}

}  // namespace bench
