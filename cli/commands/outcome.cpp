#include "commands/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "commands/tell_user.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "results/gate.hpp"

namespace bench {
namespace {

ExitCode exit_code_of_claims(const Report& report, const CommandOptions& options) {
  bool any_holds = false;
  bool any_open = false;
  for (const Comparison& comparison : report.comparisons) {
    const Judgement& judgement = comparison.judgement;
    if (judgement.passed == false) return claim_is_false;
    const bool is_excused = options.allow_undecided && judgement.is_noise;
    any_holds = any_holds || judgement.passed || is_excused;
    // Without a ratio it was not measured, which is dealt with below.
    any_open = any_open || (!judgement.passed && !is_excused && !std::isnan(judgement.ratio));
  }
  if (!gaps_in(report).empty()) return trouble;
  const bool shows_nothing = !any_holds && !report.comparisons.empty();
  return any_open || (shows_nothing && !report.criteria->allows_missing) ? undecided : success;
}

// It names paths, so it is not part of a result.
std::string debugger_hint(const Result& result, const Input& input, const CommandOptions& options) {
  std::vector<std::string> words{"gdb"};
  if (!input.source.folder.empty()) words.push_back("--cd=" + to_utf8(input.source.folder));
  words.insert(words.end(), {"--args", "bench", "profile", input.source.file + ":" + result.name});
  if (input.build_folder && !options.compiler_flags.empty()) {
    words.insert(words.end(), {"--flags", options.compiler_flags});
  }
  if (const auto count = options.settings.iterations) {
    words.insert(words.end(), {"--iterations", std::to_string(*count)});
  }
  if (!options.plugin_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), options.plugin_arguments.begin(), options.plugin_arguments.end());
  std::ranges::transform(words, words.begin(), shell_quoted);
  return fmt::format("; to reproduce it: {}", fmt::join(words, " "));
}

void tell_failures(const Report& report, std::span<const Selection> selections,
                   const CommandOptions& options) {
  for (const Result& result : report.results) {
    if (result.status != Status::failed) continue;
    const auto origin = std::ranges::find_if(selections, [&](const Selection& selection) {
      return selection.input->is_plugin() && selection.input->source.label == result.operand;
    });
    tell_user(fmt::format(
        "{} failed: {}{}",
        result.operand.starts_with(result.name) && options.has_commands
            ? result.operand
            : result.name + " in " + result.operand,
        result.message,
        origin != selections.end() ? debugger_hint(result, *origin->input, options) : ""));
  }
}

}  // namespace

ExitCode exit_code_for(const Report& report, const CommandOptions& options) {
  const bool has_claim = options.settings.criteria.claim.has_value();
  const ExitCode code = has_claim ? exit_code_of_claims(report, options) : success;
  if (code == claim_is_false) return code;
  const auto has_failed = [&](const Result& one) { return is_unexcused_failure(report, one); };
  return report.partial || report.left_out != 0 || std::ranges::any_of(report.results, has_failed)
             ? trouble
             : code;
}

int conclude(const Report& report, const Destination& destination,
             std::span<const Selection> selections, const CommandOptions& options) {
  const bool is_written = destination.write(report);
  if (report.partial) tell_user("the results are partial: a run was interrupted or is missing");
  if (const auto gaps = gaps_in(report); !gaps.empty()) {
    tell_user(fmt::format("cannot check {}{}: {}", gaps[0].test,
                          gaps.size() > 1 ? fmt::format(" (and {} more)", gaps.size() - 1) : "",
                          gaps[0].cause));
  }
  tell_failures(report, selections, options);
  const ExitCode code = exit_code_for(report, options);
  return is_written || code == claim_is_false ? code : trouble;
}

}  // namespace bench
