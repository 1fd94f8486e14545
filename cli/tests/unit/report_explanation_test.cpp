#include <gmock/gmock.h>

#include "report/function_names.hpp"
#include "report/text.hpp"
#include "report_fixtures.hpp"
#include "text/split.hpp"

namespace bench::report_fixtures {
namespace {

using testing::HasSubstr;
using testing::Not;

Report explained_suite() {
  Report report = suite();
  report.explanations = {
      {.name = "sort",
       .comparison = 1,
       .functions = {{"less", Spender::function, "src/order.hpp", 12, "", 20, 90},
                     {"libc.so.6", Spender::library, "", 0, "grow", 10, 45},
                     {"swap", Spender::function, "", 0, "", 30, 24},
                     {"rest", Spender::rest, "", 0, "", 40, 41}},
       .paths = {{{"run", "less"}, 20, 90},
                 {{"run"}, 40, 41},
                 {{"run", "grow", "libc.so.6"}, 10, 45},
                 {{"run", "swap"}, 30, 24}},
       .warnings = {{"no_debug_information", "build with -g"}}}};
  return report;
}

TEST(ExplanationTable, GivesEachFunctionThenTheRestAndTheTotal) {
  const std::string text = words_of(explained_suite());
  EXPECT_THAT(text, HasSubstr(R"(sort: +100% (slower), time per iteration by function
function where baseline subject change share
less src/order.hpp:12 20.0 ns 90.0 ns +70.0 ns 70%
libc.so.6 via grow 10.0 ns 45.0 ns +35.0 ns 35%
swap 30.0 ns 24.0 ns -6.00 ns -6%
everything else 40.0 ns 41.0 ns +1.00 ns 1%
total 100 ns 200 ns +100 ns 100%
)"));
  EXPECT_THAT(text, HasSubstr("note: sort: build with -g\n"));
}

TEST(ExplanationTable, CountsInstructionsAndNamesTheirSource) {
  Report report = explained_suite();
  report.criteria->metric = "instructions";
  for (Result& result : report.results) result.counted_by = "Valgrind";
  EXPECT_THAT(words_of(report), HasSubstr("Metric: instructions, counted by Valgrind."));
  EXPECT_THAT(words_of(report), HasSubstr("less src/order.hpp:12 20 90 +70 70%\n"));
}

TEST(ExplanationTable, SaysSoWhereNoFunctionIsToBlame) {
  Report report = explained_suite();
  report.explanations[0].functions = {{"rest", Spender::rest, "", 0, "", 100, 100}};
  EXPECT_THAT(words_of(report), HasSubstr("No function stands out"));
}

TEST(ExplanationTable, MarkdownKeepsTheTopRowsAndStillAddsUp) {
  Report report = explained_suite();
  auto& functions = report.explanations[0].functions;
  functions.clear();
  for (int i = 1; i <= 9; ++i) {
    functions.push_back({.name = "f" + std::to_string(i), .subject = 1.0 * i});
  }
  const std::string text = written(report, "markdown");
  EXPECT_LT(text.find("| f9 |"), text.find("| f5 |"));
  EXPECT_THAT(text, Not(HasSubstr("f4")));
  EXPECT_THAT(text, HasSubstr("| everything else | 0 ns | 10.0 ns | +10.0 ns | 22% |"));
}

TEST(ExplanationTable, LongNamesFitATerminal) {
  Report report = explained_suite();
  const std::string name = "std::vector<" + std::string(5000, 'T') + ">::insert(int const&)";
  report.explanations[0].functions[0].name = report.explanations[0].functions[1].caller = name;
  const std::string text = written(report, "table", {.width = 80});
  EXPECT_THAT(words_of(report), HasSubstr("libc.so.6 via std::vector<…>::insert(…) "));
  for (const std::string_view line : split(text, '\n')) EXPECT_LE(display_width(line), 80U);
  EXPECT_THAT(words_of(report, {.details = true}), HasSubstr(name));
}

TEST(FunctionNames, LoseOnlyTheirArguments) {
  for (const auto& [name, brief] : std::map<std::string, std::string>{
           {"max<int>(int, int)", "max<int>(int, int)"},
           {"ns::(anonymous namespace)::load<std::pair<int, int> >()", "ns::load<…>()"},
           {"std::less<long long>::operator()(long long) const",
            "std::less<…>::operator()(…) const"},
           {"std::pair<int, int> const& std::max<std::pair<int, int> >", "std::max<…>"},
           {"std::operator+<char, std::char_traits<char> >", "std::operator+<…>"},
           {"operator<<(std::ostream&, Matrix<double> const&)", "operator<<(…)"},
           {"<alloc::vec::Vec<T> as core::ops::Drop>::drop",
            "<alloc::vec::Vec<…> as core::ops::Drop>::drop"},
           {"example.com/some/package.(*Tree).Insert", "example.com/some/package.(*Tree).Insert"},
           {"a_name_that_was_cut_short<std::pair<int",
            "a_name_that_was_cut_short<std::pair<int"}}) {
    EXPECT_EQ(brief_function_name(name), brief);
  }
}

TEST(FlameGraph, ColoursEachFrameByItsOwnChange) {
  const std::string page = written(explained_suite(), "html");
  EXPECT_THAT(page, HasSubstr("<title>less&#10;20.0 ns → 90.0 ns (+70.0 ns; its own: +70.0 ns)"
                              R"(</title><rect/><rect class="more" fill-opacity="1.00"/>)"));
  EXPECT_THAT(page, HasSubstr(R"(-6.00 ns)</title><rect/><rect class="less" fill-opacity="0.09")"));
  EXPECT_THAT(page, HasSubstr("<title>run&#10;100 ns → 200 ns (+100 ns; its own: +1.00 ns)"));
}

TEST(FlameGraph, StaysSmallAndKeepsNamesText) {
  Report report = explained_suite();
  auto& paths = report.explanations[0].paths;
  for (std::size_t i = 0; i < 3000; ++i) {
    paths.push_back({std::vector(100, "<script>" + std::to_string(i % 200)), 1, 2});
  }
  const std::string page = written(report, "html");
  EXPECT_THAT(page, HasSubstr("&lt;script&gt;"));
  EXPECT_THAT(page, Not(HasSubstr("<script>")));
  EXPECT_LT(page.size(), 200'000U);
}

}  // namespace
}  // namespace bench::report_fixtures
