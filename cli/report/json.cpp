#include "report/figures.hpp"
#include "report/json_writer.hpp"
#include "report/writers.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"
#include "results/sweep.hpp"

namespace bench {
namespace {

void put_warnings(JsonWriter& json, const std::vector<Warning>& warnings) {
  json.objects("warnings", warnings, [&](const Warning& warning) {
    json.member("code", warning.code);
    json.member("message", warning.message);
  });
}

void put_recipe(JsonWriter& json, const RecipeUsed& recipe) {
  json.value("recipe");
  json.object([&] {
    json.member("takes_turns", recipe.takes_turns);
    json.member("rounds", recipe.rounds);
    json.member("slice_ns", recipe.slice_ns);
    json.member("entry_ns", recipe.entry_ns);
    json.member("long_runs", recipe.long_runs);
    json.member("scale", recipe.scale);
  });
}

void put_result(JsonWriter& json, const Result& result) {
  json.member("name", result.name);
  json.member("operand", result.operand);
  json.member("status", name_of(result.status));
  json.member("message", result.message);
  if (!result.missing.empty()) json.member("missing", result.missing);
  json.member("method", name_of(result.method));
  json.member("estimator", name_of(result.estimator));
  json.member("clock", name_of(result.clock));
  json.member("iterations", result.iterations);

  const Summary summary = summarize(result);
  json.member("mean_ns", summary.mean_ns);
  json.member("stddev_ns", summary.stddev_ns);
  json.member("interval_ns", summary.interval_ns);
  json.member("iterations_per_second", summary.iterations_per_second);
  json.member("iterations_per_millisecond", iterations_per_millisecond(summary));
  json.member("samples_ns", result.samples_ns);
  json.member("other_clock_samples_ns", result.other_clock_samples_ns);
  json.member("stopped_early", result.stopped_early);

  std::map<std::string, double> counters;
  for (const auto& [name, value] : result.counters) {
    if (is_throughput(name)) {
      json.member(name, value);
    } else {
      counters.emplace(name, value);
    }
  }
  if (!counters.empty()) json.member("counters", counters);
  if (!result.work.empty()) json.member("work", result.work);
  if (!result.label.empty()) json.member("label", result.label);
  json.member("metrics", result.metrics);
  if (!result.counted_by.empty()) json.member("counted_by", result.counted_by);
  if (!result.metric_samples.empty()) json.member("metric_samples", result.metric_samples);
  json.member("plugin_hash", result.plugin_hash);
  if (result.recipe) put_recipe(json, *result.recipe);
  if (!result.phases_ns.empty()) json.member("phases_ns", result.phases_ns);
  put_warnings(json, result.warnings);
}

void put_question(JsonWriter& json, const Criteria& criteria, double margin) {
  json.member("metric", criteria.metric);
  json.member("rule", name_of(criteria.rule));
  json.member("margin", margin);
}

void put_comparisons(JsonWriter& json, const Report& report, const Criteria& criteria) {
  json.value("criteria");
  json.object([&] {
    put_question(json, criteria, criteria.margin);
    json.member("claim", criteria.claim ? std::optional(name_of(*criteria.claim)) : std::nullopt);
    json.member("allows_missing", criteria.allows_missing);
    json.member("drift", criteria.drift);
    json.member("goes_by_work", criteria.goes_by_work);
    json.member("suite_size", criteria.suite_size);
  });
  json.objects("comparisons", report.comparisons, [&](const Comparison& comparison) {
    const Judgement& judgement = comparison.judgement;
    json.member("name", comparison.name);
    json.member("baseline", comparison.baseline);
    json.member("subject", comparison.subject);
    json.member("paired", comparison.paired);
    put_question(json, criteria, margin_of(report, comparison));
    json.member("confidence", judgement.confidence);
    json.member("verdict", name_of(judgement.verdict));
    json.member("ratio", judgement.ratio);
    if (!judgement.unit.empty()) json.member("unit", judgement.unit);
    json.member("interval", judgement.interval);
    if (criteria.claim) json.member("passed", judgement.passed);
    put_warnings(json, judgement.warnings);
  });
}

void put_explanations(JsonWriter& json, const Report& report) {
  const std::string unit = report.criteria->metric == "time" ? "_ns" : "_instructions";
  const auto put_costs = [&](const auto& item) {
    json.member("baseline" + unit, item.baseline);
    json.member("subject" + unit, item.subject);
  };
  json.objects("explanations", report.explanations, [&](const Explanation& explanation) {
    json.member("name", explanation.name);
    json.member("comparison", explanation.comparison);
    json.objects("functions", explanation.functions, [&](const FunctionCost& function) {
      json.member("name", function.name);
      json.member("kind", name_of(function.kind));
      json.member("file", function.file.empty() ? std::nullopt : std::optional(function.file));
      json.member("line", function.line == 0 ? std::nullopt : std::optional(function.line));
      json.member("caller", function.caller);
      put_costs(function);
      json.member("interval", function.interval);
    });
    json.objects("paths", explanation.paths, [&](const CallPath& path) {
      json.value("functions");
      json.array([&] {
        for (const std::string& name : path.functions) json.value(name);
      });
      put_costs(path);
    });
    put_warnings(json, explanation.warnings);
  });
}

void put_history(JsonWriter& json, const History& history) {
  const auto put_change = [&](const History::Change& change) {
    json.member("name", change.name);
    json.member("from", history.commits[change.from].hash);
    json.member("commit", history.commits[change.commit].hash);
    json.member("subject", history.commits[change.commit].subject);
    json.member("ratio", change.ratio);
    json.member("interval", change.interval);
  };
  json.objects("commits", history.commits, [&](const History::Commit& commit) {
    json.member("commit", commit.hash);
    json.member("subject", commit.subject);
    if (!commit.fault.empty()) json.member("fault", commit.fault);
  });
  json.objects("steps", history.steps, put_change);
  json.objects("open_ranges", history.open, put_change);
  json.objects("levels", history.levels, [&](const History::Level& level) {
    json.member("name", level.name);
    json.member("commit", history.commits[level.commit].hash);
    json.member("ratio", level.ratio);
  });
  json.member("builds", history.builds);
}

void put_origins(JsonWriter& json, const std::map<std::string, Origin>& origins) {
  json.value("origins");
  json.object([&] {
    for (const auto& entry : origins) {
      const Origin& origin = entry.second;
      json.value(entry.first);
      json.object([&] {
        json.member("date", origin.date);
        json.member("commit", origin.commit);
        json.member("has_edits", origin.has_edits);
        json.member("compiler", origin.compiler);
        json.member("flags", origin.flags);
      });
    }
  });
}

void put_sweeps(JsonWriter& json, const std::vector<Sweep>& sweeps) {
  std::vector<Crossover> crossovers;
  json.objects("sweeps", sweeps, [&](const Sweep& sweep) {
    const auto& fit = sweep.fit;
    json.member("family", sweep.family);
    json.member("operand", sweep.operand);
    json.value("sizes");
    json.array([&] {
      for (const stats::GrowthPoint& point : sweep.points) json.value(point.size);
    });
    json.member("complexity", fit && fit->clear ? name_of(fit->closest) : "unclear");
    json.member("closest", fit ? std::optional(name_of(fit->closest)) : std::nullopt);
    json.member("fit_error", fit ? std::optional(fit->error) : std::nullopt);
    crossovers.insert(crossovers.end(), sweep.crossovers.begin(), sweep.crossovers.end());
  });
  json.objects("crossovers", crossovers, [&](const Crossover& crossover) {
    json.member("size", crossover.size);
    json.member("faster_below", crossover.faster_below);
    json.member("faster_above", crossover.faster_above);
  });
}

void put_shard(JsonWriter& json, const std::optional<Shard>& shard) {
  json.value("shard");
  if (!shard) return json.value(std::nullopt);
  json.object([&] {
    json.member("index", shard->index);
    json.member("count", shard->count);
  });
}

}  // namespace

void write_json(const Report& report, const Style& /*style*/, Output& out) {
  JsonWriter json(out);
  json.object([&] {
    json.member("format", "bench/1");
    json.member("machine", report.machine);
    put_origins(json, report.origins);
    json.objects("results", report.results,
                 [&](const Result& result) { put_result(json, result); });
    if (report.criteria) put_comparisons(json, report, *report.criteria);
    if (report.left_out != 0) json.member("left_out", report.left_out);
    if (!report.explanations.empty()) put_explanations(json, report);
    if (report.history) put_history(json, *report.history);
    json.objects("unmatched", report.unmatched, [&](const Unmatched& test) {
      json.member("name", test.name);
      json.member("missing_from", test.missing_from);
      json.member("in_baseline", test.in_baseline);
    });
    json.member("geometric_mean_ratio", geometric_mean_ratio(report));
    put_sweeps(json, sweeps_of(report));
    if (!report.base_commit.empty()) json.member("base_commit", report.base_commit);
    json.member("identical_sides", report.are_sides_identical);
    put_shard(json, report.shard);
    json.member("partial", report.partial);
    put_warnings(json, report.warnings);
  });
  out.write("\n");
}

}  // namespace bench
