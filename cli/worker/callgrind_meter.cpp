#include "worker/callgrind_meter.hpp"

#include <cstdlib>
#include <fstream>
#include <utility>

#include "error.hpp"
#include "platform/callgrind.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

class CallgrindMeter final : public Meter {
 public:
  explicit CallgrindMeter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void start() override { callgrind::count_from_zero(); }

  void stop() override {
    const auto file = folder_ / callgrind::dump();
    std::ifstream stream(file);
    if (!stream) throw Error("Valgrind wrote no counts; is the temporary folder full?");
    hits_ = read_callgrind_dump(stream);
    std::erase_if(hits_, [&](const Hit& hit) { return hit.stack[0].file == own_file_; });
    remove(file);
  }

  void pause() override { callgrind::toggle_counting_on_this_thread(); }
  void resume() override { callgrind::toggle_counting_on_this_thread(); }

  void add_to(Timing& timing) const override {
    double& instructions = timing.counts["instructions"];
    for (const Hit& hit : hits_) instructions += hit.weight;
    timing.hits.insert(timing.hits.end(), hits_.begin(), hits_.end());
  }

 private:
  const std::filesystem::path folder_;
  const std::string own_file_ = to_utf8(executable_path());
  std::vector<Hit> hits_;
};

}  // namespace

std::unique_ptr<Meter> make_callgrind_meter(std::filesystem::path folder) {
  return std::make_unique<CallgrindMeter>(std::move(folder));
}

std::vector<Hit> read_callgrind_dump(std::istream& dump) {
  std::vector<Hit> hits;
  std::string file;
  for (std::string line; std::getline(dump, line);) {
    if (line.starts_with("ob=")) {
      file = line == "ob=???" ? "" : line.substr(3);
    } else if (line.starts_with("calls=")) {
      std::getline(dump, line);  // the cost of the callee, which has lines of its own
    } else if (line.starts_with("0x")) {
      char* rest = nullptr;
      const std::uint64_t address = std::strtoull(line.c_str(), &rest, 16);
      hits.push_back(
          {{{file, address}}, false, static_cast<double>(std::strtoull(rest, nullptr, 10))});
    }
  }
  return hits;
}

}  // namespace bench
