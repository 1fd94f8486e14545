#include "results/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/names.hpp"
#include "results/ratio.hpp"

namespace bench {
namespace {

Verdict verdict_of(const stats::Interval& interval, double margin) {
  if (interval.low > 1 + margin) return Verdict::slower;
  if (interval.high < 1 - margin) return Verdict::faster;
  if (interval.low >= 1 - margin && interval.high <= 1 + margin) return Verdict::same;
  return Verdict::undecided;
}

std::optional<bool> claim_holds(Claim claim, const stats::Interval& interval, double margin) {
  if (claim == Claim::faster_than) {
    if (interval.high < 1 - margin) return true;
    if (interval.low >= 1 - margin) return false;
  } else {
    if (interval.high <= 1 + margin) return true;
    if (interval.low > 1 + margin) return false;
  }
  return std::nullopt;
}

void decide(Judgement& judgement, const stats::Interval& interval, double margin,
            std::optional<Claim> claim) {
  judgement.verdict = verdict_of(interval, margin);
  if (claim) judgement.passed = claim_holds(*claim, interval, margin);
}

bool is_answered(const Judgement& judgement, const Criteria& criteria) {
  return criteria.claim ? judgement.passed.has_value() : judgement.verdict != Verdict::undecided;
}

bool is_at_margin(const Judgement& judgement, double margin) {
  return judgement.interval && judgement.interval->high - judgement.interval->low < margin / 4;
}

Warning what_would_settle(const Judgement& judgement, const Criteria& criteria, bool is_adaptive,
                          std::size_t samples) {
  const auto [low, high] = *judgement.interval;
  const double ratio = judgement.ratio;
  const bool near_upper_edge = criteria.claim ? criteria.claim == Claim::as_fast_as : ratio >= 1;
  const double edge = near_upper_edge ? 1 + criteria.margin : 1 - criteria.margin;
  const double reach = ratio < edge ? high - ratio : ratio - low;
  const double factor = std::max(2.0, std::ceil(std::pow(reach / (ratio - edge), 2)));
  if (is_at_margin(judgement, criteria.margin) || (high - low < criteria.margin && factor > 100)) {
    return {"at_margin", "the difference is too near the margin to call; choose another --margin"};
  }
  const double times = std::min(factor, 100.0);
  const std::string more =
      is_adaptive ? fmt::format("{} times as long (--max-time)", times)
                  : fmt::format("{} samples a side", times * static_cast<double>(samples));
  return {"too_noisy", fmt::format("about {}, or a wider --margin, should settle it", more)};
}

// Only a call of `slower` or `faster` must be rare across a whole suite, and so only a claim that
// rests on such a call pays for the suite's size.
void decide_in_suite(Judgement& judgement, const Ratio& ratio, const Criteria& criteria) {
  judgement.interval = ratio.interval(stats::error_rate);
  decide(judgement, *judgement.interval, criteria.margin, criteria.claim);
  judgement.is_noise = judgement.passed != false;
  if (!is_change(judgement.verdict)) return;
  const bool claim_rests_on_it =
      (judgement.verdict == Verdict::slower) == (criteria.claim == Claim::as_fast_as);
  const double alpha = stats::error_rate / static_cast<double>(criteria.suite_size);
  judgement.interval = ratio.interval(alpha);
  judgement.confidence = 1 - alpha;
  decide(judgement, *judgement.interval, criteria.margin,
         claim_rests_on_it ? criteria.claim : std::nullopt);
}

Judgement judge_metric(const Result& baseline, const Result& subject, const Criteria& criteria) {
  Judgement judgement;
  const auto below = baseline.metrics.find(criteria.metric);
  const auto above = subject.metrics.find(criteria.metric);
  if (below == baseline.metrics.end() || above == subject.metrics.end()) {
    judgement.warnings = {{"no_metric", fmt::format("the number of {} is unknown on one side; "
                                                    "compare the times instead",
                                                    criteria.metric)}};
    return judgement;
  }
  judgement.ratio = ratio_of(below->second, above->second);
  if (criteria.metric == "instructions" && baseline.counted_by != subject.counted_by) {
    judgement.warnings = {
        {"different_counters",
         "the sides' instructions were counted in different ways; count both in one run"}};
    return judgement;
  }
  const auto is_noisy = [&](const Result& side) {
    return side.metric_samples.contains(criteria.metric) &&
           side.metric_samples.at(criteria.metric).size() > 1;
  };
  const auto as_samples = [&](const Result& side) {
    return Result{.samples_ns = is_noisy(side) ? side.metric_samples.at(criteria.metric)
                                               : std::vector(2, side.metrics.at(criteria.metric))};
  };
  if ((is_noisy(baseline) || is_noisy(subject)) && criteria.rule == Rule::interval) {
    decide_in_suite(judgement, Ratio(as_samples(baseline), as_samples(subject), false), criteria);
    if (!is_answered(judgement, criteria)) {
      judgement.warnings = {{"noisy_counts",
                             "its count of instructions differs from process to process; give the "
                             "test a fixed seed, or widen --margin"}};
    }
    return judgement;
  }
  const double margin = criteria.rule == Rule::mean ? 0 : criteria.margin;
  decide(judgement, {judgement.ratio, judgement.ratio}, margin, criteria.claim);
  return judgement;
}

// Why these times cannot carry the verdict that their interval gives, if they cannot.
std::optional<Warning> objection(const Result& baseline, const Result& subject, const Ratio& ratio,
                                 const Criteria& criteria) {
  if (ratio.samples_a_side() < fewest_samples) {
    return Warning{"too_few_samples",
                   fmt::format("a verdict needs {} samples a side, and one side "
                               "has {}; take more (--samples), or use --rule mean",
                               fewest_samples, ratio.samples_a_side())};
  }
  // The clock's own cost pulls the ratio towards 1: it can hide a difference, but not make one.
  if ((has_warning(baseline, warning_code::clock_dominates) ||
       has_warning(subject, warning_code::clock_dominates)) &&
      !is_change(verdict_of(ratio.interval(stats::error_rate), criteria.margin))) {
    return Warning{"too_short",
                   fmt::format("calls this short can hide a difference; raise --iterations{}",
                               subject.clock == Clock::cpu ? ", or use --clock wall" : "")};
  }
  if (mostly_waits(baseline) && mostly_waits(subject)) {
    return Warning{"mostly_waits",
                   "both tests mostly wait, so their CPU time says little; use --clock wall"};
  }
  return std::nullopt;
}

// On the CPU clock, a change in waiting does not show.
std::optional<Warning> change_in_wall_time(Result baseline, Result subject, bool paired,
                                           const Criteria& criteria) {
  if (baseline.other_clock_samples_ns.empty() || subject.other_clock_samples_ns.empty()) return {};
  switch_clock(baseline, Clock::wall);
  switch_clock(subject, Clock::wall);
  const Ratio ratio(baseline, subject, paired);
  if (!is_change(verdict_of(ratio.interval(stats::error_rate), criteria.margin))) return {};
  return Warning{"wall_time_changed",
                 fmt::format("its CPU time shows no change, but its wall time is {:.3f} times the "
                             "baseline's; use --clock wall to judge that",
                             ratio.value())};
}

Judgement judge_time(const Result& baseline, const Result& subject, bool paired,
                     const Criteria& criteria) {
  Judgement judgement;
  if (baseline.samples_ns.empty() || subject.samples_ns.empty()) {
    judgement.warnings = {
        {"no_times", "one side has no times to compare; see the note on that side"}};
    return judgement;
  }
  // Equal samples are one run, held against itself.
  const bool may_drift = !paired && baseline.samples_ns != subject.samples_ns;
  const Ratio ratio(baseline, subject, paired, may_drift ? criteria.drift : 0);
  if (!paired) {
    judgement.warnings.push_back(
        {"unpaired",
         fmt::format("the sides were measured apart, so the interval allows for a drift "
                     "of {:g}% between the runs; compare two plugins to cancel it",
                     100 * criteria.drift)});
  }
  if (baseline.clock != subject.clock) {
    judgement.warnings.push_back(
        {"different_clocks",
         fmt::format(
             "the baseline has {} time and the subject {} time; record both with the same --clock",
             name_of(baseline.clock), name_of(subject.clock))});
  }
  if (criteria.rule == Rule::mean) {
    judgement.ratio = ratio.of_means();
    decide(judgement, {judgement.ratio, judgement.ratio}, 0, criteria.claim);
    return judgement;
  }

  judgement.ratio = ratio.value();
  if (const auto why_not = objection(baseline, subject, ratio, criteria)) {
    judgement.warnings.push_back(*why_not);
    judgement.is_noise =
        why_not->code == "too_few_samples" && criteria.claim &&
        claim_holds(*criteria.claim, {judgement.ratio, judgement.ratio}, criteria.margin) == true;
    return judgement;
  }
  decide_in_suite(judgement, ratio, criteria);
  if (baseline.clock == Clock::cpu && subject.clock == Clock::cpu &&
      !is_change(judgement.verdict)) {
    const auto change = change_in_wall_time(baseline, subject, paired, criteria);
    if (change) judgement.warnings.push_back(*change);
  }
  if (!is_answered(judgement, criteria) && may_drift && criteria.margin <= criteria.drift) {
    judgement.warnings.push_back(
        {"within_drift", fmt::format("separate runs can show no less than {:g}%; widen --margin "
                                     "beyond that, or measure both sides in one run",
                                     100 * criteria.drift)});
  } else if (!is_answered(judgement, criteria)) {
    const bool is_adaptive = paired && subject.method == Method::adaptive;
    judgement.warnings.push_back(
        what_would_settle(judgement, criteria, is_adaptive, ratio.samples_a_side()));
  }
  return judgement;
}

Judgement judge_as_they_are(const Result& baseline, const Result& subject, bool paired,
                            const Criteria& criteria) {
  if (criteria.metric != "time") return judge_metric(baseline, subject, criteria);
  return judge_time(baseline, subject, paired, criteria);
}

struct WorkRatio {
  std::string unit;
  double value = 1;
};

// The subject's work over the baseline's. Of two units, the one that does the subject no favour.
std::optional<WorkRatio> different_work(const Result& baseline, const Result& subject) {
  constexpr double rounding = 0.005;  // of the rates in other tools' files
  std::optional<WorkRatio> least;
  for (const auto& [unit, amount] : subject.work) {
    const auto other = baseline.work.find(unit);
    if (other == baseline.work.end() || !(amount > 0 && other->second > 0)) continue;
    const double ratio = amount / other->second;
    // A total that is the same at any count says nothing of an iteration.
    const double counts = static_cast<double>(subject.iterations.value_or(1)) /
                          static_cast<double>(baseline.iterations.value_or(1));
    if (ratio > 1 + rounding && std::abs(ratio * counts - 1) < rounding / 10) continue;
    if (!least || ratio < least->value) least = {unit, ratio};
  }
  return least && std::abs(least->value - 1) > rounding ? least : std::nullopt;
}

Judgement judge_by_work(const Result& baseline, Result subject, bool paired,
                        const Criteria& criteria, const WorkRatio& work) {
  for (double& time : subject.samples_ns) time /= work.value;
  for (double& time : subject.other_clock_samples_ns) time /= work.value;
  for (auto& [name, figures] : subject.metric_samples) {
    for (double& figure : figures) figure /= work.value;
  }
  for (auto& [name, figure] : subject.metrics) figure /= work.value;
  Judgement judgement = judge_as_they_are(baseline, subject, paired, criteria);
  judgement.unit = work.unit;
  judgement.warnings.push_back(
      {"per_unit", fmt::format("the sides declare different {0} for an iteration, so the ratio and "
                               "the verdict are per {1}",
                               work.unit, work.unit.substr(0, work.unit.size() - 1))});
  return judgement;
}

}  // namespace

Judgement judge(const Result& baseline, const Result& subject, bool paired,
                const Criteria& criteria) {
  if (baseline.status != Status::ok || subject.status != Status::ok) return {};
  const auto work = criteria.goes_by_work ? different_work(baseline, subject) : std::nullopt;
  Judgement judgement = work ? judge_by_work(baseline, subject, paired, criteria, *work)
                             : judge_as_they_are(baseline, subject, paired, criteria);
  if (only_unoptimised(baseline, subject) != nullptr) judgement.passed.reset();
  return judgement;
}

const Result* only_unoptimised(const Result& baseline, const Result& subject) {
  const bool below = has_warning(baseline, warning_code::unoptimised);
  if (below == has_warning(subject, warning_code::unoptimised)) return nullptr;
  return below ? &baseline : &subject;
}

void judge_all(Report& report) {
  for (Comparison& comparison : report.comparisons) {
    Criteria criteria = report.criteria.value();
    criteria.margin = margin_of(report, comparison);
    comparison.judgement = judge(report.results[comparison.baseline],
                                 report.results[comparison.subject], comparison.paired, criteria);
  }
}

bool would_answer(const stats::Interval& interval, const Criteria& criteria) {
  Judgement judgement;
  decide(judgement, interval, criteria.margin, criteria.claim);
  return is_answered(judgement, criteria);
}

bool is_settled(const Judgement& judgement, const Criteria& criteria) {
  return is_answered(judgement, criteria) || is_at_margin(judgement, criteria.margin);
}

}  // namespace bench
