#include "report/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"
#include "results/names.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

// Items by what they have in common, in order of first appearance.
template <class Item>
class Groups {
 public:
  struct Group {
    std::string key;
    std::vector<Item> items;
  };

  void add(const std::string& key, Item item) {
    const auto [place, is_new] = places_.try_emplace(key, groups_.size());
    if (is_new) groups_.push_back({key});
    auto& items = groups_[place->second].items;
    if (items.empty() || items.back() != item) items.push_back(std::move(item));
  }

  [[nodiscard]] const std::vector<Group>& all() const { return groups_; }

 private:
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<Group> groups_;
};

// What a note is about. Either part is empty where it goes without saying.
struct Topic {
  std::string_view test;
  std::string_view operand;

  bool operator==(const Topic&) const = default;
};

class Topics {
 public:
  explicit Topics(const Report& report) : report_(report) {}

  [[nodiscard]] Topic of(const Result& result) const {
    const bool tells_more = has_operands_ && result.operand != result.name;
    return {result.name, tells_more ? std::string_view(result.operand) : ""};
  }

  [[nodiscard]] Topic of(const Comparison& comparison) const {
    if (report_.comparisons.size() == 1) return {};
    return has_subjects_ ? of(report_.results[comparison.subject]) : Topic{comparison.name};
  }

 private:
  const Report& report_;
  bool has_operands_ = differ_in(report_.results, &Result::operand);
  bool has_subjects_ = has_several_subjects(report_);
};

// "sort, hash in old.so and new.so; parse in new.so"
std::string topics_text(const std::vector<Topic>& topics, std::size_t limit) {
  Groups<std::string> by_operand;
  for (const Topic& topic : topics)
    by_operand.add(std::string(topic.operand), std::string(topic.test));
  Groups<std::string> by_tests;
  for (const auto& [operand, tests] : by_operand.all())
    by_tests.add(list_text(tests, limit), operand);
  std::vector<std::string> parts;
  for (const auto& [tests, operands] : by_tests.all()) {
    const std::string where =
        operands.size() == 2 ? operands[0] + " and " + operands[1] : list_text(operands, limit);
    parts.push_back(where.empty() ? tests : fmt::format("{} in {}", tests, where));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

Note note_about(Cell kind, const std::string& tests, std::string_view message) {
  const auto lines = split(message.substr(0, message.find_last_not_of('\n') + 1), '\n');
  const auto* separator = tests.empty() || message.empty() ? "" : ": ";
  return {std::move(kind),
          fmt::format("{}{}{}", tests, separator, lines.front()),
          {lines.begin() + 1, lines.end()}};
}

void add_statuses(std::vector<Note>& notes, const Report& report, const Topics& topics) {
  for (const Status status : {Status::failed, Status::skipped}) {
    const Cell kind{std::string(name_of(status)),
                    status == Status::failed ? Tone::bad : Tone::unsure};
    Groups<Topic> by_message;
    for (const Result& result : report.results) {
      if (result.status == status) by_message.add(result.message, topics.of(result));
    }
    for (const auto& [message, tests] : by_message.all()) {
      notes.push_back(note_about(kind, topics_text(tests, no_limit), message));
    }
  }
}

void add_unmatched(std::vector<Note>& notes, const Report& report) {
  for (const bool fails_check : {true, false}) {
    Groups<std::string> by_operand;
    for (const Unmatched& test : report.unmatched) {
      if (is_wrongly_missing(report, test) == fails_check)
        by_operand.add(test.missing_from, test.name);
    }
    for (const auto& [operand, tests] : by_operand.all()) {
      notes.push_back(
          {{"unmatched", fails_check ? Tone::bad : Tone::unsure},
           fmt::format("{} lacks {}; {}", operand, list_text(tests, no_limit),
                       fails_check ? "if that is meant, add --allow-missing"
                                   : "`bench run` times a test that only one side has")});
    }
  }
}

void add_gaps(std::vector<Note>& notes, const Report& report, const Topics& topics) {
  Groups<Topic> by_cause;
  for (const Comparison& comparison : report.comparisons) {
    const std::string cause = why_unchecked(report, comparison);
    if (!cause.empty()) by_cause.add(cause, topics.of(comparison));
  }
  for (const auto& [cause, tests] : by_cause.all()) {
    notes.push_back(note_about({"not checked", Tone::bad}, topics_text(tests, no_limit), cause));
  }
  for (const Result& result : report.results) {
    if (result.missing.empty() || result.status != Status::ok || has_warning(result, "failed_runs"))
      continue;
    notes.push_back(note_about({"incomplete", Tone::unsure}, topics_text({topics.of(result)}, 1),
                               result.missing + "; record it again"));
  }
}

void add_faults(std::vector<Note>& notes, const History& history) {
  Groups<std::string> by_fault;
  for (const History::Commit& commit : history.commits) {
    if (commit.fault.empty()) continue;
    by_fault.add(commit.fault, fmt::format("{} ({})", short_hash(commit.hash), commit.subject));
  }
  for (const auto& [fault, commits] : by_fault.all()) {
    notes.push_back(
        note_about({"stepped round", Tone::unsure}, list_text(commits, no_limit), fault));
  }

  Groups<std::string> by_doubt;
  for (const History::Change& step : history.steps) {
    if (step.from + 1 >= step.commit) continue;
    const auto hash_of = [&](std::size_t i) { return short_hash(history.commits[i].hash); };
    std::string others = hash_of(step.from + 1);
    if (step.from + 2 < step.commit) others += " to " + hash_of(step.commit - 1);
    by_doubt.add(
        fmt::format("the cause is {} or what was stepped round before it ({}); read "
                    "`git log -p {}..{}`",
                    hash_of(step.commit), others, hash_of(step.from), hash_of(step.commit)),
        step.name);
  }
  for (const auto& [doubt, tests] : by_doubt.all()) {
    notes.push_back(note_about({"note"}, list_text(tests, 4), doubt));
  }
}

void add_warnings(std::vector<Note>& notes, const Report& report, const Style& style,
                  const Topics& topics) {
  const Cell kind{"note"};
  std::unordered_set<std::string_view> said;
  for (const Warning& warning : report.warnings) {
    if (said.insert(warning.message).second) notes.push_back(note_about(kind, "", warning.message));
  }

  Groups<std::pair<const Warning*, Topic>> by_code;
  const auto add = [&](const std::vector<Warning>& warnings, const Topic& topic) {
    for (const Warning& warning : warnings) {
      if (!said.contains(warning.message)) by_code.add(warning.code, {&warning, topic});
    }
  };
  for (const Result& result : report.results) add(result.warnings, topics.of(result));
  for (const Comparison& c : report.comparisons) add(c.judgement.warnings, topics.of(c));
  for (const Explanation& explanation : report.explanations) {
    add(explanation.warnings, topics.of(report.comparisons.at(explanation.comparison)));
  }

  // Messages of one code often differ only in their figures, so a few stand for the rest.
  const std::size_t limit = style.details ? no_limit : 4;
  for (const auto& group : by_code.all()) {
    Groups<Topic> by_message;
    for (const auto& [warning, topic] : group.items) by_message.add(warning->message, topic);
    std::vector<Topic> rest;
    std::size_t shown = 0;
    for (const auto& [message, tests] : by_message.all()) {
      if (shown++ < limit) {
        notes.push_back(note_about(kind, topics_text(tests, limit), message));
      } else {
        rest.insert(rest.end(), tests.begin(), tests.end());
      }
    }
    if (rest.empty()) continue;
    notes.push_back(
        note_about(kind, topics_text(rest, limit), "likewise; --details shows each note"));
  }
}

}  // namespace

std::vector<Note> notes_of(const Report& report, const Style& style) {
  const Topics topics(report);
  std::vector<Note> notes;
  if (report.partial) {
    notes.push_back(
        {{"PARTIAL", Tone::bad},
         "results are missing from this report; let the run finish, or merge all shards"});
  }
  add_statuses(notes, report, topics);
  add_unmatched(notes, report);
  add_gaps(notes, report, topics);
  if (report.history) add_faults(notes, *report.history);
  add_warnings(notes, report, style, topics);
  return notes;
}

}  // namespace bench
