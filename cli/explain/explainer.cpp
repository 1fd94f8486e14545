#include "explain/explainer.hpp"

#include <fmt/format.h>

#include <future>

#include "error.hpp"
#include "measure/pace.hpp"
#include "platform/sampler.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// For one iteration of each. Their ratio is the comparison's, unless that is per unit of work.
std::array<double, 2> totals_of(const Report& report, const Comparison& comparison) {
  const Result& baseline = report.results[comparison.baseline];
  const Result& subject = report.results[comparison.subject];
  const std::string& metric = report.criteria->metric;
  if (metric != "time") return {baseline.metrics.at(metric), subject.metrics.at(metric)};
  return {stats::mean(std::span(baseline.samples_ns).first(subject.samples_ns.size())),
          stats::mean(subject.samples_ns)};
}

bool mostly_lacks_lines(std::span<const CostPair> pairs, std::size_t side) {
  double surplus = 0;
  for (const CostPair& pair : pairs) {
    for (const auto& [place, amount] : pair[side]) {
      if (place->kind == Spender::function) surplus += place->line == 0 ? amount : -amount;
    }
  }
  return surplus > 0;
}

}  // namespace

void require_explainable(const Settings& settings) {
  const std::string& metric = settings.criteria.metric;
  if (metric != "time" && metric != "instructions") {
    throw Error(
        fmt::format("only time and instructions can be explained; to find {}, run `bench profile` "
                    "under heaptrack",
                    metric));
  }
  try {
    sampler::require_support();
  } catch (const Error& error) {
    throw Error(fmt::format("{}; run `bench profile` under a profiler instead", error.what()));
  }
  require_symbol_reader();
}

void Explainer::look_up_new_frames(std::span<const ProfilePair> pairs) {
  std::map<std::string, std::set<std::uint64_t>> wanted;
  for (const ProfilePair& pair : pairs) {
    for (const Profile& profile : pair) {
      for (const Hit& hit : profile.hits) {
        for (const Frame& frame : hit.stack) {
          if (is_users_code(frame.file) && !symbols_.contains(frame))
            wanted[frame.file].insert(frame.address);
        }
      }
    }
  }
  std::vector<std::future<Symbols>> readers;
  readers.reserve(wanted.size());
  for (const auto& entry : wanted)
    readers.push_back(
        std::async(std::launch::async, [&] { return look_up(entry.first, entry.second); }));
  for (auto& reader : readers) symbols_.merge(reader.get());
  complete_bare_names(symbols_);
}

Explanation Explainer::explain_profiles(std::span<const ProfilePair> pairs,
                                        const std::array<Test, 2>& tests,
                                        std::array<double, 2> totals, double margin) {
  look_up_new_frames(pairs);
  const Attribution waiting{Spender::waiting, {"waiting"}};
  std::map<std::pair<bool, std::vector<Frame>>, Attribution> known;
  std::vector<CostPair> costs(pairs.size());
  for (std::size_t side = 0; side < 2; ++side) {
    const auto folder = canonical(tests[side].plugin->folder / ".");
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const Profile& profile = pairs[index][side];
      if (profile.waiting > 0) costs[index][side].push_back({&waiting, profile.waiting});
      for (const Hit& hit : profile.hits) {
        const auto [entry, is_new] = known.try_emplace({hit.is_in_kernel, hit.stack});
        if (is_new) entry->second = attribute(hit, symbols_, folder);
        costs[index][side].push_back({&entry->second, hit.weight});
      }
    }
  }
  Explanation explanation =
      explain_difference(costs, totals, std::max(margin / 2, 1e-9) * totals[0]);
  for (std::size_t side = 0; side < 2; ++side) {
    if (!mostly_lacks_lines(costs, side)) continue;
    explanation.warnings.push_back(
        {"no_debug_information",
         fmt::format("{} has no debug information, so inlined functions and lines are unknown; "
                     "build it with -g, and do not strip it",
                     tests[side].plugin->operand)});
  }
  return explanation;
}

Explanation Explainer::explain(const Report& report, std::size_t comparison,
                               const std::array<Test, 2>& tests) {
  const Comparison& compared = report.comparisons[comparison];
  Explanation explanation;
  const auto give_up = [&](std::string_view cause) {
    explanation.warnings.push_back(
        {"not_explained", fmt::format("it could not be profiled: {}", cause)});
  };
  try {
    const auto pairs =
        take_profiles(tests, report.results[compared.subject].recipe, settings_, launchers_);
    explanation =
        explain_profiles(pairs, tests, totals_of(report, compared), margin_of(report, compared));
  } catch (const TestEnded& ended) {
    give_up(ended.how.message);
  } catch (const NoRate&) {
    give_up("its time does not depend on the count");
  } catch (const Error& error) {
    give_up(error.what());
  }
  explanation.name = compared.name;
  explanation.comparison = comparison;
  return explanation;
}

}  // namespace bench
