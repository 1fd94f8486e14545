// 200 tests: the workloads in turn, without `chase`. Number SLOWER_TEST does 10% more work.
#include <bench/plugin.h>

#include <array>
#include <string>
#include <utility>

#include "workload.hpp"

using Workload = void(std::uint64_t);
extern "C" Workload bench_chain, bench_sort, bench_hash, bench_tree, bench_format, bench_copy,
    bench_append;

namespace {

constexpr std::array<std::pair<const char*, Workload*>, 7> workloads{{{"chain", bench_chain},
                                                                      {"sort", bench_sort},
                                                                      {"hash", bench_hash},
                                                                      {"tree", bench_tree},
                                                                      {"format", bench_format},
                                                                      {"copy", bench_copy},
                                                                      {"append", bench_append}}};
volatile std::size_t slower_test = SLOWER_TEST;

void run_workload(const benchplugin_run* run, void* data) {
  const auto index = reinterpret_cast<std::size_t>(data);
  if (index == slower_test) workload::steps_per_iteration = 110;
  for (std::uint64_t n = 0; (n = benchplugin_next(run)) != 0;)
    workloads[index % workloads.size()].second(n);
}

}  // namespace

BENCH_PLUGIN(host) {
  for (std::size_t index = 0; index < 200; ++index) {
    const auto name = workloads[index % workloads.size()].first + ("_" + std::to_string(index));
    benchplugin_add(host, name.c_str(), run_workload, reinterpret_cast<void*>(index));
  }
}
