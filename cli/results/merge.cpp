#include "results/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "error.hpp"
#include "results/limits.hpp"
#include "text/unicode.hpp"

namespace bench {
namespace {

constexpr std::string_view missing_shards_code = "missing_shards";

bool names_missing_shards(const Warning& warning) { return warning.code == missing_shards_code; }

std::string fact_text(const Machine::mapped_type& fact) {
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, fact);
}

// Each tool spells systems and architectures its own way.
std::string common_spelling(const Machine::mapped_type& fact) {
  std::string text = lower_case(fact_text(fact));
  if (text == "amd64") return "x86_64";
  if (text == "arm64") return "aarch64";
  if (text == "windows_nt") return "windows";
  return text;
}

// One may say more than the other, as "Linux 6.1" does beside "linux".
bool facts_agree(const Machine::mapped_type& first, const Machine::mapped_type& second) {
  const std::string one = common_spelling(first) + ' ';
  const std::string other = common_spelling(second) + ' ';
  return one.starts_with(other) || other.starts_with(one);
}

// Such as "2, 4-7".
std::string absent_numbers(const std::set<std::size_t>& present, std::size_t count) {
  std::vector<std::string> gaps;
  std::size_t last = 0;
  const auto add_gap_through = [&](std::size_t end) {
    if (end == last + 1) gaps.push_back(fmt::format("{}", end));
    if (end > last + 1) gaps.push_back(fmt::format("{}-{}", last + 1, end));
  };
  for (const std::size_t index : present) {
    add_gap_through(index - 1);
    last = index;
  }
  add_gap_through(count);
  return fmt::format("{}", fmt::join(gaps, ", "));
}

// Checks that the shards among `reports` are of one suite, and names those that are absent.
std::optional<Warning> missing_shards(const std::vector<Report>& reports) {
  std::set<std::size_t> present;
  std::set<std::size_t> suite_sizes;
  std::size_t count = 0;
  bool has_incomplete_merge = false;
  for (const Report& report : reports) {
    if (!report.shard) {
      has_incomplete_merge |= std::ranges::any_of(report.warnings, names_missing_shards);
      continue;
    }
    const Shard shard = *report.shard;
    if (count != 0 && shard.count != count) {
      throw Error(fmt::format("shards of {} and of {} do not fit together; merge those of one run",
                              count, shard.count));
    }
    count = shard.count;
    if (!present.insert(shard.index).second) {
      throw Error(fmt::format("shard {}/{} is given twice; name each once", shard.index, count));
    }
    if (report.criteria) suite_sizes.insert(report.criteria->suite_size);
  }
  if (suite_sizes.size() > 1) {
    throw Error("the shards are of suites of different sizes; merge those of one run");
  }
  // A merged report no longer says which shards it holds, so a repeated one would go unnoticed.
  if (has_incomplete_merge && count != 0) {
    throw Error("a shard cannot be added to an earlier merge; merge the shards' own files at once");
  }
  if (present.size() == count) return std::nullopt;
  return Warning{std::string(missing_shards_code),
                 fmt::format("missing {} {} of {}; merge all shards to see the whole suite",
                             count - present.size() == 1 ? "shard" : "shards",
                             absent_numbers(present, count), count)};
}

void check_merged_size(const std::vector<Report>& reports) {
  std::size_t results = 0;
  std::size_t comparisons = 0;
  std::size_t samples = 0;
  for (const Report& report : reports) {
    results += report.results.size();
    comparisons += report.comparisons.size();
    for (const Result& result : report.results) samples += result.samples_ns.size();
  }
  check_test_count(std::max(results, comparisons));
  check_sample_count(samples);
}

void join_criteria(std::optional<Criteria>& joined, Criteria next) {
  if (joined) {
    next.suite_size = joined->suite_size = std::max(joined->suite_size, next.suite_size);
    if (next != *joined) {
      throw Error(
          "the comparisons differ in metric, rule, margin or claim, or in the release that made "
          "them; make them with the same "
          "flags, or report them apart");
    }
  }
  joined = std::move(next);
}

template <class Item>
void move_to_end(std::vector<Item>& to, std::vector<Item> from) {
  std::ranges::move(from, std::back_inserter(to));
}

void append_report(Report& merged, Report next) {
  if (merged.history || next.history) throw Error("a history cannot be merged; report it alone");
  if (next.criteria) join_criteria(merged.criteria, *next.criteria);
  for (Comparison& comparison : next.comparisons) {
    comparison.baseline += merged.results.size();
    comparison.subject += merged.results.size();
  }
  for (Explanation& explanation : next.explanations)
    explanation.comparison += merged.comparisons.size();
  move_to_end(merged.explanations, std::move(next.explanations));
  merged.origins.merge(next.origins);
  merged.left_out += next.left_out;
  move_to_end(merged.results, std::move(next.results));
  move_to_end(merged.comparisons, std::move(next.comparisons));
  move_to_end(merged.unmatched, std::move(next.unmatched));
  move_to_end(merged.warnings, std::move(next.warnings));
  merged.partial |= next.partial;
  merged.are_sides_identical &= next.are_sides_identical;
  if (merged.base_commit != next.base_commit) merged.base_commit.clear();

  if (auto difference = machine_difference(merged.machine, next.machine)) {
    merged.warnings.push_back(std::move(*difference));
  }
  if (merged.machine.empty()) merged.machine = std::move(next.machine);
}

// Every shard repeats what concerns the whole suite.
template <class Item, class Key>
void drop_repeats(std::vector<Item>& items, Key key) {
  std::set<decltype(key(items.front()))> seen;
  std::erase_if(items, [&](const Item& item) { return !seen.insert(key(item)).second; });
}

}  // namespace

Report merge(std::vector<Report> reports) {
  if (reports.empty()) return {};
  check_merged_size(reports);
  const auto missing = missing_shards(reports);
  for (Report& report : reports) {
    if (report.shard) std::erase_if(report.warnings, names_missing_shards);
  }
  std::ranges::stable_sort(
      reports, {}, [](const Report& report) { return report.shard ? report.shard->index : 0; });

  Report merged = std::move(reports.front());
  if (missing) merged.warnings.push_back(*missing);
  if (reports.size() == 1) return merged;

  for (std::size_t i = 1; i < reports.size(); ++i) append_report(merged, std::move(reports[i]));
  merged.shard.reset();
  merged.partial |= missing.has_value();
  if (merged.criteria) {
    merged.criteria->suite_size = std::max(merged.criteria->suite_size, merged.comparisons.size());
  }
  drop_repeats(merged.warnings, [](const Warning& w) { return std::pair(w.code, w.message); });
  drop_repeats(merged.unmatched, [](const Unmatched& u) {
    return std::tuple(u.name, u.missing_from, u.in_baseline);
  });
  return merged;
}

std::optional<Warning> machine_difference(const Machine& first, const Machine& second) {
  std::vector<std::string> differences;
  for (const char* key : {"cpu", "cores", "os", "architecture"}) {
    const auto ours = first.find(key);
    const auto theirs = second.find(key);
    if (ours == first.end() || theirs == second.end()) continue;
    if (facts_agree(ours->second, theirs->second)) continue;
    differences.push_back(
        fmt::format("{}: {} against {}", key, fact_text(ours->second), fact_text(theirs->second)));
  }
  if (differences.empty()) return std::nullopt;
  return Warning{"different_machines",
                 fmt::format("the times come from different machines ({}); compare only those "
                             "from the same one",
                             fmt::join(differences, "; "))};
}

}  // namespace bench
