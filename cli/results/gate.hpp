#pragma once

#include <string>
#include <vector>

#include "results/report.hpp"

// What keeps a check from passing, apart from its verdicts. Not measured is not passed.
namespace bench {

struct Gap {
  std::string test;
  std::string cause;
};

// Empty if the check has all that it needs of this comparison, or the user accepts that it has not.
std::string why_not_measured(const Report& report, const Comparison& comparison);

// The baseline's tests that are missing or not measured, and not excused.
std::vector<Gap> gaps_in(const Report& report);

// A crash is never accepted. A failure in another tool's file is only a test that was not measured.
bool is_unexcused_failure(const Report& report, const Result& result);

}  // namespace bench
