#include <utility>

#include "commands/commands.hpp"
#include "commands/comparing.hpp"
#include "commands/gather.hpp"
#include "commands/margins.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "commands/own_code.hpp"
#include "error.hpp"
#include "measure/process_launcher.hpp"
#include "results/judge.hpp"
#include "results/merge.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

// A shard or an interrupted run may have none, and is still no plain file of times.
bool holds_comparisons(const Report& report) {
  return report.criteria && (!report.comparisons.empty() || report.shard || report.partial);
}

// They keep their pairing.
Report saved_comparisons(const Selection& selection, CommandOptions& options) {
  std::vector<Report> whole;
  whole.push_back(std::move(selection.input->recorded));
  Report report = merge(std::move(whole));  // which names any shards that are missing
  if (selection.choices.size() != report.results.size()) {
    throw Error("a saved comparison is judged whole; select its tests when you measure them");
  }
  if (options.chosen.contains("--clock")) {
    for (Result& result : report.results) switch_clock(result, options.settings.clock);
  }

  // One shard, or what was merged from it alone, answers for no suite.
  report.partial = report.partial || (report.shard && report.shard->count > 1);

  Criteria& criteria = options.settings.criteria;
  const Criteria& saved = *report.criteria;
  if (criteria.claim) criteria.claim = saved.claim.value_or(*criteria.claim);
  criteria.suite_size = saved.suite_size;
  criteria.drift = saved.drift;
  criteria.goes_by_work = saved.goes_by_work;
  criteria.allows_missing = criteria.allows_missing || saved.allows_missing;
  if (!options.chosen.contains("--metric")) criteria.metric = saved.metric;
  if (!options.chosen.contains("--rule")) criteria.rule = saved.rule;
  if (!options.chosen.contains("--margin")) criteria.margin = saved.margin;
  for (Comparison& comparison : report.comparisons) {
    if (options.chosen.contains("--margin")) comparison.margin.reset();
    if (const auto margin = own_margin(comparison.name, options)) comparison.margin = margin;
  }
  return report;
}

}  // namespace

Report compare_selections(const Agenda& agenda, std::span<const Selection> selections,
                          CommandOptions options) {
  options.settings.criteria.suite_size = agenda.suite_size;
  refuse_borrowed_libraries(selections);
  Report report = gather(agenda, selections, options);
  refuse_borrowed_libraries(selections, report);
  report.are_sides_identical = are_sides_identical(selections, report);
  report.criteria = options.settings.criteria;
  judge_all(report);
  return report;
}

int compare(CommandOptions options) {
  return compare_operands(std::move(options), [](Report&, std::span<const Selection>) {});
}

int compare_operands(CommandOptions options, const Addition& add_more) {
  if (!options.settings.criteria.claim && options.operands.size() == 3 &&
      from_name<Claim>(options.operands[1])) {
    throw Error(options.operands[1] + " is a claim; use `bench check` in place of `bench " +
                options.command + "`");
  }
  refuse_unusable_min_time(options.settings);
  const auto [requests, base_commit] = prepare_operands(options);
  const Destination destination(options, requests);
  ProcessLauncher launcher(options.timeout);
  const auto selections = select_tests(requests, options, launcher);
  for (const Selection& selection : selections) {
    if (!options.settings.explains || selection.input->plugin) continue;
    throw Error(selection.input->source.label +
                " holds recorded times, which cannot be profiled; name a plugin or a source file");
  }
  refuse_unused_margins(selections, options);

  Report report;
  const Criteria& criteria = options.settings.criteria;
  if (selections.size() == 1 && holds_comparisons(selections[0].input->recorded)) {
    report = saved_comparisons(selections[0], options);
    report.criteria = criteria;
    judge_all(report);
  } else if (selections.size() == 1 && criteria.claim) {
    throw Error(options.operands[0] +
                " holds no saved comparison; say A faster-than B or A as-fast-as B, or use --base");
  } else {
    report = compare_selections(agenda_to_compare(selections, options), selections, options);
    report.base_commit = base_commit;
  }
  add_more(report, selections);
  return conclude(report, destination, selections, options);
}

}  // namespace bench
