#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "results/comparison.hpp"
#include "results/explanation.hpp"
#include "results/history.hpp"
#include "results/result.hpp"

namespace bench {

// Facts such as "cpu", "cores" and "os". Nothing in it identifies a host or a user.
using Machine = std::map<std::string, std::variant<std::string, double>>;

// Where an operand's results came from. What is not known is empty.
struct Origin {
  std::string date;        // of measuring, in UTC: 2027-01-05T17:22:49Z
  std::string commit;      // the full hash
  bool has_edits = false;  // the working tree differed from that commit
  std::string compiler;
  std::string flags;

  bool operator==(const Origin&) const = default;
};

// A test that only one side of a comparison has.
struct Unmatched {
  std::string name;
  std::string missing_from;  // an operand
  bool in_baseline = false;

  bool operator==(const Unmatched&) const = default;
};

struct Shard {
  std::size_t index = 1;  // from 1
  std::size_t count = 1;

  bool operator==(const Shard&) const = default;
};

// Everything that a command found. Readers make one, and writers show one.
struct Report {
  Machine machine;
  std::map<std::string, Origin> origins;  // by operand
  std::vector<Result> results;

  std::optional<Criteria> criteria;  // with `compare` and `check`
  std::vector<Comparison> comparisons;
  std::vector<Unmatched> unmatched;
  std::size_t left_out = 0;  // comparisons that --fail-fast did not wait for

  std::vector<Explanation> explanations;  // with `explain`
  std::optional<History> history;         // with `history`, which has criteria but no results
  std::string explain_command;  // for a failed check; it may name paths, and so is never saved

  std::string base_commit;           // with --base
  bool are_sides_identical = false;  // to the byte, libraries included

  std::optional<Shard> shard;
  bool partial = false;           // interrupted, or shards are missing
  std::vector<Warning> warnings;  // about the whole run
};

inline double margin_of(const Report& report, const Comparison& comparison) {
  return comparison.margin.value_or(report.criteria->margin);
}

// A check fails for this as for a crash.
inline bool is_wrongly_missing(const Report& report, const Unmatched& test) {
  return test.in_baseline && report.criteria && report.criteria->claim &&
         !report.criteria->allows_missing;
}

inline std::vector<const Unmatched*> wrongly_missing(const Report& report) {
  std::vector<const Unmatched*> tests;
  for (const Unmatched& test : report.unmatched) {
    if (is_wrongly_missing(report, test)) tests.push_back(&test);
  }
  return tests;
}

}  // namespace bench
