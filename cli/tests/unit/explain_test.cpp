#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "explain/difference.hpp"
#include "worker/callgrind_meter.hpp"

namespace bench::explain_test {

// Twenty functions of equal cost, hit at random. `more` is added to the first on the subject's
// side.
Explanation explain_simulated(double more, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Attribution> places(20);
  for (std::size_t i = 0; i < places.size(); ++i) places[i].path = {"f" + std::to_string(i)};
  std::vector<CostPair> pairs(100);
  for (CostPair& pair : pairs) {
    for (std::size_t side = 0; side < 2; ++side) {
      const double luck = std::normal_distribution(1.0, 0.03)(random);
      for (const Attribution& place : places) {
        const double cost = 5 + (side == 1 && &place == places.data() ? more : 0);
        pair[side].push_back({&place, luck * std::poisson_distribution(0.6 * cost)(random) / 0.6});
      }
    }
  }
  return explain_difference(pairs, {100, 100 + more}, 0.5);
}

TEST(Explain, FivePerCentInOneFunctionIsFoundAtItsSizeAndTheRowsAddUp) {
  int right = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const auto rows = explain_simulated(5, seed).functions;
    right += static_cast<int>(rows.size() == 2 && rows[0].name == "f0" &&
                              std::abs(rows[0].change() - 5) < 1.25);
    double sum = 0;
    for (const FunctionCost& row : rows) sum += row.change();
    EXPECT_NEAR(sum, 5, 1e-9);
  }
  EXPECT_GE(right, 90);
}

TEST(Explain, NoiseBlamesNoFunction) {
  int blamed = 0;
  for (unsigned seed = 0; seed < 200; ++seed)
    blamed += static_cast<int>(explain_simulated(0, seed).functions.size() > 1);
  EXPECT_LE(blamed, 4);
}

TEST(Explain, AFunctionIsNamedWithoutItsParameters) {
  for (const auto& [full, name] : std::map<std::string, std::string>{
           {"f", "f"},
           {"a::f(int (*)(char)) const &", "a::f"},
           {"(anonymous namespace)::f(int) [clone .cold]", "(anonymous namespace)::f"},
           {"f()::{lambda(int)#1}::operator()(int) const", "f()::{lambda(int)#1}::operator()"},
           {"operator()", "operator()"},
           {"call<void (*)(int)>", "call<void (*)(int)>"},
           {"main.(*Tree).Insert", "main.(*Tree).Insert"},
           {"<(A,B) as core::cmp::Ord>::cmp", "<(A,B) as core::cmp::Ord>::cmp"}}) {
    EXPECT_EQ(without_parameters(full), name);
  }
}

TEST(Explain, AFunctionIsTheSameInlinedOrNot) {
  Symbols symbols{{{"old.so", 1}, {{"step", "/a/u.cpp", 9}, {"step", "/a/other.cpp", 2}}},
                  {{"new.so", 1}, {{"(anonymous namespace)::A::step", "/b/u.cpp", 9}}}};
  complete_bare_names(symbols);
  const auto& places = symbols.at({"old.so", 1});
  EXPECT_EQ(places[0].function, "(anonymous namespace)::A::step");
  EXPECT_EQ(places[1].function, "step");
}

TEST(Explain, ACallInADumpOfCallgrindsIsNotCountedTwice) {
  std::istringstream dump(
      "events: Ir\nob=/a.so\nfn=f\n0x10 3\ncob=/b.so\ncfn=g\ncalls=3 0x20\n0x10 90\n0x15 4\n"
      "ob=/b.so\nfn=g\n0x20 90\n\ntotals: 97\n");
  std::map<Frame, double> counts;
  for (const Hit& hit : read_callgrind_dump(dump)) counts[hit.stack[0]] += hit.weight;
  EXPECT_EQ(counts, (std::map<Frame, double>{
                        {{"/a.so", 0x10}, 3}, {{"/a.so", 0x15}, 4}, {{"/b.so", 0x20}, 90}}));
}

}  // namespace bench::explain_test
