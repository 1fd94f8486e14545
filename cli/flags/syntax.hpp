#pragma once

#include <span>
#include <string_view>
#include <vector>

// What can be typed. The parser, the help, the man page and the completions are all made from this.
namespace bench {

// Each flag belongs to one group, and each command takes some groups.
enum FlagGroup : unsigned {
  selecting = 1U << 0,
  compiling = 1U << 1,
  loading = 1U << 2,
  measuring = 1U << 3,
  judging = 1U << 4,
  checking = 1U << 5,
  reporting = 1U << 6,
  building = 1U << 7,
  profiling = 1U << 8,
  rebuilding = 1U << 9,
  commanding = 1U << 10,
  splitting = 1U << 11,
  basing = 1U << 12,
  tracing = 1U << 13,
};

struct Flag {
  std::string_view name;   // with its dashes
  std::string_view value;  // such as "N"; empty for a switch
  FlagGroup group;
  std::string_view help;
  std::vector<std::string_view> choices;  // empty if the value is free
  std::string_view short_name;
};

struct Subcommand {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  unsigned flag_groups;
  std::vector<std::string_view> examples;
};

std::span<const Subcommand> subcommands();
std::vector<Flag> flags_of(const Subcommand& command);

inline constexpr std::string_view operand_help =
    "An operand is FILE or FILE:PATTERN. FILE is a plugin, a C or C++ source file, a file of\n"
    "recorded times, or - for recorded times on standard input. FILE@REVISION is that file in a\n"
    "git commit. PATTERN is a test's name or a glob. Arguments after -- go to a plugin that has\n"
    "its own main.";

}  // namespace bench
