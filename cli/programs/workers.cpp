#include "programs/workers.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "error.hpp"

namespace bench {
namespace {

class ProgramWorker final : public Worker {
 public:
  // Returns Timing or Ended, and adds to the Closing.
  using MakeSlice = std::function<Message(const Order&, std::uint64_t iterations, Closing&)>;

  explicit ProgramWorker(MakeSlice make_slice) : make_slice_(std::move(make_slice)) {}

  void send(Message message) override { request_ = std::move(message); }

  Message receive() override {
    if (auto* order = std::get_if<Order>(&request_)) {
      order_ = std::move(*order);
      return Ready{};
    }
    const std::uint64_t iterations = std::get<Slice>(request_).iterations;
    if (iterations == 0) return closing_;
    Message answer = make_slice_(order_, iterations, closing_);
    const auto* timing = std::get_if<Timing>(&answer);
    if (timing == nullptr || timing->cpu || !order_.needs_cpu_time) return answer;
    return Ended{.message = "its CPU time is not known; use --clock wall"};
  }

  std::optional<Ended> await_exit() override { return std::nullopt; }

 private:
  MakeSlice make_slice_;
  Message request_;
  Order order_;
  Closing closing_;
};

Message time_runs(const Program& program, std::uint64_t runs, Closing& closing) {
  Timing timing{.iterations = runs, .cpu = Duration{}};
  try {
    while (runs-- != 0) {
      const auto [wall, exit] = program.run();
      timing.span = timing.wall += wall;
      *timing.cpu += exit.cpu_time;
      if (exit.peak_memory_bytes != 0)
        closing.peak_memory_bytes =
            std::max(closing.peak_memory_bytes.value_or(0), exit.peak_memory_bytes);
    }
  } catch (const Error& error) {
    return Ended{.message = error.what()};
  }
  return timing;
}

}  // namespace

std::unique_ptr<Worker> timing_worker(std::shared_ptr<const Program> program) {
  return std::make_unique<ProgramWorker>(
      [program = std::move(program)](const Order&, std::uint64_t runs, Closing& closing) {
        return time_runs(*program, runs, closing);
      });
}

std::unique_ptr<Worker> reading_worker(std::shared_ptr<PrintedTimes> times, std::size_t side) {
  return std::make_unique<ProgramWorker>(
      [times = std::move(times), side](const Order& order, std::uint64_t,
                                       Closing& closing) -> Message {
        auto found = times->entry(order.sample_number, side, order.test);
        if (auto* ended = std::get_if<Ended>(&found)) return std::move(*ended);
        closing = std::get<PrintedTimes::Entry>(found).closing;
        return std::get<PrintedTimes::Entry>(found).timing;
      });
}

}  // namespace bench
