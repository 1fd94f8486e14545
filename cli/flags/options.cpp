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
  criteria.margin = flags.read("--margin", parse_percentage).value_or(criteria.margin);
  criteria.allows_missing = flags.has("--allow-missing");
  return settings;
}

}  // namespace

Options options_from(const Arguments& arguments) {
  const FlagReader flags{arguments};
  Options options{
      .command = arguments.command,
      .operands = arguments.operands,
      .plugin_arguments = arguments.plugin_arguments,
      .filters = flags.all("--filter"),
      .excludes = flags.all("--exclude"),
      .compiler_flags = fmt::format("{}", fmt::join(flags.all("--flags"), " ")),
      .settings = settings_from(flags),
      .shard = flags.read("--shard", parse_shard),
      .base = flags.text("--base"),
      .build_command = flags.text("--build"),
      .allow_undecided = flags.has("--allow-undecided"),
      .format = flags.text("--format"),
      .output = flags.text("--output"),
      .quiet = flags.has("--quiet"),
      .chosen = arguments.flags,
  };
  options.most_jobs = flags.read("--jobs", parse_count).value_or(options.most_jobs);
  options.timeout = flags.read("--timeout", parse_duration).value_or(options.timeout);
  options.profile_time = flags.read("--time", parse_duration).value_or(options.profile_time);
  return options;
}

void refuse_unusable_min_time(const Settings& settings) {
  if (settings.min_time == Duration{} || !settings.iterations) return;
  if (settings.method == Method::adaptive) return;
  throw Error(
      "--min-time cannot lengthen a call of exactly --iterations; leave out one of the two");
}

}  // namespace bench
