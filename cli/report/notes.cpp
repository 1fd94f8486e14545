#include "report/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "report/figures.hpp"
#include "report/wording.hpp"
#include "results/names.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

// Tests by what they have in common, in order of first appearance.
class Groups {
 public:
  struct Group {
    std::string_view key;
    std::vector<std::string> tests;
  };

  void add(std::string_view key, std::string test) {
    const auto [place, is_new] = places_.try_emplace(key, groups_.size());
    if (is_new) groups_.push_back({key});
    auto& tests = groups_[place->second].tests;
    if (tests.empty() || tests.back() != test) tests.push_back(std::move(test));
  }

  [[nodiscard]] bool contains(std::string_view key) const { return places_.contains(key); }
  [[nodiscard]] const std::vector<Group>& all() const { return groups_; }

 private:
  std::unordered_map<std::string_view, std::size_t> places_;
  std::vector<Group> groups_;
};

Note note_about(Cell kind, const std::string& tests, std::string_view message) {
  const auto lines = split(message.substr(0, message.find_last_not_of('\n') + 1), '\n');
  const auto* separator = tests.empty() || message.empty() ? "" : ": ";
  return {std::move(kind),
          fmt::format("{}{}{}", tests, separator, lines.front()),
          {lines.begin() + 1, lines.end()}};
}

void add_failed_claims(std::vector<Note>& notes, const Report& report, const Labels& labels) {
  if (report.comparisons.size() < 2) return;
  for (const Comparison& comparison : report.comparisons) {
    if (comparison.judgement.passed != false) continue;
    notes.push_back({claim_cell(comparison.judgement), headline(report, comparison, labels).text});
  }
}

void add_statuses(std::vector<Note>& notes, const Report& report, const Labels& labels) {
  for (const Status status : {Status::failed, Status::skipped}) {
    const Cell kind{std::string(name_of(status)),
                    status == Status::failed ? Tone::bad : Tone::unsure};
    Groups by_message;
    for (const Result& result : report.results) {
      if (result.status == status) by_message.add(result.message, labels.of(result));
    }
    for (const auto& [message, tests] : by_message.all()) {
      notes.push_back(note_about(kind, list_text(tests, no_limit), message));
    }
  }
}

void add_unmatched(std::vector<Note>& notes, const Report& report) {
  Groups by_operand;
  for (const Unmatched& test : report.unmatched) by_operand.add(test.missing_from, test.name);
  for (const auto& [operand, tests] : by_operand.all()) {
    notes.push_back({{"unmatched", Tone::unsure},
                     fmt::format("{} lacks {}", operand, list_text(tests, no_limit))});
  }
}

void add_warnings(std::vector<Note>& notes, const Report& report, const Style& style,
                  const Labels& labels) {
  const Cell kind{"note"};
  std::unordered_set<std::string_view> said;
  for (const Warning& warning : report.warnings) {
    if (said.insert(warning.message).second) notes.push_back(note_about(kind, "", warning.message));
  }

  // Messages of one code often differ only in their figures, so a few stand for the rest.
  const std::size_t limit = style.details ? no_limit : 4;
  Groups by_message;
  Groups rest_by_code;
  std::unordered_map<std::string_view, std::size_t> messages_of_code;
  const auto add = [&](const Warning& warning, std::string test) {
    if (said.contains(warning.message)) return;
    if (by_message.contains(warning.message) || messages_of_code[warning.code]++ < limit) {
      by_message.add(warning.message, std::move(test));
    } else {
      rest_by_code.add(warning.code, std::move(test));
    }
  };
  for (const Result& result : report.results) {
    for (const Warning& warning : result.warnings) add(warning, labels.of(result));
  }
  for (const Comparison& comparison : report.comparisons) {
    for (const Warning& warning : comparison.judgement.warnings) {
      add(warning, report.comparisons.size() > 1 ? comparison.name : "");
    }
  }

  for (const auto& [message, tests] : by_message.all()) {
    notes.push_back(note_about(kind, list_text(tests, limit), message));
  }
  for (const auto& [code, tests] : rest_by_code.all()) {
    notes.push_back(note_about(kind, list_text(tests, limit),
                               fmt::format("also \"{}\"; --details shows each note", code)));
  }
}

}  // namespace

std::vector<Note> notes_of(const Report& report, const Style& style) {
  const Labels labels(report);
  std::vector<Note> notes;
  if (report.partial) {
    notes.push_back({{"PARTIAL", Tone::bad}, "results are missing from this report"});
  }
  add_failed_claims(notes, report, labels);
  add_statuses(notes, report, labels);
  add_unmatched(notes, report);
  for (const Result& result : report.results) {
    if (result.missing.empty() || result.status != Status::ok || has_warning(result, "failed_runs"))
      continue;
    notes.push_back(note_about({"incomplete", Tone::unsure}, labels.of(result), result.missing));
  }
  add_warnings(notes, report, style, labels);
  return notes;
}

}  // namespace bench
