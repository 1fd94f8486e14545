#include <fmt/format.h>

#include <algorithm>

#include "report/figures.hpp"
#include "report/table.hpp"
#include "report/units.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

std::string recipe_text(const RecipeUsed& recipe) {
  const std::string slice = duration_text(recipe.slice_ns);
  if (!recipe.takes_turns) return "one call of " + slice;
  return fmt::format("{} {} of {}{}", recipe.rounds, recipe.rounds == 1 ? "turn" : "turns", slice,
                     recipe.scale != 1 ? fmt::format(", times {:.2f}", recipe.scale) : "");
}

}  // namespace

Table recipe_table(const Report& report) {
  using enum Column::Kind;
  using enum Column::Need;
  std::vector<const Result*> results = uncompared_results(report);
  for (const Comparison& comparison : report.comparisons) {
    results.push_back(&report.results[comparison.subject]);
  }
  std::erase_if(results, [](const Result* result) { return !result->recipe; });

  Table table{.rows = std::vector<Table::Row>(results.size())};
  const auto add = [&](Column column, auto cell_of) {
    table.add(std::move(column), [&](std::size_t row) { return cell_of(*results[row]); });
  };
  using R = const Result&;
  add({"test", name}, [](R result) { return result.name; });
  add({"samples"}, [](R result) { return count_text(result.samples_ns.size()); });
  add({"each", word}, [](R result) { return recipe_text(*result.recipe); });
  add({"long runs", number, useful}, [](R result) {
    return result.recipe->long_runs != 0 ? count_text(result.recipe->long_runs) : "";
  });
  add({"estimator", word, extra}, [](R result) { return std::string(name_of(result.estimator)); });
  for (std::string phase : {"probe", "counts", "turns", "long_runs", "samples"}) {
    std::string heading = "in " + phase;
    std::ranges::replace(heading, '_', ' ');
    add({heading, number, useful}, [&](R result) {
      const auto time = figure_of(result.phases_ns, phase);
      return time ? duration_text(*time) : "";
    });
  }
  return table;
}

}  // namespace bench
