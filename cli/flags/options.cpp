#include "flags/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "error.hpp"
#include "flags/values.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

struct FlagReader {
  const Arguments& arguments;

  bool has(std::string_view flag) const { return arguments.flags.contains(flag); }

  std::vector<std::string> all(std::string_view flag) const {
    return has(flag) ? arguments.flags.find(flag)->second : std::vector<std::string>{};
  }

  // The last one wins.
  std::optional<std::string> text(std::string_view flag) const {
    return has(flag) ? std::optional(all(flag).back()) : std::nullopt;
  }

  template <class Value>
  std::optional<Value> read(std::string_view flag,
                            Value (*parse)(std::string_view, std::string_view)) const {
    return has(flag) ? std::optional(parse(flag, *text(flag))) : std::nullopt;
  }

  template <class Enum>
  Enum choice(std::string_view flag, Enum otherwise) const {
    return from_name<Enum>(text(flag).value_or("")).value_or(otherwise);
  }
};

Settings settings_from(const FlagReader& flags) {
  Settings settings;
  settings.iterations = flags.read("--iterations", parse_count);
  if (const auto samples = flags.read("--samples", parse_sample_count)) {
    settings.method = Method::fixed_samples;
    settings.samples = *samples;
  }
  settings.warmup = flags.has("--warmup");
  settings.clock = flags.choice("--clock", flags.has("--samples") ? Clock::cpu : Clock::wall);
  settings.min_time = flags.read("--min-time", parse_duration).value_or(Duration{});
  settings.max_time = flags.read("--max-time", parse_duration);
  settings.total_time = flags.read("--total-time", parse_duration);
  settings.details = flags.has("--details");

  Criteria& criteria = settings.criteria;
  criteria.metric = flags.text("--metric").value_or(criteria.metric);
  criteria.rule = flags.choice("--rule", criteria.rule);
  criteria.allows_missing = flags.has("--allow-missing");
  return settings;
}

void read_margins(const FlagReader& flags, CommandOptions& options) {
  for (const std::string& text : flags.all("--margin")) {
    const std::size_t sign = text.rfind('=');
    const double margin = parse_percentage("--margin", std::string_view(text).substr(sign + 1));
    if (sign == std::string::npos) {
      options.settings.criteria.margin = margin;
    } else {
      options.test_margins.push_back({text.substr(0, sign), margin});
    }
  }
  if (options.test_margins.size() == flags.all("--margin").size()) options.chosen.erase("--margin");
}

void refuse_misused_command_flags(const FlagReader& flags, const CommandOptions& options) {
  for (const char* flag : {"--shell", "--prepare", "--read-times"}) {
    if (flags.has(flag) && !options.has_commands)
      throw Error(fmt::format("{} is for commands; add --commands", flag));
  }
  if (!options.has_commands) return;
  if (options.settings.criteria.metric != "time")
    throw Error("commands are compared by time; leave out --metric");
  if (flags.has("--min-time"))
    throw Error(
        "--min-time cannot lengthen a command; --iterations N runs it N times for each sample");
  if (options.reads_times && flags.has("--iterations"))
    throw Error("with --read-times the program chooses its iterations; leave out --iterations");
  if (!options.plugin_arguments.empty())
    throw Error("put each command in quotes with its arguments, as in --commands 'gzip -1 -c big'");
}

}  // namespace

CommandOptions options_from(const Arguments& arguments) {
  const FlagReader flags{arguments};
  CommandOptions options{
      .command = arguments.command,
      .operands = arguments.operands,
      .plugin_arguments = arguments.plugin_arguments,
      .filters = flags.all("--filter"),
      .excludes = flags.all("--exclude"),
      .compiler_flags = fmt::format("{}", fmt::join(flags.all("--flags"), " ")),
      .has_commands = flags.has("--commands"),
      .uses_shell = flags.has("--shell"),
      .reads_times = flags.has("--read-times"),
      .prepare_command = flags.text("--prepare"),
      .settings = settings_from(flags),
      .shard = flags.read("--shard", parse_shard),
      .base = flags.text("--base"),
      .build_command = flags.text("--build"),
      .allow_undecided = flags.has("--allow-undecided"),
      .fails_fast = flags.has("--fail-fast"),
      .measures_all_commits = flags.has("--all"),
      .format = flags.text("--format"),
      .outputs = flags.all("--output"),
      .quiet = flags.has("--quiet"),
      .chosen = arguments.flags,
  };
  options.most_jobs = flags.read("--jobs", parse_count).value_or(options.most_jobs);
  options.timeout = flags.read("--timeout", parse_duration).value_or(options.timeout);
  options.profile_time = flags.read("--time", parse_duration).value_or(options.profile_time);
  read_margins(flags, options);
  refuse_misused_command_flags(flags, options);
  return options;
}

void refuse_unusable_min_time(const Settings& settings) {
  if (settings.min_time == Duration{} || !settings.iterations) return;
  if (settings.method == Method::adaptive) return;
  throw Error(
      "--min-time cannot lengthen a call of exactly --iterations; leave out one of the two");
}

}  // namespace bench
