#include <gtest/gtest.h>

#include <limits>
#include <random>

#include "report/text.hpp"
#include "report/units.hpp"

namespace bench {
namespace {

TEST(TerminalText, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(terminal_text("a\x1b[2J\r\n\t\x7f"), R"(a\x1b[2J\r\n\t\x7f)");
  EXPECT_EQ(terminal_text("\u009b31m"), R"(\x9b31m)");
  EXPECT_EQ(terminal_text(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
  EXPECT_EQ(terminal_text("a\xffz"), "a\ufffdz");
  EXPECT_EQ(terminal_text("排序<é>"), "排序<é>");
}

TEST(TerminalText, AnyBytesBecomeOneValidLineThatCanBeShortened) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::string bytes(random() % 30, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string text = terminal_text(bytes);
    EXPECT_EQ(valid_utf8(text), text);
    EXPECT_EQ(terminal_text(text), text);
    EXPECT_EQ(text.find_first_of("\n\r\x1b"), std::string::npos);
    EXPECT_LE(display_width(shortened(text, 9)), 9U);
  }
}

TEST(DisplayWidth, CountsColumns) {
  EXPECT_EQ(display_width("排序ab"), 6U);
  EXPECT_EQ(display_width("e\u0301±●"), 3U);
  EXPECT_EQ(shortened("sort_a_long_list/1024", 11), "sort_…/1024");
}

TEST(Wrapped, BreaksAtSpacesOnly) {
  EXPECT_EQ(wrapped("one two three unbreakable", 8, 2), "one two\n  three\n  unbreakable");
}

TEST(Units, DurationsHaveThreeDigits) {
  EXPECT_EQ(duration_text(0), "0 ns");
  EXPECT_EQ(duration_text(0.3161), "0.316 ns");
  EXPECT_EQ(duration_text(9.996), "10.0 ns");
  EXPECT_EQ(duration_text(999.6), "1.00 us");
  EXPECT_EQ(duration_text(3.9e6), "3.90 ms");
  EXPECT_EQ(duration_text(7200e9), "7200 s");
}

TEST(BreakableMarkup, BreaksBetweenPartsOnly) {
  EXPECT_EQ(breakable_markup("BM_sort_list<std::string>/1024"),
            "BM_sort_<wbr>list&lt;<wbr>std::<wbr>string&gt;/<wbr>1024");
}

TEST(Units, ChangesAndPlainNumbers) {
  EXPECT_EQ(change_text(1.1234), "+12.3%");
  EXPECT_EQ(change_text(0.9996), "-0.04%");
  EXPECT_EQ(change_text(1), "0%");
  EXPECT_EQ(change_text(2.5), "+150%");
  EXPECT_EQ(change_text(39), "39.0x");
  EXPECT_EQ(plain_number_text(1.5e21), "1500000000000000000000");
  EXPECT_EQ(plain_number_text(1.23456789e-7), "0.000000123457");
}

TEST(Units, OtherNumbers) {
  EXPECT_EQ(rate_text(5.26e8), "526M");
  EXPECT_EQ(amount_text(3), "3");
  EXPECT_EQ(amount_text(1024), "1,024");
  EXPECT_EQ(bytes_text(1500), "1.50 kB");
  EXPECT_EQ(ratio_text(1.0214), "1.021");
  EXPECT_EQ(ratio_text(0.02564), "0.0256");
  EXPECT_EQ(ratio_text(std::numeric_limits<double>::infinity()), "inf");
}

}  // namespace
}  // namespace bench
