#include "commands/outcome.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/tell_user.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

bool has_failed(const Result& result) { return result.status == Status::failed; }

ExitCode exit_code_of_claims(const Report& report, const Options& options) {
  bool any_holds = false;
  bool any_open = false;
  for (const Comparison& comparison : report.comparisons) {
    const auto& passed = comparison.judgement.passed;
    if (passed == false) return claim_is_false;
    any_holds = any_holds || passed.has_value();
    // Nothing is claimed of a test that does not apply to the baseline.
    any_open = any_open || (!passed && report.results[comparison.baseline].status == Status::ok);
  }
  if (!wrongly_missing(report).empty()) return trouble;
  const bool shows_nothing = !any_holds && !report.comparisons.empty();
  return (any_open || shows_nothing) && !options.allow_undecided ? undecided : success;
}

// It names paths, so it is not part of a result.
std::string debugger_hint(const Result& result, const Input& input, const Options& options) {
  std::vector<std::string> words{"gdb"};
  if (!input.source.folder.empty()) words.push_back("--cd=" + to_utf8(input.source.folder));
  words.insert(words.end(), {"--args", "bench", "profile", input.source.file + ":" + result.name});
  if (input.build_folder) words.insert(words.end(), {"--flags", "-g " + options.compiler_flags});
  if (const auto count = options.settings.iterations) {
    words.insert(words.end(), {"--iterations", std::to_string(*count)});
  }
  if (!options.plugin_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), options.plugin_arguments.begin(), options.plugin_arguments.end());
  std::ranges::transform(words, words.begin(), shell_quoted);
  return fmt::format("; to reproduce it: {}", fmt::join(words, " "));
}

void tell_failures(const Report& report, std::span<const Selection> selections,
                   const Options& options) {
  for (const Result& result : report.results) {
    if (!has_failed(result)) continue;
    const auto origin = std::ranges::find_if(selections, [&](const Selection& selection) {
      return selection.input->plugin && selection.input->source.label == result.operand;
    });
    tell_user(fmt::format(
        "{} in {} failed: {}{}", result.name, result.operand, result.message,
        origin != selections.end() ? debugger_hint(result, *origin->input, options) : ""));
  }
}

}  // namespace

ExitCode exit_code_for(const Report& report, const Options& options) {
  const bool has_claim = options.settings.criteria.claim.has_value();
  const ExitCode code = has_claim ? exit_code_of_claims(report, options) : success;
  if (code == claim_is_false) return code;
  return report.partial || std::ranges::any_of(report.results, has_failed) ? trouble : code;
}

int conclude(const Report& report, const Destination& destination,
             std::span<const Selection> selections, const Options& options) {
  const bool is_written = destination.write(report);
  if (report.partial) tell_user("the results are partial: a run was interrupted or is missing");
  if (const auto gone = wrongly_missing(report); !gone.empty()) {
    tell_user(
        fmt::format("{} lacks the baseline's test {}{}; if that is meant, add --allow-missing",
                    gone[0]->missing_from, gone[0]->name,
                    gone.size() > 1 ? fmt::format(" and {} more", gone.size() - 1) : ""));
  }
  tell_failures(report, selections, options);
  const ExitCode code = exit_code_for(report, options);
  return is_written || code == claim_is_false ? code : trouble;
}

}  // namespace bench
