#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <string>

#include "commands/commands.hpp"
#include "commands/outcome.hpp"
#include "error.hpp"
#include "flags/syntax.hpp"

namespace bench {
namespace {

constexpr std::string_view manual_introduction = R"(.SH NAME
bench \- tell whether code is really faster
.SH SYNOPSIS
.B bench
.IR "COMMAND " [ FLAG "...] " OPERAND ...
.SH DESCRIPTION
.B bench
times the tests that a plugin (a shared library) exports, in fresh worker processes.
A comparison gives the ratio of two times with its interval, and a verdict:
.B slower
or
.B faster
if the whole interval lies beyond the margin,
.B same
if it lies inside, and otherwise
.BR undecided .
)";

constexpr std::string_view manual_ending = R"(.SH EXIT STATUS
.TP
.B 0
Done; for check, every claim holds.
.TP
.B 1
A claim of check is false. This outranks 2 and 3.
.TP
.B 2
Bad usage or input, or a test crashed, hung, failed or is missing. This outranks 3.
.TP
.B 3
No claim of check is false, but some are undecided.
.SH ENVIRONMENT
.TP
.BR CC ", " CXX
The compilers for source files.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B XDG_CACHE_HOME
\-\-base keeps its checkouts in the folder bench there, by default \(ti/.cache/bench.
Remove that folder to clear them.
)";

// Typeset dashes and quotes could not be pasted into a shell.
std::string roff_text(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    roff += letter == '-'    ? "\\-"
            : letter == '\'' ? "\\(aq"
            : letter == '\\' ? "\\e"
                             : std::string(1, letter);
  }
  return roff;
}

std::string command_section(const Subcommand& command) {
  std::string text = fmt::format(".TP\n\\fBbench {}\\fR {}\n{}\n.IP\n.EX\n", command.name,
                                 roff_text(command.operands), roff_text(command.summary));
  for (const std::string_view example : command.examples) text += roff_text(example) + '\n';
  return text + ".EE\n";
}

std::string flag_paragraph(const Flag& flag) {
  return fmt::format(".TP\n\\fB{}{}{}\\fR \\fI{}\\fR\n{}\n", roff_text(flag.short_name),
                     flag.short_name.empty() ? "" : ", ", roff_text(flag.name), flag.value,
                     roff_text(fmt::format("{}{}{}", flag.help, flag.choices.empty() ? "" : ": ",
                                           fmt::join(flag.choices, ", "))));
}

// A part for each set of commands that share some flags.
std::string flag_sections() {
  std::vector<std::pair<std::string, std::string>> parts;
  std::set<std::string_view> done;
  for (const Subcommand& command : subcommands()) {
    for (const Flag& flag : flags_of(command)) {
      if (!done.insert(flag.help).second) continue;
      std::vector<std::string_view> users;
      for (const Subcommand& user : subcommands()) {
        if ((user.flag_groups & flag.group) != 0) users.push_back(user.name);
      }
      const auto title = fmt::format(".SS For {}\n", fmt::join(users, ", "));
      auto part = std::ranges::find(parts, title, [](const auto& one) { return one.first; });
      if (part == parts.end()) part = parts.insert(part, {title, ""});
      part->second += flag_paragraph(flag);
    }
  }
  std::string text;
  for (const auto& [title, paragraphs] : parts) text += title + paragraphs;
  return text;
}

}  // namespace

int manual(const CommandOptions& options) {
  if (!options.operands.empty()) throw Error("`bench manual` takes no operand; leave it out");
  std::cout << ".TH BENCH 1 \"\" \"bench " BENCH_VERSION "\"\n.nh\n.ad l\n"
            << manual_introduction << ".PP\n"
            << roff_text(operand_help) << "\n.SH COMMANDS\n";
  for (const Subcommand& command : subcommands()) std::cout << command_section(command);
  std::cout << ".SH FLAGS\n" << flag_sections() << manual_ending;
  return success;
}

}  // namespace bench
