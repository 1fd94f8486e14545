#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/comparing.hpp"
#include "commands/progress.hpp"
#include "explain/explainer.hpp"
#include "measure/process_launcher.hpp"
#include "platform/interrupt.hpp"

namespace bench {
namespace {

Test test_behind(const Result& result, std::span<const Selection> selections) {
  const auto label_of = [](const Selection& one) { return one.input->source.label; };
  return {std::ranges::find(selections, result.operand, label_of)->input->plugin, result.name};
}

// Those that the user has named, or else those that changed.
std::vector<std::size_t> worth_explaining(const Report& report,
                                          std::span<const Selection> selections,
                                          const CommandOptions& options) {
  const bool are_named =
      !options.filters.empty() || report.comparisons.size() == 1 ||
      std::ranges::any_of(selections, [](const Selection& one) { return one.pattern.has_value(); });
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < report.comparisons.size(); ++index) {
    const Judgement& judgement = report.comparisons[index].judgement;
    if (are_named ? !std::isnan(judgement.ratio) : is_change(judgement.verdict))
      indices.push_back(index);
  }
  return indices;
}

void add_explanations(Report& report, std::span<const Selection> selections,
                      const CommandOptions& options) {
  const auto indices = worth_explaining(report, selections, options);
  if (indices.empty()) {
    report.warnings.push_back(
        {"nothing_to_explain",
         "no test is known to have changed; to profile one all the same, name it with --filter"});
  }
  const Launchers launchers(options.timeout, options.most_jobs);
  Explainer explainer(options.settings, launchers.all());
  const ProgressLine line(!options.quiet);
  const auto start = std::chrono::steady_clock::now();
  for (const std::size_t index : indices) {
    const Comparison& comparison = report.comparisons[index];
    const std::size_t done = report.explanations.size();
    const Duration each = done == 0 ? std::chrono::seconds(2)
                                    : Duration((std::chrono::steady_clock::now() - start) / done);
    line.show({comparison.name, done, indices.size(), each * (indices.size() - done)});
    report.explanations.push_back(
        explainer.explain(report, index,
                          {test_behind(report.results[comparison.baseline], selections),
                           test_behind(report.results[comparison.subject], selections)}));
  }
}

}  // namespace

int explain(CommandOptions options) {
  options.settings.explains = true;
  require_explainable(options.settings);
  return compare_operands(options, [&](Report& report, std::span<const Selection> selections) {
    try {
      if (!report.partial) add_explanations(report, selections, options);
    } catch (const Interrupted&) {
      report.partial = true;
    }
  });
}

}  // namespace bench
