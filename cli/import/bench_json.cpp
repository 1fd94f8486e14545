#include "import/bench_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "error.hpp"
#include "import/bench_findings.hpp"
#include "import/text.hpp"
#include "results/limits.hpp"
#include "results/metrics.hpp"
#include "results/names.hpp"
#include "stats/descriptive.hpp"

namespace bench::importing {
namespace {

// Whether the file says that it is ours. Throws if it is of a version that we do not know.
bool declares_our_format(const Json& root) {
  const Json* format = root.find("format");
  const auto* name = format != nullptr ? format->as<std::string>() : nullptr;
  if (name == nullptr || !name->starts_with("bench/")) return false;
  if (*name == "bench/1") return true;
  throw Error(fmt::format("the format is {}, and this version reads \"bench/1\"; upgrade bench",
                          excerpt(*name)));
}

std::vector<double> take_times(Json& row, std::string_view key) {
  auto times = row.take_numbers(key);
  if (std::ranges::all_of(times, is_time)) return times;
  throw Error(fmt::format("\"{}\" holds a negative, null or infinite time; remove it", key));
}

std::map<std::string, double> read_figures(const Json& object) {
  std::map<std::string, double> figures;
  for (const auto& [name, value] : object.members()) {
    if (const auto* number = value.as<Json::Number>()) figures.emplace(name, number->value);
  }
  return figures;
}

RecipeUsed read_recipe(const Json& object) {
  return {.takes_turns = object.flag("takes_turns").value_or(false),
          .rounds = object.count("rounds").value_or(1),
          .slice_ns = object.number("slice_ns").value_or(0),
          .entry_ns = object.number("entry_ns").value_or(0),
          .long_runs = object.count("long_runs").value_or(0),
          .scale = object.number("scale").value_or(1)};
}

// Release 0.1.0 did not save it.
Estimator estimator_implied_by(const Result& result) {
  if (result.method != Method::adaptive) return Estimator::mean;
  return has_warning(result, "bursts") ? Estimator::log_ratio : Estimator::trimmed_log_ratio;
}

Result read_result(Json& row) {
  Result result;
  result.name = required(row.text("name"), "name");
  result.operand = row.text("operand").value_or("");
  result.status = enumerator<Status>(row, "status").value_or(Status::ok);
  result.message = row.text("message").value_or("");
  result.missing = row.text("missing").value_or("");
  result.method = enumerator<Method>(row, "method").value_or(Method::imported);
  result.clock = enumerator<Clock>(row, "clock").value_or(Clock::wall);
  result.iterations = row.count("iterations");

  if (result.status == Status::ok && !row.has("samples_ns")) throw_missing("samples_ns");
  result.samples_ns = take_times(row, "samples_ns");
  auto other_clock = take_times(row, "other_clock_samples_ns");
  // Whoever edits the samples with jq leaves these behind, and they no longer align.
  if (other_clock.size() == result.samples_ns.size()) {
    result.other_clock_samples_ns = std::move(other_clock);
  }
  result.stopped_early = row.flag("stopped_early").value_or(false);

  result.counters = read_figures(row.object("counters"));
  for (const char* rate : throughputs) {
    if (const auto value = row.number(rate)) result.counters[rate] = *value;
  }
  result.work = read_figures(row.object("work"));
  if (!row.has("work") && !row.has("estimator") && !result.samples_ns.empty()) {
    derive_work(result, stats::mean(result.samples_ns));
  }
  result.label = row.text("label").value_or("");
  result.metrics = read_figures(row.object("metrics"));
  result.plugin_hash = row.text("plugin_hash").value_or("");
  result.counted_by = row.text("counted_by")
                          .value_or(result.metrics.contains("instructions") && !row.has("estimator")
                                        ? "hardware counters"
                                        : "");
  Json figures = row.object("metric_samples");
  for (const auto& [name, unused] : row.object("metric_samples").members())
    result.metric_samples[name] = take_times(figures, name);
  result.warnings = read_warnings(row);
  result.estimator = enumerator<Estimator>(row, "estimator").value_or(estimator_implied_by(result));
  if (row.has("recipe")) result.recipe = read_recipe(row.object("recipe"));
  result.phases_ns = read_figures(row.object("phases_ns"));
  return result;
}

// From "criteria", or from a comparison, which repeats most of them.
Criteria read_criteria(const Json& object) {
  Criteria criteria;
  criteria.metric = object.text("metric").value_or(criteria.metric);
  criteria.rule = enumerator<Rule>(object, "rule").value_or(criteria.rule);
  criteria.margin = object.number("margin").value_or(criteria.margin);
  criteria.claim = enumerator<Claim>(object, "claim");
  criteria.allows_missing = object.flag("allows_missing").value_or(false);
  criteria.suite_size = object.count("suite_size").value_or(criteria.suite_size);
  if (!std::isfinite(criteria.margin) || criteria.margin < 0) {
    throw Error("\"margin\" must be 0 or more, such as 0.01 for 1%; correct it");
  }
  return criteria;
}

Shard read_shard(const Json& object) {
  const Shard shard{required(object.count("index"), "index"),
                    required(object.count("count"), "count")};
  if (shard.index >= 1 && shard.index <= shard.count) return shard;
  throw Error(fmt::format("there is no shard {}/{}; correct \"shard\"", shard.index, shard.count));
}

Machine read_machine(const Json& object) {
  Machine machine;
  for (const auto& [name, value] : object.members()) {
    if (const auto* number = value.as<Json::Number>()) machine.emplace(name, number->value);
    if (const auto* text = value.as<std::string>()) machine.emplace(name, *text);
  }
  return machine;
}

void link_to_results(Comparison& comparison, const std::vector<Result>& results) {
  if (std::max(comparison.baseline, comparison.subject) >= results.size()) {
    throw Error(
        fmt::format("the comparison {} refers to a result that is not there; keep all "
                    "\"results\", or remove \"comparisons\"",
                    excerpt(comparison.name)));
  }
  const auto& baseline = results[comparison.baseline].samples_ns;
  const auto& subject = results[comparison.subject].samples_ns;
  // The adaptive method goes on measuring a baseline beside its other subjects.
  const bool may_be_shorter = results[comparison.subject].method == Method::adaptive;
  const bool aligns =
      may_be_shorter ? subject.size() <= baseline.size() : subject.size() == baseline.size();
  if (!baseline.empty() && !subject.empty() && !aligns) comparison.paired = false;
}

}  // namespace

bool BenchJsonReader::take(const Row& row) {
  if (!row.top_level) return false;
  const Json& value = row.value;
  if (row.array == "results") {
    // A script may put "format" last, or leave it out.
    if (!declares_our_format(row.root) && !value.has("samples_ns") && !value.has("status")) {
      return false;
    }
    report_.results.push_back(read_result(row.value));
    check_sample_count(samples_ += report_.results.back().samples_ns.size());
  } else if (row.array == "comparisons") {
    declares_our_format(row.root);
    add_comparison(value);
  } else if (row.array == "explanations") {
    report_.explanations.push_back(read_explanation(value));
  } else if (row.array == "unmatched") {
    report_.unmatched.push_back({required(value.text("name"), "name"),
                                 value.text("missing_from").value_or(""),
                                 value.flag("in_baseline").value_or(false)});
  } else {
    return false;
  }
  check_test_count(
      std::max({report_.results.size(), report_.comparisons.size(), report_.unmatched.size()}));
  return true;
}

void BenchJsonReader::add_comparison(const Json& row) {
  Criteria criteria = read_criteria(row);
  const double margin = criteria.margin;
  if (!report_.criteria) report_.criteria = criteria;
  criteria.margin = report_.criteria->margin;
  if (criteria != *report_.criteria) {
    throw Error("the comparisons differ in metric or rule; keep each kind in its own file");
  }
  report_.comparisons.push_back({.name = required(row.text("name"), "name"),
                                 .baseline = required(row.count("baseline"), "baseline"),
                                 .subject = required(row.count("subject"), "subject"),
                                 .paired = row.flag("paired").value_or(false),
                                 .margin = margin});
}

std::optional<Report> BenchJsonReader::finish(const Json& root) {
  if (!declares_our_format(root) && report_.results.empty()) return std::nullopt;
  if (!root.has("results")) throw_missing("results");
  if (!root.objects("results").empty()) throw_missing("samples_ns");

  report_.machine = read_machine(root.object("machine"));
  if (root.has("criteria")) {
    const Json& saved = root.object("criteria");
    report_.criteria = read_criteria(saved);
    report_.criteria->drift = std::max(saved.number("drift").value_or(0), 0.0);
    report_.criteria->goes_by_work = saved.flag("goes_by_work").value_or(false);
  }
  report_.base_commit = root.text("base_commit").value_or("");
  report_.are_sides_identical = root.flag("identical_sides").value_or(false);
  if (auto& criteria = report_.criteria) {
    criteria->suite_size = std::max(criteria->suite_size, report_.comparisons.size());
  }
  for (Comparison& comparison : report_.comparisons) {
    link_to_results(comparison, report_.results);
    if (comparison.margin == report_.criteria->margin) comparison.margin.reset();
  }
  if (root.has("shard")) report_.shard = read_shard(root.object("shard"));
  report_.partial = root.flag("partial").value_or(false);
  report_.warnings = read_warnings(root);
  report_.origins = read_origins(root.object("origins"));
  report_.left_out = root.count("left_out").value_or(0);
  if (root.has("commits") && report_.criteria) report_.history = read_history(root);
  // Whoever picks comparisons with jq leaves these behind.
  std::erase_if(report_.explanations, [&](const Explanation& one) {
    return one.comparison >= report_.comparisons.size() ||
           report_.comparisons[one.comparison].name != one.name;
  });
  return std::move(report_);
}

}  // namespace bench::importing
