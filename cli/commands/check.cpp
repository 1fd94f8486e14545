#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/comparing.hpp"
#include "error.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

// For the worst failures. Empty if there are none, or if they cannot be explained.
std::string explain_command(const Report& report, std::span<const Selection> selections,
                            const CommandOptions& options) {
  std::vector<const Comparison*> failed;
  for (const Comparison& comparison : report.comparisons) {
    if (comparison.judgement.passed == false) failed.push_back(&comparison);
  }
  const auto is_plugin = [](const Selection& one) { return one.input->is_plugin(); };
  if (failed.empty() || on_windows || options.settings.criteria.metric.starts_with("alloc") ||
      !std::ranges::all_of(selections, is_plugin))
    return "";
  std::ranges::stable_sort(failed, {}, [](const Comparison* one) { return -one->judgement.ratio; });
  failed.resize(std::min<std::size_t>(failed.size(), 3));

  std::vector<std::string> words{"bench", "explain"};
  words.insert(words.end(), options.operands.begin(), options.operands.end());
  for (const char* flag : {"--base", "--build", "--flags", "--metric", "--iterations", "--clock",
                           "--min-time", "--timeout"}) {
    const auto chosen = options.chosen.find(flag);
    if (chosen == options.chosen.end()) continue;
    for (const std::string& value : chosen->second) words.insert(words.end(), {flag, value});
  }
  for (const Comparison* comparison : failed) {
    const std::string& baseline = report.results[comparison->baseline].name;
    words.insert(words.end(), {"--filter", comparison->name});
    if (baseline != comparison->name) words.insert(words.end(), {"--filter", baseline});
  }
  if (!options.plugin_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), options.plugin_arguments.begin(), options.plugin_arguments.end());
  std::ranges::transform(words, words.begin(), shell_quoted);
  return fmt::format("{}", fmt::join(words, " "));
}

// Takes the claim out of the operands, and puts the baseline first.
void take_claim(CommandOptions& options) {
  const auto words = options.operands;
  auto& claim = options.settings.criteria.claim;
  claim = Claim::as_fast_as;
  if (words.size() == 1) return;
  if (words.size() != (options.base ? 2 : 3)) {
    throw Error(options.base ? "with --base, give one operand, as in `bench check --base main A`"
                             : "say `bench check A faster-than B` or `bench check A as-fast-as B`; "
                               "several saved shards must be merged first");
  }
  claim = from_name<Claim>(words[1]);
  if (!claim) {
    throw Error(
        fmt::format("'{}' is no claim; after the first operand, say faster-than or as-fast-as, and "
                    "put quotes round a value that holds spaces",
                    words[1]));
  }
  options.operands = options.base ? std::vector{words[0]} : std::vector{words[2], words[0]};
}

}  // namespace

// A comparison with a claim. One operand is a saved comparison, or is held against --base.
int check(CommandOptions options) {
  take_claim(options);
  return compare_operands(options, [&](Report& report, std::span<const Selection> selections) {
    report.explain_command = explain_command(report, selections, options);
  });
}

}  // namespace bench
