#include "platform/machine.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <string>

namespace bench {
namespace {

void add_cpu_facts(Facts& machine) {
  std::ifstream file("/proc/cpuinfo");
  // The first core only: reading about another may interrupt it.
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const auto colon = line.find(": ");
    if (colon == std::string::npos) continue;
    if (line.starts_with("model name")) machine["cpu"] = line.substr(colon + 2);
    if (line.starts_with("flags")) {
      machine["virtualisation"] = line.find(" hypervisor") != std::string::npos ? "guest" : "none";
    }
  }
}

}  // namespace

Facts describe_machine() {
  Facts machine;
  if (utsname system{}; uname(&system) == 0) {
    machine["os"] = std::string(system.sysname) + " " + system.release;
    machine["architecture"] = system.machine;
  }
  add_cpu_facts(machine);
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    machine["cores"] = static_cast<double>(CPU_COUNT(&cores));
  }
  std::ifstream governor("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
  if (std::string name; governor >> name) machine["governor"] = name;
  if (double load = 0; getloadavg(&load, 1) == 1) machine["load"] = std::round(load * 100) / 100;
  return machine;
}

}  // namespace bench
