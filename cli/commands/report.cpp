#include <utility>

#include "commands/commands.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "commands/tell_user.hpp"
#include "error.hpp"
#include "results/judge.hpp"
#include "results/merge.hpp"

namespace bench {

int report_saved(const Options& options) {
  const auto requests = prepare_operands(options).requests;
  const Destination destination(options, requests);
  std::vector<Report> parts;
  for (const Request& request : requests) {
    parts.push_back(read_recorded(request.source));
    if (request.pattern) {
      throw Error(
          "`bench report` takes whole files; to select tests, use `bench run FILE:PATTERN`");
    }
  }
  Report report = merge(std::move(parts));
  judge_all(report);
  const bool is_written = destination.write(report);
  // Not every format has a place for these.
  if (report.partial || report.shard) {
    for (const Warning& warning : report.warnings) tell_user(warning.message);
  }
  return is_written ? success : trouble;
}

}  // namespace bench
