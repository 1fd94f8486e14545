#include "commands/candidates.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "commands/operands/input.hpp"
#include "commands/operands/operand.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "flags/syntax.hpp"
#include "measure/process_launcher.hpp"
#include "platform/system.hpp"
#include "report/text.hpp"
#include "revision/git.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

using Candidates = std::optional<std::vector<Candidate>>;

constexpr auto longest_wait_for_names = std::chrono::seconds(3);

template <class Words>
std::vector<Candidate> prefixed(const std::string& prefix, const Words& words) {
  std::vector<Candidate> candidates;
  candidates.reserve(words.size());
  for (const auto& word : words) candidates.push_back({prefix + std::string(word)});
  return candidates;
}

// The shell has not yet expanded what it asks about.
Operand typed_operand(const std::string& word) {
  const auto home = word.starts_with("~/") ? environment_variable("HOME") : std::nullopt;
  return split_operand(home ? *home + word.substr(1) : word);
}

// A key press must not start a compiler, or drain a pipe.
std::set<std::string> test_names_in(std::span<const std::string> operands) {
  std::set<std::string> names;
  ProcessLauncher launcher(longest_wait_for_names);
  for (const std::string& operand : operands) {
    const std::string file = typed_operand(operand).file;
    std::error_code ignored;
    if (is_source_file(to_path(file)) || !is_regular_file(to_path(file), ignored)) continue;
    try {
      const Input input = open_input({file, file}, {}, launcher);
      names.insert(input.names.begin(), input.names.end());
    } catch (const Error&) {
      continue;  // running the command will say what is wrong
    }
  }
  return names;
}

Candidates values_of(const Flag& flag, const std::string& prefix,
                     std::span<const std::string> operands) {
  if (flag.short_name == "-o") return std::nullopt;
  if (flag.value == "GLOB") return prefixed(prefix, test_names_in(operands));
  if (flag.value != "REVISION") return prefixed(prefix, flag.choices);
  const std::string names = ask_git({"for-each-ref", "--format=%(refname:short)"}).value_or("HEAD");
  return prefixed(prefix, split(names, '\n'));
}

Candidates operands_of(const Subcommand& command, std::size_t position, const std::string& word) {
  const auto forms = split(command.operands, ' ');
  if (position < forms.size() && forms[position].find('|') != std::string_view::npos) {
    return prefixed("", split(forms[position], '|'));
  }
  const auto pattern = typed_operand(word).pattern;
  if (!pattern || (command.flag_groups & (selecting | profiling)) == 0) return std::nullopt;
  return prefixed(word.substr(0, word.size() - pattern->size()), test_names_in({&word, 1}));
}

Candidates arguments_of(const Subcommand& command, std::span<const std::string> words) {
  const auto flags = flags_of(command);
  const auto flag_with_value = [&](std::string_view word) -> const Flag* {
    const auto found = std::ranges::find_if(flags, [&](const Flag& flag) {
      return !flag.value.empty() && !word.empty() && (word == flag.name || word == flag.short_name);
    });
    return found != flags.end() ? &*found : nullptr;
  };

  std::vector<std::string> operands;
  const Flag* awaiting = nullptr;
  for (const std::string& word : words.first(words.size() - 1)) {
    if (word == "--") return std::nullopt;
    if (!awaiting && (word == "-" || !word.starts_with('-'))) operands.push_back(word);
    awaiting = awaiting ? nullptr : flag_with_value(word);
  }

  const std::string& word = words.back();
  if (awaiting) return values_of(*awaiting, "", operands);
  if (!word.starts_with('-')) return operands_of(command, operands.size(), word);
  if (const auto equals = word.find('='); equals != std::string::npos) {
    const Flag* flag = flag_with_value(word.substr(0, equals));
    if (flag) return values_of(*flag, word.substr(0, equals + 1), operands);
  }
  std::vector<Candidate> names{{"--help", "list the flags"}};
  for (const Flag& flag : flags) names.push_back({std::string(flag.name), flag.help});
  return names;
}

Candidates all_candidates(std::span<const std::string> words) {
  if (words.size() == 1 && words[0].starts_with('-')) {
    return {{{"--help", "list the commands"}, {"--version", "print the version"}}};
  }
  std::vector<Candidate> names;
  for (const Subcommand& command : subcommands()) {
    if (words.size() > 1 && words[0] == command.name) {
      return arguments_of(command, words.subspan(1));
    }
    names.push_back({std::string(command.name), command.summary});
  }
  return words.size() == 1 || words[0] == "help" ? Candidates(names) : std::nullopt;
}

}  // namespace

Candidates candidates_for(std::span<const std::string> words) {
  Candidates candidates = all_candidates(words);
  if (!candidates) return std::nullopt;
  // A name that would steer the terminal can still be selected with a glob.
  std::erase_if(*candidates, [&](const Candidate& one) {
    return !one.word.starts_with(words.back()) || terminal_text(one.word) != one.word;
  });
  return candidates;
}

}  // namespace bench
