#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "measure/settings.hpp"
#include "results/report.hpp"

namespace bench {

// A command line, taken apart but still text.
struct Arguments {
  std::string command;
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;
  std::vector<std::string> plugin_arguments;
  bool wants_help = false;
};

struct TestMargin {
  std::string glob;
  double margin = 0;
};

// The same, validated.
struct CommandOptions {
  std::string command;
  std::vector<std::string> operands;
  std::vector<std::string> plugin_arguments;
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  std::string compiler_flags;

  bool has_commands = false;  // as its operands
  bool uses_shell = false;
  bool reads_times = false;
  std::optional<std::string> prepare_command;

  Settings settings;
  std::vector<TestMargin> test_margins;  // the last that matches wins
  std::size_t most_jobs = 8;
  Duration timeout = std::chrono::seconds(60);
  Duration profile_time = std::chrono::seconds(5);
  std::optional<Shard> shard;

  std::optional<std::string> base;
  std::optional<std::string> build_command;
  bool allow_undecided = false;
  bool fails_fast = false;
  bool measures_all_commits = false;

  std::optional<std::string> format;
  std::vector<std::string> outputs;
  bool quiet = false;

  // The flags that were typed. Only those override what a saved file says.
  decltype(Arguments::flags) chosen;
};

// These throw Error.
CommandOptions options_from(const Arguments& arguments);
void refuse_unusable_min_time(const Settings& settings);

}  // namespace bench
