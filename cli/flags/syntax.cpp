#include "flags/syntax.hpp"

#include "report/format.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

template <class Enum>
std::vector<std::string_view> choices_of() {
  const auto names = names_of(Enum{});
  return {names.begin(), names.end()};
}

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const Format& format : formats()) names.push_back(format.name);
  return names;
}

std::vector<Flag> all_flags() {
  // clang-format off
  return {
      {"--filter", "GLOB", selecting, "only the tests that match; repeatable"},
      {"--exclude", "GLOB", selecting, "leave out the tests that match; repeatable"},
      {"--iterations", "N", measuring, "call each test with exactly this count"},
      {"--samples", "K", measuring, "take exactly K samples, each in a fresh worker"},
      {"--warmup", "", measuring, "make one untimed call before the call of --iterations"},
      {"--clock", "CLOCK", measuring, "the clock that decides (wall; cpu with --samples)",
       choices_of<Clock>()},
      {"--margin", "P%", measuring, "smaller differences do not count (1%); GLOB=P% for some tests"},
      {"--max-time", "T", measuring, "budget for the samples of a test (5s; for run, 250ms)"},
      {"--min-time", "T", measuring, "take every sample from a run this long, to see rare pauses"},
      {"--total-time", "T", splitting, "budget for the whole suite"},
      {"--jobs", "N", measuring, "measure on no more than so many cores (8)", {}, "-j"},
      {"--shard", "I/N", splitting, "measure only part I of N of the suite"},
      {"--timeout", "T", loading, "kill a call that takes longer (60s)"},
      {"--rule", "RULE", judging, "decide on the interval, or on the bare means (interval)",
       choices_of<Rule>()},
      {"--metric", "METRIC", judging, "what to compare (time)",
       {"time", "allocations", "allocated_bytes", "instructions"}},
      {"--base", "REVISION", basing, "take the baseline from where HEAD left this git revision"},
      {"--build", "COMMAND", rebuilding, "with a revision, the command that builds the plugin"},
      {"--allow-missing", "", checking, "accept that a test of the baseline is gone, or not measured"},
      {"--allow-undecided", "", checking, "accept tests that are undecided only by noise"},
      {"--fail-fast", "", checking, "stop at the first test that fails"},
      {"--all", "", tracing, "measure every commit, which also finds changes that cancel"},
      {"--commands", "", commanding, "each operand is a command line; one run is one iteration"},
      {"--shell", "", commanding, "give the commands to the shell"},
      {"--prepare", "COMMAND", commanding, "run this, untimed, before each run of a command"},
      {"--read-times", "", commanding, "take the times that the commands print"},
      {"--flags", "FLAGS", compiling, "more compiler flags for source files"},
      {"--format", "FORMAT", reporting, "of the report (table; with -o, by extension)",
       format_names()},
      {"--output", "FILE", reporting, "save the report, and still show the table; repeatable", {}, "-o"},
      {"--details", "", reporting, "show allocations, memory, counters and how each test was measured"},
      {"--quiet", "", reporting, "show no report", {}, "-q"},
      {"--output", "PLUGIN", building, "the plugin to make", {}, "-o"},
      {"--iterations", "N", profiling, "call the test with exactly this count, again and again"},
      {"--time", "T", profiling, "how long to run (5s)"},
  };
  // clang-format on
}

}  // namespace

std::span<const Subcommand> subcommands() {
  constexpr unsigned opening = selecting | compiling | loading | rebuilding;
  constexpr unsigned running = opening | measuring | splitting | reporting;
  // clang-format off
  static const std::vector<Subcommand> all{
      {"run", "OPERAND...", "time each test", running | commanding,
       {"bench run libtests.so", "bench run tests.cpp --iterations 100000",
        "bench run 'libtests.so:sort*' -o saved.json"}},
      {"compare", "A [B...]", "compare each later operand with the first, or rank the tests of one",
       running | judging | basing | commanding,
       {"bench compare old.so new.so", "bench compare libtests.so:builder libtests.so:concat",
        "bench compare --base main --build make libtests.so",
        "bench compare --commands 'gzip -1 -c big' 'gzip -9 -c big'"}},
      {"check", "A faster-than|as-fast-as B", "assert a claim; the exit code is the answer",
       running | judging | basing | checking | commanding,
       {"bench check new.so as-fast-as old.so --margin 3%",
        "bench check libtests.so:builder faster-than libtests.so:concat",
        "bench check --base main tests.cpp", "bench check merged-shards.json"}},
      {"explain", "A B", "compare, and name the functions that got slower or faster",
       running | judging | basing,
       {"bench explain old.so new.so", "bench explain --base main tests.cpp --filter 'sort*'",
        "bench explain old.so new.so --metric instructions -o why.html"}},
      {"history", "REVISIONS OPERAND", "find the commits that changed a test",
       opening | measuring | reporting | judging | commanding | tracing,
       {"bench history v1.0..HEAD tests.cpp", "bench history main~50..main libtests.so --build make",
        "bench history v1.0..HEAD --commands './tool input' --build make"}},
      {"list", "OPERAND...", "print the tests' names", opening | commanding, {"bench list libtests.so"}},
      {"report", "FILE...", "show, merge or convert saved results", reporting,
       {"bench report saved.json -o report.html", "bench report shard-*.json --format markdown"}},
      {"build", "SOURCE... -o PLUGIN", "compile a plugin with flags that suit timing",
       compiling | building, {"bench build tests.cpp -o libtests.so --flags '-march=native -lz'"}},
      {"profile", "PLUGIN:TEST", "run one test in this process, for perf, gdb or valgrind",
       compiling | rebuilding | profiling,
       {"perf record bench profile libtests.so:sort",
        "gdb --args bench profile libtests.so:sort --time 1s"}},
      {"completion", "bash|zsh|fish", "print the script that completes commands and test names", 0,
       {"source <(bench completion bash)", "source <(bench completion zsh)",
        "bench completion fish | source"}},
      {"manual", "", "print the man page", 0, {"bench manual | man -l -"}},
  };
  // clang-format on
  return all;
}

std::vector<Flag> flags_of(const Subcommand& command) {
  auto flags = all_flags();
  std::erase_if(flags, [&](const Flag& flag) { return (flag.group & command.flag_groups) == 0; });
  return flags;
}

}  // namespace bench
