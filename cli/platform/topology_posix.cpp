#include "platform/topology_posix.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <set>
#include <string>

namespace bench {
namespace {

// Its first number, or 0.
double number_in(const std::filesystem::path& file) {
  double number = 0;
  std::ifstream(file) >> number;
  return number;
}

// In cores. Each control group above ours may set one, in the files of either version.
double cpu_quota(const std::filesystem::path& root) {
  double least = std::numeric_limits<double>::max();
  const auto note = [&](double quota, double period) {
    if (quota > 0 && period > 0) least = std::min(least, quota / period);
  };
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::") && line.find("cpu") == std::string::npos) continue;
    for (std::filesystem::path group = line.substr(line.find('/') + 1);;
         group = group.parent_path()) {
      double quota = 0;
      double period = 0;
      std::ifstream(root / "sys/fs/cgroup" / group / "cpu.max") >> quota >> period;
      note(quota, period);
      const auto older = root / "sys/fs/cgroup/cpu" / group;
      note(number_in(older / "cpu.cfs_quota_us"), number_in(older / "cpu.cfs_period_us"));
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

}  // namespace

std::vector<unsigned> separate_cores_among(const std::vector<unsigned>& allowed,
                                           const std::filesystem::path& root) {
  const auto file_of = [&](unsigned core, const char* name) {
    return root / "sys/devices/system/cpu" / ("cpu" + std::to_string(core)) / name;
  };
  const auto speed_of = [&](unsigned core) {
    return number_in(file_of(core, "cpufreq/cpuinfo_max_freq"));
  };
  constexpr double same_kind = 0.9;  // cores of one kind differ a little in their top speed
  const double top_speed = speed_of(std::ranges::max(allowed, {}, speed_of));
  const double quota = cpu_quota(root);

  std::vector<unsigned> cores;
  std::set<std::string> taken;
  for (const unsigned core : allowed) {
    std::string siblings = std::to_string(core);
    std::ifstream(file_of(core, "topology/thread_siblings_list")) >> siblings;
    if (speed_of(core) >= same_kind * top_speed && taken.insert(siblings).second) {
      cores.push_back(core);
      if (static_cast<double>(cores.size() + 1) > quota) break;
    }
  }
  return cores;
}

}  // namespace bench
