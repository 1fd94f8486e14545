#include "report/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "report/figures.hpp"
#include "report/text.hpp"
#include "report/units.hpp"
#include "report/variants.hpp"
#include "report/wording.hpp"

namespace bench {
namespace {

template <class Items, class TextOf>
std::string distinct_text(const Items& items, TextOf text_of) {
  std::unordered_set<std::string> seen;
  std::vector<std::string> texts;
  for (const auto& item : items) {
    const auto [text, is_new] = seen.insert(text_of(item));
    if (is_new) texts.push_back(*text);
  }
  return list_text(texts, 4);
}

// Whatever tells the two apart: their operands, their families, or else their names.
Sides sides_of(const Report& report, const Comparison& comparison) {
  Sides sides = variants_in(report, comparison);
  const std::string& baseline = report.results[comparison.baseline].name;
  const std::string& subject = report.results[comparison.subject].name;
  return sides.baseline == sides.subject && baseline != subject ? Sides{baseline, subject} : sides;
}

std::string sides_text(const Report& report) {
  const auto& comparisons = report.comparisons;
  if (comparisons.empty()) {
    return "Tests of " + distinct_text(report.results, [](const Result& r) { return r.operand; });
  }
  if (comparisons.size() == 1 || is_ranking(report)) {
    return "Baseline: " + Labels(report).of(report.results[comparisons.front().baseline]);
  }
  const auto side = [&](std::string Sides::*name) {
    return distinct_text(comparisons,
                         [&](const Comparison& c) { return sides_of(report, c).*name; });
  };
  return fmt::format("Baseline: {}. Subject: {}", side(&Sides::baseline), side(&Sides::subject));
}

std::string clock_text(const Report& report) {
  if (mixes_clocks(report)) return "wall and CPU";
  auto timed = std::ranges::find_if(report.results, has_time);
  if (timed == report.results.end()) timed = report.results.begin();
  return timed->clock == Clock::cpu ? "CPU" : "wall";
}

std::string measurement_text(const Report& report) {
  if (const auto& history = report.history; history && !history->commits.empty()) {
    return fmt::format("Commits: {} to {}. Builds made: {}.",
                       short_hash(history->commits.front().hash),
                       short_hash(history->commits.back().hash), history->builds);
  }
  if (report.results.empty()) return "No results.";
  std::string text = sides_text(report);
  if (!report.base_commit.empty()) text += fmt::format(". Base: commit {:.12}", report.base_commit);
  return text + fmt::format(". Clock: {}.", clock_text(report));
}

std::string counter_text(const Report& report, const Metric& metric) {
  if (metric.name != "instructions") return "";
  std::vector<std::string> sources;
  for (const Result& result : report.results) {
    if (!result.counted_by.empty()) sources.push_back(result.counted_by);
  }
  return sources.empty() ? "" : ", counted by " + distinct_text(sources, std::identity{});
}

std::string rule_text(const Report& report, const Criteria& criteria) {
  if (criteria.rule == Rule::mean) return "Rule: the bare means decide.";
  const auto& comparisons = report.comparisons;
  if (comparisons.size() == 1) {
    return fmt::format("Margin: {}.", margin_text(margin_of(report, comparisons.front())));
  }
  const bool has_exceptions =
      std::ranges::any_of(comparisons, [](const Comparison& c) { return c.margin.has_value(); });
  return fmt::format("Margin: {}{}.", margin_text(criteria.margin),
                     has_exceptions ? ", unless a test has its own" : "");
}

using OriginFacts = std::array<std::string, 4>;

OriginFacts facts_of(const Origin& origin, const Style& style) {
  constexpr std::size_t longest_flags = 100;
  OriginFacts facts;
  if (std::string date = origin.date; !date.empty()) {
    if (date.size() == 20 && date[10] == 'T' && date[19] == 'Z') {
      date = fmt::format("{} {} UTC", date.substr(0, 10), date.substr(11, 8));
    }
    facts[0] = fmt::format("Date: {}.", date);
  }
  if (!origin.commit.empty()) {
    facts[1] = fmt::format("Commit: {}{}.", short_hash(origin.commit),
                           origin.has_edits ? " with edits" : "");
  }
  if (!origin.compiler.empty()) facts[2] = fmt::format("Compiler: {}.", origin.compiler);
  if (!origin.flags.empty()) {
    facts[3] = "Flags: " + (style.details ? origin.flags : shortened(origin.flags, longest_flags));
  }
  return facts;
}

}  // namespace

std::string setting_text(const Report& report) {
  std::string text = measurement_text(report);
  if (report.results.empty() && !report.history) return text;
  if (const Metric* metric = deciding_metric(report)) {
    text += fmt::format(" Metric: {}{}.", metric->name, counter_text(report, *metric));
  }
  if (report.criteria) text += ' ' + rule_text(report, *report.criteria);
  if (report.shard) text += fmt::format(" Shard {}/{}.", report.shard->index, report.shard->count);
  return text;
}

std::vector<std::string> origin_lines(const Report& report, const Style& style) {
  std::vector<OriginFacts> all;
  all.reserve(report.origins.size());
  for (const auto& [operand, origin] : report.origins) all.push_back(facts_of(origin, style));
  if (all.empty()) return {};

  // An operand without an origin shares nothing.
  const bool covers_all = std::ranges::all_of(
      report.results, [&](const Result& one) { return report.origins.contains(one.operand); });
  OriginFacts shared;
  for (std::size_t i = 0; covers_all && i < shared.size(); ++i) {
    if (differ_in(all, [&](const OriginFacts& facts) { return facts[i]; })) continue;
    for (OriginFacts& facts : all) shared[i] = std::exchange(facts[i], "");
  }

  std::vector<std::string> lines;
  const auto add = [&](const std::string& prefix, const OriginFacts& facts) {
    std::vector<std::string> known(facts.begin(), facts.end());
    std::erase(known, "");
    if (!known.empty()) lines.push_back(fmt::format("{}{}", prefix, fmt::join(known, " ")));
  };
  add("", shared);
  auto facts = all.begin();
  for (const auto& [operand, origin] : report.origins) add("For " + operand + ". ", *facts++);
  return lines;
}

}  // namespace bench
