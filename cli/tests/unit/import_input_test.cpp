#include <array>
#include <random>
#include <string_view>

#include "import/json.hpp"
#include "importing.hpp"
#include "results/limits.hpp"

namespace bench::import_test {
namespace {

constexpr std::array one_file_of_each_kind{
    R"({"format": "bench/1", "results": [{"name": "a", "samples_ns": [2e9]}]})",
    R"({"benchmarks": [{"name": "a", "real_time": 2, "time_unit": "s"}]})",
    R"({"results": [{"command": "a", "times": [2], "exit_codes": [0]}]})",
    "pkg: a\r\nBenchmarkA 1 2e9 ns/op\r\n",
    "time\r\n2 s\r\n",
};

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\ufeff" + std::u16string(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(ImportInput, EveryKindReadsTheSameInEveryEncoding) {
  for (const std::string text : one_file_of_each_kind) {
    const Result plain = only_result(text);
    EXPECT_THAT(plain.samples_ns, ElementsAre(2e9));
    EXPECT_EQ(only_result("\xef\xbb\xbf" + text), plain);
    for (const bool big_endian : {false, true}) {
      EXPECT_EQ(only_result(as_utf16(std::u16string(text.begin(), text.end()), big_endian)), plain);
    }
  }
  EXPECT_EQ(only_result(as_utf16(u"Benchmark\u65e5\U0001f600 1 2 ns/op\n", false)).name,
            "Benchmark\u65e5\U0001f600");
}

TEST(ImportInput, NamesAnUnknownKind) {
  for (const std::string& text :
       {std::string("\x89PNG\r\n\x1a\n\0\0\0\r\n5\n", 15), std::string("Dear all,\nhello.\n"),
        std::string(R"({"name": "x", "results": [{"id": 1}]})"),
        std::string("PASS\nok a 0.1s\n")}) {
    EXPECT_THAT(refusal(text), HasSubstr("dir/old.txt: not a plugin, and no recorded times"));
  }
  EXPECT_THAT(refusal(" \r\n"), HasSubstr("empty"));
  EXPECT_THAT(refusal("Benchmark  Time  CPU   Iterations\n"), HasSubstr("--benchmark_out"));
  EXPECT_THAT(refusal("Benchmark 1: ls\n  Time (mean +- s): 1 ms\n"), HasSubstr("--export-json"));
}

TEST(ImportInput, NamesTheLineOfBrokenJson) {
  EXPECT_THAT(refusal("{\n\"a\": 1\n\"b\": 2}"), HasSubstr("line 3: broken JSON"));
  EXPECT_THAT(refusal("{}\n{}"), HasSubstr("line 2: more follows"));
  EXPECT_THAT(refusal("warming up\n{\n}"), HasSubstr("line 2: JSON starts here"));
}

TEST(ImportInput, JsonCutAnywhereIsSaidToBeCutOff) {
  const std::string whole =
      R"({"benchmarks": [{"name": "\"\u00e9", "real_time": -1.5e+2, "skipped": true, "x": NaN}]})";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_THAT(refusal(whole.substr(0, size)), HasSubstr("cut off")) << whole.substr(0, size);
  }
}

TEST(ImportInput, RefusesWhatIsPastALimit) {
  const auto nested = [](std::size_t depth) {
    return R"({"format": "bench/1", "results": [], "x": )" + std::string(depth - 1, '[') +
           std::string(depth - 1, ']') + "}";
  };
  EXPECT_EQ(refusal(nested(importing::max_json_depth)), "accepted");
  EXPECT_THAT(refusal(nested(importing::max_json_depth + 1)), HasSubstr("limit of 64"));
  EXPECT_NO_THROW(check_recorded_size(max_recorded_bytes, "big"));
  EXPECT_THROW(check_recorded_size(max_recorded_bytes + 1, "big"), Error);
  EXPECT_NO_THROW(check_test_count(max_tests));
  EXPECT_THROW(check_test_count(max_tests + 1), Error);
}

TEST(ImportInput, DamagedFilesAreReadOrRefusedInOneLine) {
  std::mt19937 random(2);
  for (std::size_t round = 0; round < 1000; ++round) {
    std::string text = one_file_of_each_kind[round % one_file_of_each_kind.size()];
    for (int i = 0; i < 2; ++i) text[random() % text.size()] = static_cast<char>(random());
    EXPECT_EQ(refusal(text).find_first_of("\n\r\x1b"), std::string::npos) << text;
  }
}

}  // namespace
}  // namespace bench::import_test
