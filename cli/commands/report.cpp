#include <map>
#include <set>
#include <utility>

#include "commands/commands.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "commands/tell_user.hpp"
#include "error.hpp"
#include "results/judge.hpp"
#include "results/merge.hpp"

namespace bench {
namespace {

// Where separate runs measured one operand, its name gets that of the file. Shards are one run.
void tell_runs_apart(std::span<Report> parts, std::span<const Request> files) {
  std::map<std::pair<std::string, std::string>, std::set<const Report*>> holders;
  for (const Report& part : parts) {
    for (const Result& result : part.results) {
      if (!part.shard) holders[{result.operand, result.name}].insert(&part);
    }
  }
  std::set<std::string> repeated;
  for (const auto& [test, reports] : holders) {
    if (reports.size() > 1) repeated.insert(test.first);
  }
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto renamed = [&](const std::string& operand) {
      return repeated.contains(operand) ? operand + " in " + files[index].source.label : operand;
    };
    for (Result& result : parts[index].results) result.operand = renamed(result.operand);
    for (const auto& [operand, origin] : std::exchange(parts[index].origins, {}))
      parts[index].origins[renamed(operand)] = origin;
  }
}

}  // namespace

int report_saved(const CommandOptions& options) {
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
  if (parts.size() > 1) tell_runs_apart(parts, requests);
  Report report = merge(std::move(parts));
  judge_all(report);
  if (report.history) destination.refuse_formats_without_history();
  const bool is_written = destination.write(report);
  // Not every format has a place for these.
  if (report.partial || report.shard) {
    for (const Warning& warning : report.warnings) tell_user(warning.message);
  }
  return is_written ? success : trouble;
}

}  // namespace bench
