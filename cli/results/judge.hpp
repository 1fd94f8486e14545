#pragma once

#include <cstddef>

#include "results/report.hpp"

namespace bench {

// With fewer samples on a side, the interval rule gives no verdict.
inline constexpr std::size_t fewest_samples = 4;

Judgement judge(const Result& baseline, const Result& subject, bool paired,
                const Criteria& criteria);

// The side that is known to be built without optimisation while the other is not, or null.
const Result* only_unoptimised(const Result& baseline, const Result& subject);

// Fills in the judgement of each comparison.
void judge_all(Report& report);

bool would_answer(const stats::Interval& interval, const Criteria& criteria);

// Whether more samples are of no use: the question is answered, or the ratio is known to lie right
// at the margin.
bool is_settled(const Judgement& judgement, const Criteria& criteria);

}  // namespace bench
