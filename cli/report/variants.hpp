#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/table.hpp"

// Comparisons that form a grid: families by size, or several builds by test.
namespace bench {

// A table of more would be too wide to read.
inline constexpr std::size_t most_variants = 8;

struct Sides {
  std::string baseline;
  std::string subject;

  auto operator<=>(const Sides&) const = default;
};

// Their families where the two tests are of one size, as loop/16 and swar/16 are; else their
// operands.
Sides variants_in(const Report& report, const Comparison& comparison);

struct Variants {
  struct Row {
    std::string name;                 // of the size, or of the test
    std::vector<Table::Row> entries;  // by variant; the baseline's has no comparison
  };

  bool are_families = false;
  std::string row_noun;            // "size", "argument" or "test"
  std::vector<std::string> names;  // a baseline's comes first
  std::vector<Row> rows;
};

// Empty for a check, which is read for its failures, and where the comparisons form no grid.
std::optional<Variants> variants_of(const Report& report);

struct Outcome {
  std::vector<std::size_t> winners;  // the best variant, then those that it does not clearly beat
  std::optional<double> lead;        // of a sole winner: the next best over it
};

Outcome outcome_of(const Report& report, const Variants::Row& row);

// A column for each variant.
Table variant_table(const Report& report, const Variants& variants,
                    std::span<const Variants::Row> rows);

}  // namespace bench
