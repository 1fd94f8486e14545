#include "commands/commands.hpp"
#include "commands/gather.hpp"
#include "commands/margins.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "measure/process_launcher.hpp"

namespace bench {

int run_tests(CommandOptions options) {
  if (options.settings.iterations && options.settings.method == Method::adaptive) {
    options.settings.method = Method::single_call;
  }
  refuse_unusable_min_time(options.settings);
  const auto requests = prepare_operands(options).requests;
  const Destination destination(options, requests);
  ProcessLauncher launcher(options.timeout);
  const auto selections = select_tests(requests, options, launcher);
  refuse_unused_margins(selections, options);
  const Report report = gather(agenda_to_run(selections, options.shard), selections, options);
  return conclude(report, destination, selections, options);
}

}  // namespace bench
