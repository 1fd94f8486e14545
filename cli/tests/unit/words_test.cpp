#include "text/words.hpp"

#include <gmock/gmock.h>

#include <random>

#include "error.hpp"

namespace bench {
namespace {

using testing::ElementsAre;

TEST(SplitWords, SplitsAtAnyWhiteSpace) {
  EXPECT_THAT(split_words(" -O3\t-g\r\n-lz ", "flags"), ElementsAre("-O3", "-g", "-lz"));
  EXPECT_THAT(split_words("  ", "flags"), ElementsAre());
}

TEST(SplitWords, QuotesGroupAndNest) {
  EXPECT_THAT(split_words(R"(-I"my folder" -DNAME='"x y"' '')", "flags"),
              ElementsAre("-Imy folder", "-DNAME=\"x y\"", ""));
}

TEST(SplitWords, ExpandsNothing) {
  EXPECT_THAT(split_words("$HOME;*.c `id`", "flags"), ElementsAre("$HOME;*.c", "`id`"));
}

TEST(SplitWords, BackslashEscapesOnlyWhereItIsNoSeparator) {
  EXPECT_THAT(split_words(R"(a\ b "c\"\d" 'e\')", "flags", true),
              ElementsAre("a b", R"(c"\d)", R"(e\)"));
  EXPECT_THAT(split_words(R"(-IC:\x\ "D:\y z\")", "flags", false),
              ElementsAre(R"(-IC:\x\)", R"(D:\y z\)"));
}

TEST(SplitWords, NamesAnUnclosedQuote) {
  EXPECT_THAT([] { split_words("-I'x", "CXX"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("CXX has an unclosed '")));
}

TEST(SplitWords, UndoesEscaping) {
  constexpr std::string_view alphabet = "a \t'\"\\$";
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<std::string> words(random() % 4);
    std::string text;
    for (std::string& word : words) {
      for (auto length = 1 + random() % 5; length > 0; --length) {
        word += alphabet[random() % alphabet.size()];
        text += {'\\', word.back()};
      }
      text += ' ';
    }
    ASSERT_EQ(split_words(text, "flags", true), words) << text;
  }
}

}  // namespace
}  // namespace bench
