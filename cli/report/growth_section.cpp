#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "report/figures.hpp"
#include "report/page.hpp"
#include "report/units.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

std::string class_text(const stats::GrowthFit& fit) {
  return fmt::format("O({})", name_of(fit.closest));
}

std::string fit_text(const std::optional<stats::GrowthFit>& fit) {
  if (!fit) {
    return fmt::format("needs {} sizes over a factor of {}", stats::fewest_growth_sizes,
                       stats::narrowest_growth_range);
  }
  const std::string error = fmt::format("±{:.1f}%", 100 * fit->error);
  if (fit->error > 1) return "no class comes near";
  return fit->clear ? error : fmt::format("closest: {} {}", class_text(*fit), error);
}

// Two digits are all that a guess between two measured sizes deserves.
std::string rough_size_text(double size) {
  const double step = std::pow(10, std::max(std::floor(std::log10(size)) - 1, 0.0));
  return amount_text(std::round(size / step) * step);
}

Table growth_table(std::span<const Sweep* const> sweeps) {
  using enum Column::Kind;
  using enum Column::Need;
  Table table{std::vector<Table::Row>(sweeps.size())};
  const auto add = [&](Column column, auto cell_of) {
    table.add(std::move(column), [&](std::size_t row) { return cell_of(*sweeps[row]); });
  };
  add({"sweep", name}, [](const Sweep& sweep) { return sweep.family; });
  if (differ_in(sweeps, &Sweep::operand)) {
    add({"operand", name}, [](const Sweep& sweep) { return sweep.operand; });
  }
  add({"sizes", word, extra}, [](const Sweep& sweep) {
    return amount_text(sweep.points.front().size) + " to " + amount_text(sweep.points.back().size);
  });
  add({"growth", word}, [](const Sweep& sweep) {
    return sweep.has_class() ? Cell{class_text(*sweep.fit)} : Cell{"unclear", Tone::unsure};
  });
  add({"fit", word, useful}, [](const Sweep& sweep) { return fit_text(sweep.fit); });
  return table;
}

void add_crossovers(Page& page, const std::vector<Sweep>& sweeps) {
  for (const Sweep& sweep : sweeps) {
    for (const Crossover& crossover : sweep.crossovers) {
      const Sweep& winner = sweeps[crossover.faster_above];
      const Sweep& loser = sweeps[crossover.faster_below];
      const auto label = [&](const Sweep& side) {
        if (winner.operand == loser.operand) return side.family;
        return fmt::format("{} ({})", side.family, side.operand);
      };
      page.paragraph(fmt::format("From a size of about {}, {} is faster than {}.",
                                 rough_size_text(crossover.size), label(winner), label(loser)));
    }
  }
}

void keep_changed_classes(std::vector<const Sweep*>& sweeps) {
  std::erase_if(sweeps, [](const Sweep* sweep) { return !sweep->has_class(); });
  std::map<std::string_view, std::set<stats::Complexity>> classes;
  for (const Sweep* sweep : sweeps) classes[sweep->family].insert(sweep->fit->closest);
  std::erase_if(sweeps, [&](const Sweep* sweep) { return classes[sweep->family].size() < 2; });
}

}  // namespace

// A gate asks what has changed, so it shows only a family that has changed its class.
void add_growth(Page& page, const Report& report, const Style& style) {
  const std::vector<Sweep> sweeps = sweeps_of(report);
  std::vector<const Sweep*> shown;
  for (const Sweep& sweep : sweeps) {
    if (sweep.is_over_sizes()) shown.push_back(&sweep);
  }
  const bool is_brief = claim_of(report) && !style.details;
  if (is_brief) keep_changed_classes(shown);
  if (shown.empty()) return;

  const auto add_contents = [&] {
    page.table(growth_table(shown));
    if (!is_brief) add_crossovers(page, sweeps);
    page.curves(shown);
  };
  page.heading("Growth");
  constexpr std::size_t most_beside_comparisons = 12;
  if (report.comparisons.empty() || shown.size() <= most_beside_comparisons) return add_contents();
  page.fold(fmt::format("{} sweeps", shown.size()), add_contents);
}

}  // namespace bench
