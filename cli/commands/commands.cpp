#include "commands/commands.hpp"

#include <functional>
#include <map>

namespace bench {

int dispatch(const CommandOptions& options) {
  const std::map<std::string, std::function<int(const CommandOptions&)>> commands{
      {"run", run_tests},         {"compare", compare}, {"check", check},
      {"explain", explain},       {"history", history}, {"list", list},
      {"report", report_saved},   {"build", build},     {"profile", profile},
      {"completion", completion}, {"manual", manual}};
  return commands.at(options.command)(options);
}

}  // namespace bench
