#include "commands/operands/agenda.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "commands/operands/glob.hpp"
#include "error.hpp"
#include "results/sweep.hpp"

namespace bench {
namespace {

// Each has a worker alive, and evicts the others' data.
constexpr std::size_t most_subjects_at_once = 8;

using KeyOf = std::string_view (*)(const Selection&, const Choice&);

std::string_view whole_name(const Selection&, const Choice& choice) { return choice.name(); }

// So that lib.so:linear/* can be held against lib.so:binary/*.
std::string_view varying_part(const Selection& selection, const Choice& choice) {
  return wildcard_part(selection.pattern.value_or("*"), choice.name());
}

std::string_view no_key(const Selection&, const Choice&) { return {}; }

std::unordered_map<std::string_view, Choice> index_by(KeyOf key_of, const Selection& selection) {
  std::unordered_map<std::string_view, Choice> index;
  for (const Choice& choice : selection.choices) {
    if (index.emplace(key_of(selection, choice), choice).second) continue;
    throw Error(
        fmt::format("{} holds two results called '{}'; show it with `bench report`, or save "
                    "each side to its own file with `bench run`",
                    choice.input->source.label, choice.name()));
  }
  return index;
}

// The file itself may well have a test that its pattern leaves out.
std::string name_of_part(const Selection& selection) {
  return selection.input->source.label + (selection.pattern ? ":" + *selection.pattern : "");
}

Agenda match_by(KeyOf key_of, std::span<const Selection> selections) {
  const Selection& baseline = selections.front();
  const auto in_baseline = index_by(key_of, baseline);
  Agenda agenda;
  for (const Choice& choice : baseline.choices) agenda.groups.push_back({choice});
  for (const Selection& selection : selections.subspan(1)) {
    const auto index = index_by(key_of, selection);
    for (Group& group : agenda.groups) {
      if (const auto found = index.find(key_of(baseline, group[0])); found != index.end()) {
        group.push_back(found->second);
      } else {
        agenda.unmatched.push_back({group[0].name(), name_of_part(selection), true});
      }
    }
    for (const Choice& choice : selection.choices) {
      if (in_baseline.contains(key_of(selection, choice))) continue;
      agenda.unmatched.push_back({choice.name(), name_of_part(baseline), false});
    }
  }
  std::erase_if(agenda.groups, [](const Group& group) { return group.size() == 1; });
  return agenda;
}

Agenda match(std::span<const Selection> selections) {
  const auto has_one = [](const Selection& selection) { return selection.choices.size() == 1; };
  if (std::ranges::all_of(selections, has_one)) return match_by(no_key, selections);
  for (const KeyOf key_of : {whole_name, varying_part}) {
    if (Agenda agenda = match_by(key_of, selections); !agenda.groups.empty()) return agenda;
  }
  throw Error(
      fmt::format("{} and {} have no selected test name in common; choose one of each, as "
                  "in FILE:NAME",
                  selections[0].input->source.label, selections[1].input->source.label));
}

// A test that has taken the place of another is no new version of it.
Agenda match_revisions(std::span<const Selection> selections) {
  Agenda agenda = match_by(whole_name, selections);
  if (!agenda.groups.empty()) return agenda;
  throw Error(fmt::format("{} has none of the selected tests; choose a revision that has them",
                          selections[0].input->source.label));
}

// Holds swar/16 against loop/16, and so on for each size. A test that has no rival is only timed.
// Empty unless most tests have one, at two sizes or more.
std::optional<Agenda> match_sizes(const Selection& selection) {
  std::map<std::uint64_t, Group> by_size;
  Group alone;
  std::unordered_set<std::string_view> names;
  for (const Choice& choice : selection.choices) {
    if (!names.insert(choice.name()).second) return std::nullopt;
    const auto name = sized_name(choice.name());
    (name ? by_size[name->size] : alone).push_back(choice);
  }
  Agenda agenda;
  for (const auto& [size, rivals] : by_size) {
    if (rivals.size() == 1) {
      alone.push_back(rivals[0]);
    } else {
      agenda.groups.push_back(rivals);
    }
  }
  if (agenda.groups.size() < 2 || 2 * alone.size() >= selection.choices.size()) return std::nullopt;
  for (const Choice& choice : alone) agenda.groups.push_back({choice});
  return agenda;
}

Agenda rank(const Selection& selection) {
  if (selection.choices.size() < 2) {
    throw Error(fmt::format("only one test of {} is selected; name something to compare it with",
                            selection.input->source.label));
  }
  if (auto by_size = match_sizes(selection)) return *std::move(by_size);
  Agenda agenda;
  for (const Choice& choice : std::span(selection.choices).subspan(1)) {
    agenda.groups.push_back({selection.choices[0], choice});
  }
  return agenda;
}

// Deals the groups out in the order of their names, which no build or machine changes.
void keep_shard(Agenda& agenda, const Shard& shard) {
  std::vector<Group*> by_name;
  for (Group& group : agenda.groups) by_name.push_back(&group);
  std::ranges::stable_sort(
      by_name, {}, [](Group * group) -> auto& { return group->back().name(); });
  for (std::size_t i = 0; i < by_name.size(); ++i) {
    if (i % shard.count != shard.index - 1) by_name[i]->clear();
  }
  std::erase_if(agenda.groups, [](const Group& group) { return group.empty(); });
  if (shard.index != 1) agenda.unmatched.clear();
}

// Subjects of one baseline share it, as many at a time as can be measured together.
std::vector<Group> regroup(const std::vector<Group>& groups) {
  std::vector<Group> joined;
  for (const Group& group : groups) {
    if (group.size() == 1) joined.push_back(group);
    for (const Choice& subject : std::span(group).subspan(1)) {
      const bool fits = !joined.empty() && joined.back()[0].index == group[0].index &&
                        (joined.back().size() <= most_subjects_at_once || !group[0].input->plugin);
      if (!fits) joined.push_back({group[0]});
      joined.back().push_back(subject);
    }
  }
  return joined;
}

}  // namespace

Agenda agenda_to_run(std::span<const Selection> selections, std::optional<Shard> shard) {
  Agenda agenda;
  for (const Selection& selection : selections) {
    for (const Choice& choice : selection.choices) agenda.groups.push_back({choice});
  }
  if (shard) keep_shard(agenda, *shard);
  return agenda;
}

Agenda agenda_to_compare(std::span<const Selection> selections, const CommandOptions& options) {
  Agenda agenda = selections.size() == 1 ? rank(selections[0])
                  : options.base         ? match_revisions(selections)
                                         : match(selections);
  for (const Group& group : agenda.groups) agenda.suite_size += group.size() - 1;
  if (options.shard) keep_shard(agenda, *options.shard);
  agenda.groups = regroup(agenda.groups);
  return agenda;
}

}  // namespace bench
