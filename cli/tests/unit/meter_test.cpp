// The meter for hardware counters, fed with events that the system counts itself.
#include "worker/meter.hpp"

#include <gmock/gmock.h>

#include <array>
#include <latch>
#include <thread>

#include "error.hpp"
#include "platform/usage.hpp"

namespace bench {
namespace {

class EventMeterTest : public testing::Test {
 protected:
  static constexpr double work_ns = 20e6;
  static constexpr std::array events{NamedEvent{"running", Event::running_ns},
                                     NamedEvent{"instructions", Event::instructions}};

  void SetUp() override {
    try {
      const EventCounter probe(Event::running_ns);
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  static void work() {
    const auto start = cpu_time();
    while (static_cast<double>((cpu_time() - start).count()) < work_ns) continue;
  }

  static std::map<std::string, double> counts_of(const Meter& meter) {
    Timing timing;
    meter.add_to(timing);
    return timing.counts;
  }

  static double works_in(const Meter& meter) { return counts_of(meter).at("running") / work_ns; }
};

TEST_F(EventMeterTest, CountsOnlyTheLastSliceWithoutItsPauses) {
  const auto meter = make_event_meter(events, 1);
  meter->start();
  work();
  meter->stop();
  EXPECT_GT(works_in(*meter), 0.5);

  work();
  meter->start();
  meter->pause();
  work();
  meter->resume();
  meter->stop();
  work();
  EXPECT_LT(works_in(*meter), 0.5);
}

TEST_F(EventMeterTest, CountsAThreadThatWasThereBefore) {
  std::latch started(1);
  std::thread earlier([&] {
    started.wait();
    work();
  });
  const auto meter = make_event_meter(events, 1);
  meter->start();
  started.count_down();
  earlier.join();
  meter->stop();
  EXPECT_GT(works_in(*meter), 0.5);
}

TEST_F(EventMeterTest, CountsAThreadThatStartsLaterAndStillLives) {
  const auto meter = make_event_meter(events, 1);
  std::latch worked(1);
  std::latch counted(1);
  meter->start();
  const std::jthread later([&] {
    work();
    worked.count_down();
    counted.wait();
  });
  worked.wait();
  meter->stop();
  counted.count_down();
  EXPECT_GT(works_in(*meter), 0.5);
}

TEST_F(EventMeterTest, GivesNoZeroForAnEventThatTheMachineLacks) {
  const auto meter = make_event_meter(events, 1);
  meter->start();
  work();
  meter->stop();
  EXPECT_THAT(counts_of(*meter), testing::Each(testing::Pair(testing::_, testing::Gt(0))));
}

TEST_F(EventMeterTest, RefusesAPauseOfOneThreadAmongSeveral) {
  const auto meter = make_event_meter(events, 2);
  meter->start();
  meter->pause();
  meter->resume();
  EXPECT_THROW(meter->stop(), Error);
}

}  // namespace
}  // namespace bench
