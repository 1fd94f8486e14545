#include "commands/gather.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <random>

#include "commands/margins.hpp"
#include "commands/origins.hpp"
#include "commands/progress.hpp"
#include "commands/tell_user.hpp"
#include "count/counts.hpp"
#include "measure/process_launcher.hpp"
#include "measure/suite.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"
#include "programs/workers.hpp"
#include "results/judge.hpp"
#include "results/limits.hpp"
#include "results/merge.hpp"

namespace bench {
namespace {

bool is_live(const Choice& choice) { return choice.input->plugin != nullptr; }

bool measures(const Selection& selection) { return selection.input->plugin != nullptr; }

// The machine is the baseline's, unless something is measured here.
void describe_setting(Report& report, std::span<const Selection> selections) {
  report.machine = std::ranges::any_of(selections, measures)
                       ? describe_machine()
                       : selections[0].input->recorded.machine;
  for (const Selection& selection : selections) {
    const Report& recorded = selection.input->recorded;
    auto warnings = recorded.warnings;
    if (const auto difference = machine_difference(report.machine, recorded.machine)) {
      warnings.push_back(*difference);
    }
    if (recorded.shard && recorded.shard->count > 1) {
      warnings.push_back(
          {"one_shard",
           fmt::format("{} holds only shard {}/{} of its suite; merge them with `bench report`",
                       selection.input->source.label, recorded.shard->index,
                       recorded.shard->count)});
    }
    for (const Warning& warning : warnings) {
      if (std::ranges::count(report.warnings, warning) == 0) report.warnings.push_back(warning);
    }
    report.partial = report.partial || recorded.partial;
  }
}

Result recorded_result(const Choice& choice, bool is_compared, const CommandOptions& options) {
  Result result = choice.input->recorded.results[choice.index];
  if (is_compared) result.operand = choice.input->source.label;
  if (options.chosen.contains("--clock")) switch_clock(result, options.settings.clock);
  return result;
}

// `live` has a result for each of the group's choices that is measured.
void add_group(Report& report, const Group& group, std::vector<Result> live,
               const CommandOptions& options) {
  const std::size_t baseline = report.results.size();
  auto next_live = live.begin();
  for (const Choice& choice : group) {
    if (report.results.size() > baseline) {
      report.comparisons.push_back({choice.name(),
                                    baseline,
                                    report.results.size(),
                                    is_live(group[0]) && is_live(choice),
                                    {},
                                    own_margin(choice.name(), options)});
    }
    report.results.push_back(is_live(choice) ? std::move(*next_live++)
                                             : recorded_result(choice, group.size() > 1, options));
  }
  unify_clocks(std::span(report.results).subspan(baseline));
}

// Live tests are paired with a live baseline, and otherwise measured one by one.
std::vector<std::vector<Test>> tests_to_measure(const Group& group) {
  std::vector<std::vector<Test>> sets;
  for (const Choice& choice : group) {
    if (!is_live(choice)) continue;
    if (sets.empty() || !is_live(group[0])) sets.emplace_back();
    sets.back().push_back({choice.input->plugin, choice.name()});
  }
  return sets;
}

// Programs that print their times share their runs among all the tests of this agenda.
void give_programs_workers(std::span<const Selection> selections) {
  std::vector<Input*> inputs;
  std::vector<std::shared_ptr<const Program>> programs;
  for (const Selection& selection : selections) {
    if (!selection.input->program) continue;
    inputs.push_back(selection.input.get());
    programs.push_back(selection.input->program);
  }
  const auto times = std::make_shared<PrintedTimes>(programs);
  for (std::size_t side = 0; side < inputs.size(); ++side) {
    PluginFile& stand_in = *inputs[side]->plugin;
    stand_in.program_worker = [=, kind = stand_in.kind, program = programs[side]] {
      return kind == TestKind::command ? timing_worker(program) : reading_worker(times, side);
    };
  }
}

// Subjects that are measured together go by the narrowest of their margins.
Settings settings_for(std::span<const Test> tests, Settings settings,
                      const CommandOptions& options) {
  const auto margin_for = [&](const Test& test) {
    return own_margin(test.name, options).value_or(options.settings.criteria.margin);
  };
  settings.criteria.margin =
      margin_for(std::ranges::min(tests.subspan(tests.size() > 1 ? 1 : 0), {}, margin_for));
  return settings;
}

bool fails_claim(std::span<const Result> results, const CommandOptions& options) {
  return std::ranges::any_of(results.subspan(1), [&](const Result& subject) {
    Criteria criteria = options.settings.criteria;
    criteria.margin = own_margin(subject.name, options).value_or(criteria.margin);
    return judge(results[0], subject, true, criteria).passed == false;
  });
}

// The results of each set of tests. Where measuring is cut short some have none, as the report
// says.
std::vector<std::vector<Result>> measure_sets(const std::vector<std::vector<Test>>& sets,
                                              Settings settings, const CommandOptions& options,
                                              Report& report) {
  std::vector<std::vector<Result>> results(sets.size());
  if (sets.empty()) return results;
  const Launchers cores(options.timeout, options.most_jobs);
  const auto launchers = cores.all();
  settings.jobs = launchers.size();

  std::mt19937_64 seeds(std::random_device{}());
  std::deque<Measurement> suite;
  const Duration clock_error = launchers[0]->clock_error(settings.clock);
  for (const auto& tests : sets)
    suite.emplace_back(tests, settings_for(tests, settings, options), clock_error, seeds());
  try {
    ProgressLine line(!options.quiet);
    measure_suite(suite, settings, launchers,
                  {.on_start = [&](const Progress& now) { line.show(now); },
                   .on_results =
                       [&](std::size_t index) {
                         results[index] = suite[index].results();
                         return !options.fails_fast || !fails_claim(results[index], options);
                       }});
  } catch (const Interrupted&) {
    report.partial = true;
  } catch (const std::exception& error) {  // such as a limit on processes
    report.partial = true;
    report.warnings.push_back({"cut_short", error.what()});
    tell_user(error.what());
  }
  return results;
}

}  // namespace

Report gather(const Agenda& agenda, std::span<const Selection> selections,
              const CommandOptions& options) {
  Report report{.unmatched = agenda.unmatched, .shard = options.shard};
  Settings settings = options.settings;
  if (std::ranges::any_of(selections, measures)) {
    report.warnings = find_uncountable(settings);
  }
  describe_setting(report, selections);
  report.origins = origins_of(selections, options);
  give_programs_workers(selections);
  for (const Selection& selection : selections) {
    const auto& plugin = selection.input->plugin;
    if (selection.input->is_plugin() && plugin->hash.empty()) plugin->hash = hash_of(plugin->path);
  }

  check_sample_count(agenda.groups.size() * options.settings.samples);
  std::vector<std::vector<Test>> sets;
  std::vector<std::size_t> group_ends;
  for (const Group& group : agenda.groups) {
    std::ranges::move(tests_to_measure(group), std::back_inserter(sets));
    group_ends.push_back(sets.size());
  }
  auto measured = measure_sets(sets, std::move(settings), options, report);

  auto next = measured.begin();
  for (std::size_t index = 0; index < agenda.groups.size(); ++index) {
    std::vector<Result> live;
    bool is_whole = true;
    for (; next != measured.begin() + static_cast<std::ptrdiff_t>(group_ends[index]); ++next) {
      is_whole = is_whole && !next->empty();
      std::ranges::move(*next, std::back_inserter(live));
    }
    if (is_whole) add_group(report, agenda.groups[index], std::move(live), options);
    if (!is_whole && !report.partial) report.left_out += agenda.groups[index].size() - 1;
  }
  return report;
}

}  // namespace bench
