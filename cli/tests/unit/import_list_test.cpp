#include <fmt/format.h>

#include <array>
#include <random>

#include "importing.hpp"

namespace bench::import_test {
namespace {

TEST(ImportList, IsNamedAfterItsFileAndInMilliseconds) {
  const Result result = only_result("4\n3.5\n");
  EXPECT_EQ(result.name, "old");
  EXPECT_EQ(result.operand, "dir/old.txt");
  EXPECT_THAT(result.samples_ns, ElementsAre(4e6, 3.5e6));
  EXPECT_EQ(import_report("1", "C:\\runs\\a.b.txt").results.at(0).name, "a.b");
}

TEST(ImportList, ReadsTheSameHoweverItIsTyped) {
  for (const char* text : {"4 4 3",
                           "4,4,3",
                           "4, 4, 3,",
                           "4;4;3",
                           "4\t4\t3",
                           "4\r\n\r\n4\r\n3\r\n",
                           "4\r4\r3",
                           "\ufeff4 4 3",
                           "Run 2\n4\n4\n3",
                           "Benchmark results\n----\ntime\n4 4 3",
                           "Bob's second run\n4 4 3",
                           "with a 5 s timeout\n4 4 3",
                           "2026-01-31 12:00\n4 4 3",
                           "[4, 4, 3]",
                           "[\n 4,\n 4,\n 3\n]\n",
                           "\"4\"\n\"4\"\n\"3\"",
                           "# warm\n4 # first\n4\n3",
                           "+4 4.0 .3e1",
                           "4ms 4000 us 3",
                           "4 MS\n4\n3",
                           "US east\n4 4 3",
                           "Second run\n4 4 3",
                           "# min of three\n4 4 3",
                           "[1] 4 4\n[3] 3",
                           "4,\n4,\n3"}) {
    EXPECT_THAT(only_result(text).samples_ns, ElementsAre(4e6, 4e6, 3e6)) << text;
  }
}

TEST(ImportList, TakesUnitsFromValuesLinesAndTitles) {
  for (const char* text :
       {"1us 2us", "1 2 us", "1\n2\nus\n", "time (\u00b5s)\n1\n2", "time_us\n1\n2", "1000ns\n0.002",
        "in seconds\n1 us\n2 us", "Microseconds\n1\n2", "TIME_US\n1\n2", "time\uff08us\uff09\n1\n2",
        "elapsedMicros\n1\n2", "# time in us\n1\n2", "sort_1000_us\n1\n2", "Run 1 (us)\n1\n2",
        "time (\xb5s)\n1\n2", "us/op\n1\n2", "load of 9 requests/s\nlatency (us)\n1\n2"}) {
    EXPECT_THAT(only_result(text).samples_ns, ElementsAre(1e3, 2e3)) << text;
  }
}

TEST(ImportList, NeverTakesARateOrAMinimumForAUnit) {
  for (const char* title :
       {"ops/s", "requests per second", "opsPerSec", "# MB / s", "time (min)"}) {
    EXPECT_THAT(refusal(fmt::format("{}\n1\n2", title)), HasSubstr("unit in doubt")) << title;
  }
}

TEST(ImportList, AStrayWordIsNoUnit) {
  for (const char* title : {"us-east-1 latency (ms)", "# time (ms)\n# run with ./app -s",
                            "ns::parse time [ms]", "# ./app -s", "eu-west us-east", "s3 upload"}) {
    EXPECT_THAT(only_result(fmt::format("{}\n4", title)).samples_ns, ElementsAre(4e6)) << title;
  }
}

TEST(ImportList, RefusesAUnitThatItDoesNotKnowOrCannotPlace) {
  for (const char* title :
       {"fps", "throughput (QPS)", "time (hours)", "time in fortnights", "MHz", "time_hours",
        "seconds elapsed", "time [cycles]", "Mbps", "ops_s", "throughput_mb_s", "req_sec"}) {
    EXPECT_THAT(refusal(fmt::format("{}\n1\n2", title)), HasSubstr("unit in doubt")) << title;
  }
  EXPECT_THAT(refusal("# time (s)\nlatency (ms)\n1"), HasSubstr("a second unit"));
}

TEST(ImportList, SaysWhereTextHasTwoReadings) {
  for (const char* text :
       {"7\n1,5", "7\n1,5;2,5", "7\n1,234.5", "7\n1.234,5", "7\n1,234,567", "7\n1 234"}) {
    EXPECT_THAT(refusal(text), AllOf(HasSubstr("line 2"), HasSubstr("one number or several")))
        << text;
  }
  EXPECT_EQ(only_result("100,200,300").samples_ns.size(), 3U);
  EXPECT_EQ(only_result("4,4,4\n4,3").samples_ns.size(), 5U);
}

TEST(ImportList, NeverDropsABadValueAsATitle) {
  for (const char* value :
       {"-1", "NaN", "inf", "4.x", "n/a", "#DIV/0!", "about 4", "\uff14", "1e999"}) {
    EXPECT_THAT(refusal(fmt::format("time\n{}\n5\n", value)),
                AllOf(HasSubstr("dir/old.txt: line 2"), HasSubstr("is not a time")))
        << value;
  }
}

TEST(ImportList, NeverDropsAFirstValueAsATitle) {
  for (const char* line : {"times: 400", "4.1 ms.", "4 warmup", "real 0.52"}) {
    EXPECT_THAT(refusal(fmt::format("{}\n4\n5\n", line)), HasSubstr("put # before a title"))
        << line;
  }
}

TEST(ImportList, RefusesATable) {
  for (const char* text : {"size;time\n8;4.5\n64;9.5", "1 4.5\n2 4.6\n3 4.4", "time,note\n4.5,ok",
                           "size time (ms)\n8 4.5\n64 9.5", "# size time\n8 4.5\n64 9.5"}) {
    EXPECT_THAT(refusal(text), HasSubstr("several columns")) << text;
  }
}

TEST(ImportList, RandomListsComeBackExactly) {
  std::mt19937_64 random(1);
  constexpr std::array separators{" ", "\n", "\r\n", ", ", ";", "\t", "\n\n", " , "};
  for (int round = 0; round < 200; ++round) {
    std::vector<double> times(1 + random() % 20);
    std::string text = round % 2 == 0 ? "" : "Times\n";
    for (double& time : times) {
      time = std::lognormal_distribution(0.0, 10.0)(random);
      text += fmt::format("{}ns{}", time, separators[random() % separators.size()]);
    }
    EXPECT_EQ(only_result(text).samples_ns, times) << text;
  }
}

}  // namespace
}  // namespace bench::import_test
