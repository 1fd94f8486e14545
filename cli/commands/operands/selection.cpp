#include "commands/operands/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/operands/glob.hpp"
#include "error.hpp"
#include "platform/system.hpp"
#include "text/nearest.hpp"

namespace bench {
namespace {

// An exact name wins over the same text as a glob.
std::vector<bool> matches_in(const std::vector<std::string>& names, const std::string& pattern) {
  const bool is_exact = std::ranges::find(names, pattern) != names.end();
  std::vector<bool> matches;
  matches.reserve(names.size());
  for (const std::string& name : names) {
    matches.push_back(is_exact ? name == pattern : glob_matches(pattern, name));
  }
  return matches;
}

std::vector<Choice> choices_for(Input& input, const std::optional<std::string>& pattern) {
  if (input.names.empty() && !input.recorded.shard) {
    throw Error(fmt::format("{} holds no results; name another file", input.source.label));
  }
  std::vector<Choice> choices;
  for (const std::size_t index : tests_matching(input.names, pattern, input.source.label)) {
    choices.push_back({&input, index});
  }
  return choices;
}

// Whether each of the input's tests matches any of the globs. Those that are of use join `used`.
std::vector<bool> matches_any(const Selection& selection, const std::vector<std::string>& globs,
                              std::set<std::string>& used) {
  std::vector<bool> any(selection.input->names.size());
  for (const std::string& glob : globs) {
    const auto matches = matches_in(selection.input->names, glob);
    for (const Choice& choice : selection.choices) {
      if (!matches[choice.index]) continue;
      any[choice.index] = true;
      used.insert(glob);
    }
  }
  return any;
}

void apply_filters(Selection& selection, const CommandOptions& options,
                   std::set<std::string>& used) {
  const auto wanted = matches_any(selection, options.filters, used);
  const auto unwanted = matches_any(selection, options.excludes, used);
  std::erase_if(selection.choices, [&](const Choice& choice) {
    return (!options.filters.empty() && !wanted[choice.index]) || unwanted[choice.index];
  });
}

void apply_filters(std::vector<Selection>& selections, const CommandOptions& options) {
  if (options.filters.empty() && options.excludes.empty()) return;
  std::set<std::string> used;
  for (Selection& selection : selections) apply_filters(selection, options, used);
  for (const std::string& filter : options.filters) {
    if (used.contains(filter)) continue;
    throw Error(
        fmt::format("--filter '{0}' matches no test; a glob must match the whole name, as "
                    "in '*{0}*', and `bench list` shows the names",
                    filter));
  }
  if (std::ranges::all_of(selections, [](const Selection& one) { return one.choices.empty(); })) {
    throw Error("--exclude leaves no test; narrow it");
  }
}

void refuse_bare_test_name(const InputFile& source, std::span<const Selection> earlier) {
  if (std::error_code unknown; exists(source.folder / to_path(source.file), unknown)) return;
  for (const Selection& selection : earlier) {
    const Input& input = *selection.input;
    if (input.program || source.file == "-" ||
        std::ranges::count(matches_in(input.names, source.file), true) == 0)
      continue;
    throw Error(fmt::format("no such file: {0}; to name that test, write {1}:{0}", source.file,
                            input.source.file));
  }
}

}  // namespace

std::vector<std::size_t> tests_matching(const std::vector<std::string>& names,
                                        const std::optional<std::string>& pattern,
                                        std::string_view owner) {
  const auto matches = pattern ? matches_in(names, *pattern) : std::vector(names.size(), true);
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (matches[index]) indices.push_back(index);
  }
  if (indices.empty() && !names.empty()) {
    const bool is_family = std::ranges::count(matches_in(names, *pattern + "/*"), true) != 0;
    throw Error(fmt::format("{} has no test '{}'; the nearest is '{}', and `bench list` shows all",
                            owner, *pattern,
                            is_family ? *pattern + "/*" : nearest(*pattern, names)));
  }
  return indices;
}

std::vector<Request> requests_for(std::span<const std::string> operands) {
  std::vector<Operand> parts;
  for (const std::string& operand : operands) parts.push_back(split_operand(operand));
  const auto labels = labels_for(parts);
  std::vector<Request> requests;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    requests.push_back({{parts[i].file, labels[i]}, parts[i].pattern});
  }
  return requests;
}

Selection select_if_any(const Request& request, const CommandOptions& options, Launcher& launcher) {
  Selection selection{std::make_shared<Input>(open_input(request.source, options, launcher)),
                      request.pattern};
  const auto matches = matches_in(selection.input->names, request.pattern.value_or("*"));
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (matches[index]) selection.choices.push_back({selection.input.get(), index});
  }
  std::set<std::string> used;
  apply_filters(selection, options, used);
  return selection;
}

std::vector<Selection> select_tests(std::span<const Request> requests,
                                    const CommandOptions& options, Launcher& launcher) {
  std::vector<Selection> selections;
  for (const auto& [source, pattern] : requests) {
    std::shared_ptr<Input> input;
    for (const Selection& earlier : selections) {
      const InputFile& other = earlier.input->source;
      const bool is_same_file =
          !options.has_commands && other.file == source.file && other.folder == source.folder;
      if (is_same_file) input = earlier.input;
    }
    if (!input) refuse_bare_test_name(source, selections);
    if (!input) input = std::make_shared<Input>(open_input(source, options, launcher));
    selections.push_back({input, pattern, choices_for(*input, pattern)});
  }
  apply_filters(selections, options);
  return selections;
}

}  // namespace bench
