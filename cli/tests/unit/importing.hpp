#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "error.hpp"
#include "import/import.hpp"

// What the tests of the readers share.
namespace bench::import_test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

inline Report imported(std::string text) { return import_report(std::move(text), "dir/old.txt"); }

inline Result only_result(std::string text) {
  const Report report = imported(std::move(text));
  EXPECT_EQ(report.results.size(), 1U);
  return report.results.at(0);
}

inline std::string refusal(std::string text) {
  try {
    imported(std::move(text));
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

inline std::vector<std::string> result_names(const Report& report) {
  std::vector<std::string> names;
  names.reserve(report.results.size());
  for (const Result& result : report.results) names.push_back(result.name);
  return names;
}

inline auto has_warning(const std::string& code, const std::string& words = "") {
  return Contains(AllOf(Field(&Warning::code, code), Field(&Warning::message, HasSubstr(words))));
}

}  // namespace bench::import_test
