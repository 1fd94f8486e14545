#include <utility>

#include "commands/commands.hpp"
#include "commands/gather.hpp"
#include "commands/outcome.hpp"
#include "commands/revision/base.hpp"
#include "error.hpp"
#include "measure/process_launcher.hpp"
#include "results/judge.hpp"

namespace bench {
namespace {

// They keep their pairing.
Report saved_comparisons(const Selection& selection, Options& options) {
  Report report = std::move(selection.input->recorded);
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
  if (!options.chosen.contains("--metric")) criteria.metric = saved.metric;
  if (!options.chosen.contains("--rule")) criteria.rule = saved.rule;
  if (!options.chosen.contains("--margin")) criteria.margin = saved.margin;
  return report;
}

}  // namespace

int compare(const Options& given) {
  Options options = given;
  auto requests = options.base ? requests_against_base(options) : requests_for(options.operands);
  const Destination destination(options, requests);
  ProcessLauncher launcher(options.timeout);
  const auto selections = select_tests(requests, options, launcher);

  Report report;
  Criteria& criteria = options.settings.criteria;
  if (selections.size() == 1 && selections[0].input->recorded.criteria) {
    report = saved_comparisons(selections[0], options);
  } else if (selections.size() == 1 && criteria.claim) {
    throw Error(
        "`bench check` needs A faster-than B, A as-fast-as B, --base, or a saved comparison");
  } else {
    const Agenda agenda = agenda_to_compare(selections, options.shard);
    criteria.suite_size = agenda.suite_size;
    report = gather(agenda, selections, options, launcher);
  }
  report.criteria = criteria;
  judge_all(report);
  return conclude(report, destination, selections, options);
}

}  // namespace bench
