#include "history/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "error.hpp"

namespace bench {
namespace {

// So many broken commits at the newest end are taken for a mistake in the command.
constexpr std::size_t most_broken_at_end = 8;

void sort_by_age(std::vector<History::Change>& changes) {
  std::ranges::sort(changes, {}, [](const auto& one) {
    return std::tuple(one.commit, one.commit - one.from, std::string_view(one.name));
  });
}

// The ratios of ranges that follow each other multiply. One that holds earlier ones adds nothing.
std::vector<History::Level> levels_from(std::vector<History::Change> changes) {
  sort_by_age(changes);
  std::vector<History::Level> levels;
  std::map<std::string, History::Level> last;
  for (const History::Change& change : changes) {
    const auto [entry, is_first] =
        last.try_emplace(change.name, History::Level{change.name, change.from, 1});
    History::Level& level = entry->second;
    if (is_first) levels.push_back(level);
    if (change.from < level.commit) continue;
    levels.push_back(level = {change.name, change.commit, level.ratio * change.ratio});
  }
  std::ranges::stable_sort(levels, {}, &History::Level::commit);
  return levels;
}

}  // namespace

HistorySearch::HistorySearch(History history, Commits& commits, bool measures_all)
    : history_(std::move(history)), commits_(commits), measures_all_(measures_all) {}

bool HistorySearch::can_build(std::size_t commit) {
  std::string& fault = history_.commits[commit].fault;
  if (!fault.empty()) return false;
  if (!tests_at_.contains(commit)) ++history_.builds;
  try {
    tests_at_.try_emplace(commit, commits_.build(commit));
  } catch (const Error& error) {
    fault = error.what();
  }
  return fault.empty();
}

std::optional<std::size_t> HistorySearch::middle_of(const Range& range) {
  const std::size_t middle = (range.from + range.to) / 2;
  for (std::size_t tries = 0; tries < range.to - range.from; ++tries) {
    const std::size_t commit = tries % 2 == 0 ? middle - tries / 2 : middle + tries / 2 + 1;
    if (commit > range.from && commit < range.to && !range.avoided.contains(commit) &&
        can_build(commit))
      return commit;
  }
  return std::nullopt;
}

// A test that fails counts as absent.
HistorySearch::Range HistorySearch::examine(std::size_t from, std::size_t to,
                                            const Commits::Tests& tests, bool takes_new_tests) {
  const auto is_at_ends = [&](const std::string& name) {
    return tests_at_[from].contains(name) && tests_at_[to].contains(name);
  };
  Range range{.from = from, .to = to, .takes_new_tests = takes_new_tests};
  Commits::Tests shared;
  for (const std::string& name : tests) {
    range.tests[name];
    if (is_at_ends(name)) shared.insert(name);
  }
  if (shared.empty()) return range;
  for (const auto& [name, outcome] : commits_.compare(from, to, shared)) {
    for (const std::size_t commit : {from, to}) {
      const std::string& fault = outcome.faults[commit == from ? 0 : 1];
      if (fault.empty()) continue;
      tests_at_[commit].erase(name);
      test_faults_.try_emplace(name,
                               fmt::format("at {:.12}: {}", history_.commits[commit].hash, fault));
    }
    const Judgement& judgement = outcome.judgement;
    const auto interval =
        judgement.interval.value_or(stats::Interval{judgement.ratio, judgement.ratio});
    if (is_at_ends(name))
      range.tests[name] = {{name, from, to, judgement.ratio, interval}, judgement.verdict};
  }
  return range;
}

// One that only one end has is followed to where it begins or ends, since it may change after that.
Commits::Tests HistorySearch::tests_to_follow(const Range& range) const {
  Commits::Tests names;
  for (const auto& [name, finding] : range.tests) {
    const bool is_at_an_end =
        tests_at_.at(range.from).contains(name) || tests_at_.at(range.to).contains(name);
    if (measures_all_ || (finding ? is_change(finding->verdict) : is_at_an_end)) names.insert(name);
  }
  return names;
}

// The newest first.
std::vector<HistorySearch::Range> HistorySearch::halves_of(const Range& range, std::size_t middle,
                                                           Commits::Tests tests) {
  for (const std::string& name : tests_at_[middle]) {
    if (range.takes_new_tests && !tests_at_[range.from].contains(name) &&
        !tests_at_[range.to].contains(name))
      tests.insert(name);
  }
  Range older = examine(range.from, middle, tests, range.takes_new_tests);
  Range newer = examine(middle, range.to, tests, range.takes_new_tests);
  Range again{range.from, range.to, {}, range.avoided};
  again.avoided.insert(middle);
  const auto shows_change = [](const std::optional<Finding>& finding) {
    return finding && is_change(finding->verdict);
  };
  for (const auto& [name, finding] : range.tests) {
    if (!finding || !tests.contains(name)) continue;
    if (!tests_at_[middle].contains(name)) {
      again.tests[name] = finding;
      older.tests.erase(name);
      newer.tests.erase(name);
    } else if (shows_change(finding) && !shows_change(older.tests[name]) &&
               !shows_change(newer.tests[name])) {
      history_.open.push_back(finding->change);  // it crept up, in steps within the margin
    }
  }
  return {std::move(newer), std::move(older), std::move(again)};
}

void HistorySearch::conclude(const Range& range, const std::string& test) {
  if (const auto& finding = range.tests.at(test)) {
    auto& others = finding->verdict == Verdict::same ? settled_ : history_.open;
    (is_change(finding->verdict) ? history_.steps : others).push_back(finding->change);
    return;
  }
  const bool begins = tests_at_[range.to].contains(test);
  if (begins != tests_at_[range.from].contains(test) && !test_faults_.contains(test))
    turnover_[{range.to, begins}].push_back(test);
}

std::pair<std::size_t, std::size_t> HistorySearch::buildable_ends() {
  const std::size_t count = history_.commits.size();
  std::size_t last = count - 1;
  while (!can_build(last)) {
    if (last == 0 || count - last-- == most_broken_at_end)
      throw Error(history_.commits.back().fault);
  }
  std::size_t first = 0;
  while (first < last && !can_build(first)) ++first;
  if (first < last) return {first, last};
  throw Error(history_.commits[last == 0 ? count - 1 : 0].fault);
}

void HistorySearch::run() {
  const auto [first, last] = buildable_ends();
  Commits::Tests names = tests_at_[first];
  names.insert(tests_at_[last].begin(), tests_at_[last].end());
  pending_.push_back(examine(first, last, names, measures_all_));
  while (!pending_.empty()) {
    const Range range = pending_.back();
    std::set<std::size_t> needed;
    for (const Range& one : pending_) needed.insert({one.from, one.to});
    commits_.keep_only(needed);
    const Commits::Tests followed = tests_to_follow(range);
    const auto middle =
        followed.empty() && !range.takes_new_tests ? std::nullopt : middle_of(range);
    auto next = middle ? halves_of(range, *middle, followed) : std::vector<Range>{};
    for (const auto& [name, finding] : range.tests) {
      if (!middle || !followed.contains(name)) conclude(range, name);
    }
    pending_.pop_back();
    std::ranges::move(next, std::back_inserter(pending_));
  }
}

History HistorySearch::found() const {
  History history = history_;
  std::vector<History::Change> all = settled_;
  for (const Range& range : pending_) {
    for (const auto& [name, finding] : range.tests) {
      if (finding)
        (finding->verdict == Verdict::same ? all : history.open).push_back(finding->change);
    }
  }
  sort_by_age(history.steps);
  sort_by_age(history.open);
  for (const auto* changes : {&history.steps, &history.open})
    all.insert(all.end(), changes->begin(), changes->end());
  history.levels = levels_from(std::move(all));
  return history;
}

std::vector<Warning> HistorySearch::warnings() const {
  std::vector<Warning> warnings;
  warnings.reserve(test_faults_.size() + turnover_.size());
  for (const auto& [name, fault] : test_faults_) {
    warnings.push_back(
        {"test_stepped_round",
         fmt::format("{} has no times {}; such commits were stepped round", name, fault)});
  }
  for (const auto& [when, names] : turnover_) {
    constexpr std::size_t most_named = 5;
    const std::size_t named = std::min(names.size(), most_named);
    warnings.push_back(
        {when.second ? "tests_added" : "tests_removed",
         fmt::format(
             "{:.12} {} {}{}; to compare a renamed test, name both sides as FILE@REVISION:TEST",
             history_.commits[when.first].hash, when.second ? "adds" : "removes",
             fmt::join(std::span(names).first(named), ", "),
             names.size() > named ? fmt::format(" and {} more", names.size() - named) : "")});
  }
  return warnings;
}

}  // namespace bench
