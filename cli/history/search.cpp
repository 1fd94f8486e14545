#include "history/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "error.hpp"

namespace bench {
namespace {

// So many broken commits at the newest end are taken for a mistake in the command.
constexpr std::size_t most_broken_at_end = 8;

Commits::Tests names_in(const auto& map) {
  Commits::Tests names;
  for (const auto& entry : map) names.insert(entry.first);
  return names;
}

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

// The range keeps the tests that must be followed into it. A test that fails counts as absent.
HistorySearch::Range HistorySearch::examine(std::size_t from, std::size_t to,
                                            const Commits::Tests& tests) {
  const auto ends_with = [&](const std::string& name) {
    return tests_at_[from].count(name) + tests_at_[to].count(name);
  };
  Range range{from, to};
  Commits::Tests shared;
  for (const std::string& name : tests) {
    range.tests[name];
    if (ends_with(name) == 2) shared.insert(name);
  }
  for (const auto& [name, outcome] : shared.empty() ? std::map<std::string, Commits::Outcome>{}
                                                    : commits_.compare(from, to, shared)) {
    for (const std::size_t commit : {from, to}) {
      const std::string& fault = outcome.faults[commit == from ? 0 : 1];
      if (fault.empty()) continue;
      tests_at_[commit].erase(name);
      test_faults_.try_emplace(name,
                               fmt::format("at {:.12}: {}", history_.commits[commit].hash, fault));
    }
    if (ends_with(name) < 2) continue;
    const Judgement& judgement = outcome.judgement;
    const History::Change change{
        name, from, to, judgement.ratio,
        judgement.interval.value_or(stats::Interval{judgement.ratio, judgement.ratio})};
    range.tests[name] = change;
    if (is_change(judgement.verdict)) continue;
    range.tests.erase(name);
    (judgement.verdict == Verdict::same ? settled_ : history_.open).push_back(change);
  }
  std::erase_if(range.tests, [&](const auto& test) { return ends_with(test.first) == 0; });
  return range;
}

// The newest first.
std::vector<HistorySearch::Range> HistorySearch::halves_of(const Range& range, std::size_t middle) {
  Range older = examine(range.from, middle, names_in(range.tests));
  Range newer = examine(middle, range.to, names_in(range.tests));
  Range again{range.from, range.to, {}, range.avoided};
  again.avoided.insert(middle);
  for (const auto& [name, change] : range.tests) {
    const bool is_at_ends =
        tests_at_[range.from].contains(name) && tests_at_[range.to].contains(name);
    if (is_at_ends && !tests_at_[middle].contains(name)) {
      again.tests[name] = change;
      older.tests.erase(name);
      newer.tests.erase(name);
    } else if (change && !older.tests.contains(name) && !newer.tests.contains(name)) {
      history_.open.push_back(*change);  // it crept up, in steps within the margin
    }
  }
  return {std::move(newer), std::move(older), std::move(again)};
}

void HistorySearch::add_steps(const Range& range) {
  for (const auto& [name, change] : range.tests) {
    if (change) history_.steps.push_back(*change);
  }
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
  measures_all_ ? measure_each(first, last) : search_by_halves(first, last);
}

void HistorySearch::measure_each(std::size_t first, std::size_t last) {
  std::map<std::size_t, Commits::Tests> last_seen{{first, tests_at_[first]}};
  for (std::size_t commit = first + 1; commit <= last; ++commit) {
    if (!can_build(commit)) continue;
    std::set<std::size_t> needed{commit};
    for (auto& [from, tests] : last_seen) {
      add_steps(examine(from, commit, tests));
      // Only one that fails here stays behind, to be held against the next commit.
      std::erase_if(tests, [&](const std::string& name) {
        return tests_at_[commit].contains(name) || !test_faults_.contains(name);
      });
      if (!tests.empty()) needed.insert(from);
    }
    std::erase_if(last_seen, [](const auto& entry) { return entry.second.empty(); });
    last_seen[commit] = tests_at_[commit];
    commits_.keep_only(needed);
  }
}

void HistorySearch::search_by_halves(std::size_t first, std::size_t last) {
  Commits::Tests names = tests_at_[first];
  names.insert(tests_at_[last].begin(), tests_at_[last].end());
  pending_.push_back(examine(first, last, names));
  while (!pending_.empty()) {
    const Range range = pending_.back();
    std::set<std::size_t> needed;
    for (const Range& one : pending_) needed.insert({one.from, one.to});
    commits_.keep_only(needed);
    std::vector<Range> next;
    if (const auto middle = range.tests.empty() ? std::nullopt : middle_of(range)) {
      next = halves_of(range, *middle);
    } else {
      add_steps(range);
    }
    pending_.pop_back();
    std::ranges::move(next, std::back_inserter(pending_));
  }
}

History HistorySearch::found() const {
  History history = history_;
  for (const Range& range : pending_) {
    for (const auto& [name, change] : range.tests) {
      if (change) history.open.push_back(*change);
    }
  }
  sort_by_age(history.steps);
  sort_by_age(history.open);
  std::vector<History::Change> all = settled_;
  for (const auto* changes : {&history.steps, &history.open})
    all.insert(all.end(), changes->begin(), changes->end());
  history.levels = levels_from(std::move(all));
  return history;
}

std::vector<Warning> HistorySearch::warnings() const {
  std::vector<Warning> warnings;
  warnings.reserve(test_faults_.size());
  for (const auto& [name, fault] : test_faults_) {
    warnings.push_back(
        {"test_stepped_round",
         fmt::format("{} has no times {}; such commits were stepped round", name, fault)});
  }
  return warnings;
}

}  // namespace bench
