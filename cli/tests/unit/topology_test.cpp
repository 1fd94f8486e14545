#include <gmock/gmock.h>

#include <fstream>
#include <string>

#include "platform/temporary.hpp"
#include "platform/topology_posix.hpp"

namespace bench {
namespace {

using testing::ElementsAre;

class Topology : public testing::Test {
 protected:
  void put(const std::string& file, const std::string& text) {
    create_directories((root_.path() / file).parent_path());
    std::ofstream(root_.path() / file) << text << '\n';
  }
  void put(unsigned core, const std::string& file, const std::string& text) {
    put("sys/devices/system/cpu/cpu" + std::to_string(core) + "/" + file, text);
  }
  std::vector<unsigned> cores() { return separate_cores_among({0, 1, 2, 3}, root_.path()); }

 private:
  TemporaryFolder root_;
};

TEST_F(Topology, SiblingsAreOneCore) {
  for (const unsigned core : {0U, 1U, 2U, 3U}) {
    put(core, "topology/thread_siblings_list", core < 2 ? "0-1" : "2-3");
  }
  EXPECT_THAT(cores(), ElementsAre(0, 2));
}

TEST_F(Topology, SlowCoresAreLeftOut) {
  for (const unsigned core : {0U, 1U, 2U, 3U}) {
    put(core, "cpufreq/cpuinfo_max_freq",
        core == 0   ? "3300000"
        : core == 1 ? "4700000"
                    : "4900000");
  }
  EXPECT_THAT(cores(), ElementsAre(1, 2, 3));
}

TEST_F(Topology, TheTightestQuotaHolds) {
  put("proc/self/cgroup", "1:cpu,cpuacct:/older\n0::/pod/job");
  put("sys/fs/cgroup/pod/job/cpu.max", "max 100000");
  EXPECT_EQ(cores().size(), 4U);
  put("sys/fs/cgroup/pod/cpu.max", "250000 100000");
  EXPECT_EQ(cores().size(), 2U);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
  EXPECT_EQ(cores().size(), 1U);
}

}  // namespace
}  // namespace bench
