#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "results/result.hpp"
#include "stats/interval.hpp"

namespace bench {

enum class Verdict { same, faster, slower, undecided };
enum class Claim { faster_than, as_fast_as };
enum class Rule { interval, mean };

constexpr bool is_change(Verdict verdict) {
  return verdict == Verdict::slower || verdict == Verdict::faster;
}

// The question that is put to every comparison of a report.
struct Criteria {
  std::string metric = "time";  // or a key of Result::metrics
  Rule rule = Rule::interval;
  double margin = 0.01;
  std::optional<Claim> claim;   // only for `check`
  bool allows_missing = false;  // a test of the baseline may be gone, or not measured
  // Two separate runs of one build can differ by this share. Comparisons that release 0.1.0 saved
  // allow for none, and are never judged by unit of work.
  double drift = 0.1;
  bool goes_by_work = true;
  std::size_t suite_size = 1;  // comparisons in all shards together; they share the false alarms

  bool operator==(const Criteria&) const = default;
};

// The answer. It follows from two results and the criteria alone; see judge.hpp.
struct Judgement {
  Verdict verdict = Verdict::undecided;
  // The subject's time over the baseline's. It may be infinite, and is NaN where a side has none.
  double ratio = std::numeric_limits<double>::quiet_NaN();
  std::optional<stats::Interval> interval;  // its upper end may be infinite
  double confidence = 0.95;
  std::optional<bool> passed;  // empty without a claim, and while the claim is undecided
  bool is_noise = false;       // an undecided claim has nothing against it but noise
  std::string unit;            // "bytes" or "items", where the ratio is of the cost of one of those
  std::vector<Warning> warnings;  // for `undecided`, they say what would settle it
};

struct Comparison {
  std::string name;
  std::size_t baseline = 0;  // indices into Report::results
  std::size_t subject = 0;
  bool paired = false;  // samples with the same index were measured together
  Judgement judgement;
  std::optional<double> margin;  // where this test has one of its own
};

}  // namespace bench
