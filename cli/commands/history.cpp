#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/comparing.hpp"
#include "commands/margins.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/operands/trees.hpp"
#include "commands/outcome.hpp"
#include "commands/tell_user.hpp"
#include "error.hpp"
#include "history/search.hpp"
#include "measure/process_launcher.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"
#include "platform/system.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

// The range's first-parent line, from the commit before it. `A` alone means `A..HEAD`.
History commits_in(const std::string& range, const Repository& repository) {
  const std::size_t dots = range.find("..");
  if (range.find("...") != std::string::npos)
    throw Error("write the range with two dots, as in v1.0..HEAD");
  const auto commit_of = [&](const std::string& name) {
    return repository.commit_of(name.empty() ? "HEAD" : name);
  };
  const std::string start = commit_of(range.substr(0, dots));
  const std::string end = commit_of(dots == std::string::npos ? "" : range.substr(dots + 2));
  const auto count =
      std::stoul(run_git({"rev-list", "--first-parent", "--count", start + ".." + end}));
  const std::string lines =
      run_git({"rev-list", "--first-parent", "--reverse", "--encoding=UTF-8", "--format=%s",
               fmt::format("--max-count={}", count + 1), end, "--"});
  History history;
  for (const std::string_view line : split(lines, '\n')) {
    const bool is_hash = line.starts_with("commit ") && line.size() == end.size() + 7 &&
                         line.find_first_not_of("0123456789abcdef", 7) == std::string_view::npos;
    if (is_hash) {
      history.commits.push_back({std::string(line.substr(7))});
    } else if (!history.commits.empty()) {
      history.commits.back().subject = line;
    }
  }
  if (history.commits.size() > 1) return history;
  throw Error(fmt::format(
      "{} holds no commit after its start; name the older one first, as in v1.0..HEAD", range));
}

std::string fault_of(const Result& result, const std::string& metric) {
  if (result.status != Status::ok)
    return result.message.empty() ? "it was skipped" : result.message;
  return (metric == "time" ? result.samples_ns.empty() : !result.metrics.contains(metric))
             ? "it has no rate"
             : "";
}

class CheckedOutCommits final : public Commits {
 public:
  CheckedOutCommits(const History& history, Trees& trees, Operand operand,
                    const CommandOptions& options)
      : history_(history), trees_(trees), operand_(std::move(operand)), options_(options) {}

  Tests build(std::size_t commit) override {
    if (!built_.contains(commit)) {
      const Request request =
          trees_.at_commit(operand_, history_.commits[commit].hash, name_of(commit));
      ProcessLauncher launcher(options_.timeout);
      Selection selection = select_if_any(request, options_, launcher);
      if (!selection.input->plugin)
        throw Error(operand_.file + " holds recorded times; name a plugin or a source file");
      built_.emplace(commit, std::move(selection));
    }
    Tests names;
    for (const Choice& choice : built_.at(commit).choices) names.insert(choice.name());
    return names;
  }

  void keep_only(const std::set<std::size_t>& commits) override {
    std::erase_if(built_, [&](const auto& entry) { return !commits.contains(entry.first); });
  }

  std::map<std::string, Outcome> compare(std::size_t from, std::size_t to,
                                         const Tests& tests) override {
    if (!options_.quiet) {
      tell_user(fmt::format("comparing {} test{} across {}..{}", tests.size(),
                            tests.size() == 1 ? "" : "s", name_of(from), name_of(to)));
    }
    std::array sides{built_.at(from), built_.at(to)};
    for (Selection& side : sides)
      std::erase_if(side.choices, [&](const Choice& one) { return !tests.contains(one.name()); });
    if (origin.date.empty()) refuse_unused_margins(sides, options_);
    Agenda agenda = agenda_to_compare(sides, options_);
    // A false step must be rare in the whole range.
    agenda.suite_size *= history_.commits.size() - 1;
    const Report report = compare_selections(agenda, sides, options_);
    if (report.partial) throw Interrupted{};
    origin = report.origins.begin()->second;
    origin.commit.clear();
    std::map<std::string, Outcome> outcomes;
    for (const Comparison& one : report.comparisons) {
      const std::string& metric = report.criteria->metric;
      outcomes[one.name] = {one.judgement,
                            {fault_of(report.results[one.baseline], metric),
                             fault_of(report.results[one.subject], metric)}};
    }
    return outcomes;
  }

  Origin origin;  // of the last comparison

 private:
  std::string name_of(std::size_t commit) const {
    return history_.commits[commit].hash.substr(0, 12);
  }

  const History& history_;
  Trees& trees_;
  const Operand operand_;
  const CommandOptions& options_;
  std::map<std::size_t, Selection> built_;
};

}  // namespace

int history(CommandOptions options) {
  if (std::error_code absent;
      options.operands.size() != 2 || is_regular_file(to_path(options.operands[0]), absent))
    throw Error("give a range and then one operand, as in `bench history v1.0..HEAD tests.cpp`");
  refuse_unusable_min_time(options.settings);
  Trees trees(options);
  const History line = commits_in(options.operands[0], trees.repository);
  const Operand operand = operand_from(options.operands[1], options);
  trees.operand_within(operand);  // refuses now what no commit could build
  const Destination destination(options, std::array{Request{{operand.file}}});
  destination.refuse_formats_without_history();

  CheckedOutCommits commits(line, trees, operand, options);
  HistorySearch search(line, commits, options.measures_all_commits);
  Report report{.machine = describe_machine(), .criteria = options.settings.criteria};
  try {
    search.run();
  } catch (const Interrupted&) {
    report.partial = true;
  } catch (const Error& error) {
    if (search.found().levels.empty()) throw;
    report.partial = true;
    report.warnings.push_back({"cut_short", error.what()});
  }
  report.history = search.found();
  // The advice after a cause points to messages that a saved report does not have.
  for (History::Commit& commit : report.history->commits)
    commit.fault = commit.fault.substr(0, commit.fault.find("; see "));
  report.origins[labels_for({&operand, 1})[0]] = commits.origin;
  for (const Warning& warning : search.warnings()) report.warnings.push_back(warning);
  if (report.history->levels.empty() && !report.partial) {
    throw Error("no test could be compared between two commits" +
                (report.warnings.empty() ? "; check the range, and the names with `bench list`"
                                         : ": " + report.warnings[0].message));
  }
  return conclude(report, destination, {}, options);
}

}  // namespace bench
