#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <set>
#include <string>

#include "commands/operands/glob.hpp"
#include "commands/operands/operand.hpp"
#include "error.hpp"
#include "flags/values.hpp"
#include "protocol/wire.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

std::string drawn_from(std::string_view letters, std::size_t longest, std::mt19937_64& random) {
  std::string text(random() % (longest + 1), ' ');
  for (char& letter : text) letter = letters[random() % letters.size()];
  return text;
}

TEST(Values, ACountIsReadExactly) {
  EXPECT_EQ(parse_count("", "1e6"), 1'000'000);
  EXPECT_EQ(parse_count("", "2.5E+3"), 2500);
  EXPECT_EQ(parse_count("", "100_000"), 100'000);
  EXPECT_EQ(parse_count("", "010"), 10);
  std::mt19937_64 random(1);
  for (int i = 0; i < 1000; ++i) {
    const std::uint64_t count = random() | 1;
    EXPECT_EQ(parse_count("", std::to_string(count)), count);
  }
}

TEST(Values, WhatIsNoCountIsRefused) {
  for (const char* text : {"", "0", "-1", "18446744073709551616", "1e20", "1.5", "1.000", "1,000",
                           "1e", "e5", "1e-1", "0x10", "ten"}) {
    EXPECT_THROW(parse_count("", text), Error) << text;
  }
}

TEST(Values, TimesAndSharesNeedTheirUnit) {
  EXPECT_EQ(parse_duration("", "1.5s"), 1500ms);
  EXPECT_EQ(parse_duration("", "2 min"), 2min);
  EXPECT_DOUBLE_EQ(parse_percentage("", "2.5%"), 0.025);
  EXPECT_EQ(parse_shard("", "2/3"), (Shard{2, 3}));
  for (const char* text : {"5", "0s", "-1s", "nans", "infs", "1,5s", "1e30h"}) {
    EXPECT_THROW(parse_duration("", text), Error) << text;
  }
  for (const char* text : {"3", "-1%", "100%", "nan%"}) {
    EXPECT_THROW(parse_percentage("", text), Error) << text;
  }
  for (const char* text : {"0/3", "4/3", "1", "1/", "1/2/3"}) {
    EXPECT_THROW(parse_shard("", text), Error) << text;
  }
}

bool matches_by_definition(std::string_view pattern, std::string_view text) {
  if (pattern.empty()) return text.empty();
  if (pattern[0] == '*' && matches_by_definition(pattern.substr(1), text)) return true;
  if (text.empty()) return false;
  if (pattern[0] == '*') return matches_by_definition(pattern, text.substr(1));
  return (pattern[0] == '?' || pattern[0] == text[0]) &&
         matches_by_definition(pattern.substr(1), text.substr(1));
}

TEST(Glob, AgreesWithItsDefinition) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto pattern = drawn_from("ab*?", 6, random);
    const auto text = drawn_from("ab", 7, random);
    ASSERT_EQ(glob_matches(pattern, text), matches_by_definition(pattern, text)) << pattern << text;
  }
}

TEST(Glob, HasSetsAndWholeCharacters) {
  EXPECT_TRUE(glob_matches("level_[1-6]", "level_6"));
  EXPECT_FALSE(glob_matches("level_[!1-6]", "level_6"));
  EXPECT_TRUE(glob_matches("?录", "目录"));
  EXPECT_TRUE(glob_matches("a[*", "a[0]"));
}

TEST(Operand, TheFileSystemSaysWhereTheFileEnds) {
  const std::set<std::string, std::less<>> files{R"(C:\x\t.dll)", "lib.so", "12:30.json"};
  const auto split = [&](std::string_view text) {
    return split_operand(text, [&](std::string_view file) { return files.contains(file); });
  };
  EXPECT_EQ(split(R"(C:\x\t.dll:name)"), (Operand{R"(C:\x\t.dll)", "name"}));
  EXPECT_EQ(split(R"(C:\gone.dll:name)"), (Operand{R"(C:\gone.dll)", "name"}));
  EXPECT_EQ(split("12:30.json"), (Operand{"12:30.json"}));
  std::mt19937_64 random(1);
  for (int i = 0; i < 1000; ++i) {
    const auto name = drawn_from("ns:<>, /*", 12, random);
    for (const auto& file : files)
      ASSERT_EQ(split(fmt::format("{}:{}", file, name)), (Operand{file, name}));
  }
}

TEST(Operand, ALabelKeepsOnlyWhatTellsAbsolutePathsApart) {
  const std::vector<Operand> operands{
      {"/home/me/old/t.so"}, {"/home/me/new/t.so"}, {"/a/u.so"}, {"b/v.so"}};
  EXPECT_THAT(labels_for(operands), testing::ElementsAre("old/t.so", "new/t.so", "u.so", "b/v.so"));
}

TEST(Wire, AMessageArrivesWholeHoweverItIsCut) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 200; ++i) {
    Listing sent{{drawn_from({"a\0\xff", 3}, 300, random), ""}, random()};
    std::string bytes;
    encode(sent, bytes);
    const std::size_t cut = random() % bytes.size();
    std::string arrived = bytes.substr(0, cut);
    ASSERT_FALSE(take_message(arrived));
    arrived += bytes.substr(cut) + "next";
    auto received = std::get<Listing>(take_message(arrived).value());
    EXPECT_EQ(received.fields(), sent.fields());
    EXPECT_EQ(arrived, "next");
  }
}

TEST(Wire, OtherBytesAreNoMessage) {
  std::string text = "some log line\n";
  EXPECT_THROW(take_message(text), Garbled);
  std::string bytes;
  encode(Closing{.label = "label"}, bytes);
  --bytes[0];
  EXPECT_THROW(take_message(bytes), Garbled);
}

}  // namespace
}  // namespace bench
