#include "flags/command_line.hpp"

#include <bench/plugin.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <iostream>

#include "error.hpp"
#include "flags/options.hpp"
#include "flags/syntax.hpp"
#include "text/nearest.hpp"

namespace bench {
namespace {

std::string overview() {
  std::string text = "Is this faster, really?\n\nUsage: bench COMMAND [FLAG...] OPERAND...\n\n";
  for (const Subcommand& command : subcommands()) {
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  }
  text += fmt::format("\n{}\n\nExamples:\n", operand_help);
  for (const Subcommand& command : subcommands().first(3)) {
    text += fmt::format("  {}\n", command.examples.front());
  }
  return text + "\n`bench COMMAND --help` lists a command's flags.\n";
}

std::string help_for(const Subcommand& command) {
  std::string text = fmt::format("Usage: bench {} [FLAG...] {}\n\n  {}\n\n", command.name,
                                 command.operands, command.summary);
  if ((command.flag_groups & selecting) != 0) text += fmt::format("{}\n\n", operand_help);
  for (const Flag& flag : flags_of(command)) {
    const auto spelling = fmt::format("{}{}{} {}", flag.short_name,
                                      flag.short_name.empty() ? "" : ", ", flag.name, flag.value);
    text += fmt::format("  {:<21}{}\n", spelling, flag.help);
    if (!flag.choices.empty()) text += fmt::format("{:25}{}\n", "", fmt::join(flag.choices, " "));
  }
  return text + fmt::format("\nExamples:\n  {}\n", fmt::join(command.examples, "\n  "));
}

const Subcommand& subcommand_called(const std::string& name) {
  std::vector<std::string> names;
  for (const Subcommand& command : subcommands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw Error(fmt::format("there is no command '{}'; {}", name,
                          suggestion(name, names, "see `bench --help`")));
}

void check_operands(const std::vector<std::string>& operands, const Subcommand& command) {
  for (const std::string& operand : operands) {
    if (!operand.starts_with('-') || operand == "-" || operand.starts_with("-:")) continue;
    std::vector<std::string> names;
    for (const Flag& flag : flags_of(command)) names.emplace_back(flag.name);
    const std::string name = operand.substr(0, operand.find('='));
    throw Error(fmt::format("`bench {}` has no flag {}; {}", command.name, name,
                            suggestion(name, names, "see its --help")));
  }
  if (operands.empty() && !command.operands.empty()) {
    throw Error(fmt::format("`bench {}` needs {}, as in `{}`", command.name, command.operands,
                            command.examples.front()));
  }
}

// Values stay text and operands are the left-overs, because CLI11's own conversions lose brackets,
// wrap negative numbers and read 010 as 8.
Arguments parse_arguments(const Subcommand& command, std::vector<std::string> words) {
  Arguments arguments{.command = std::string(command.name)};
  const auto dashes = std::ranges::find(words, "--");
  if (dashes != words.end()) arguments.plugin_arguments.assign(dashes + 1, words.end());
  words.erase(dashes, words.end());

  CLI::App app;
  app.allow_extras()->allow_windows_style_options(false);
  const auto flags = flags_of(command);
  for (const Flag& flag : flags) {
    const auto names = fmt::format("{},{}", flag.name, flag.short_name);
    auto* option = flag.value.empty() ? app.add_flag(names)->disable_flag_override()
                                      : app.add_option(names)->allow_extra_args(false);
    option->take_all()->type_name(std::string(flag.value));
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.wants_help = true;
    return arguments;
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}; see `bench {} --help`", error.what(), command.name));
  }

  for (const Flag& flag : flags) {
    const auto& values = app.get_option(std::string(flag.name))->results();
    if (values.empty()) continue;
    if (!flag.choices.empty() && std::ranges::count(flag.choices, values.back()) == 0) {
      throw Error(fmt::format("{} cannot be '{}'; choose from {}", flag.name, values.back(),
                              fmt::join(flag.choices, ", ")));
    }
    arguments.flags.emplace(flag.name, values);
  }
  arguments.operands = app.remaining();
  check_operands(arguments.operands, command);
  return arguments;
}

}  // namespace

std::optional<CommandOptions> read_command_line(std::vector<std::string> arguments) {
  if (arguments.empty()) throw Error("no command; see `bench --help`");
  const std::string first = arguments.front();
  arguments.erase(arguments.begin());
  if (first == "--version") {
    std::cout << fmt::format("bench {} (plugin ABI {}, result format bench/1)\n", BENCH_VERSION,
                             BENCH_ABI_VERSION);
    return std::nullopt;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    std::cout << (arguments.empty() ? overview() : help_for(subcommand_called(arguments.front())));
    return std::nullopt;
  }
  const Subcommand& command = subcommand_called(first);
  const Arguments parsed = parse_arguments(command, std::move(arguments));
  if (!parsed.wants_help) return options_from(parsed);
  std::cout << help_for(command);
  return std::nullopt;
}

}  // namespace bench
