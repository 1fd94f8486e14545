#include "explain/difference.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace bench {
namespace {

using Sides = std::array<double, 2>;

struct Account {
  Spender kind = Spender::function;
  Sides cost{};
  std::vector<double> changes;  // in each pair
  std::map<std::string, Sides> by_caller;
  std::map<std::pair<std::string, std::uint64_t>, Sides> by_line;
};

// The part that changed most in the direction of the whole.
template <class Key>
Key main_part(const std::map<Key, Sides>& parts, double direction) {
  const auto change = [&](const auto& part) {
    return direction * (part.second[1] - part.second[0]);
  };
  return std::ranges::max_element(parts, {}, change)->first;
}

// What brings the sum of a side's costs to its total. Sampling slows a test a little.
Sides scales_for(std::span<const CostPair> pairs, Sides totals) {
  Sides sums{};
  for (const CostPair& pair : pairs) {
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Cost& cost : pair[side]) sums[side] += cost.amount;
    }
  }
  return {sums[0] > 0 ? totals[0] / sums[0] : 0, sums[1] > 0 ? totals[1] / sums[1] : 0};
}

// Nothing where the change may be smaller than `smallest`.
std::optional<FunctionCost> row_for(const std::string& name, const Account& account, double alpha,
                                    double smallest) {
  FunctionCost row{.name = name,
                   .kind = account.kind,
                   .baseline = std::max(account.cost[0], 0.0),
                   .subject = std::max(account.cost[1], 0.0)};
  stats::Interval seen{row.change(), row.change()};
  if (account.changes.size() > 1) {
    seen = stats::interval_of(stats::mean_estimate(account.changes), alpha, stats::Stopping::fixed);
    const double reach = (seen.high - seen.low) / 2;
    row.interval = {row.change() - reach, row.change() + reach};
  }
  if (row.change() > 0 ? std::min(seen.low, row.change()) <= smallest
                       : std::max(seen.high, row.change()) >= -smallest)
    return std::nullopt;
  row.caller = main_part(account.by_caller, row.change());
  std::tie(row.file, row.line) = main_part(account.by_line, row.change());
  return row;
}

}  // namespace

Explanation explain_difference(std::span<const CostPair> pairs, Sides totals, double smallest) {
  const Sides scales = scales_for(pairs, totals);
  // Whether a function changed is judged on the pairs alone, and so with one scale for both sides.
  const double common_scale = scales[0] * static_cast<double>(pairs.size());
  std::map<std::string, Account> accounts;
  std::map<std::vector<std::string>, Sides> paths;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    for (std::size_t side = 0; side < 2; ++side) {
      for (const auto& [place, amount] : pairs[index][side]) {
        Account& account = accounts[place->path.back()];
        account.kind = place->kind;
        account.changes.resize(pairs.size());
        account.changes[index] += (side == 0 ? -amount : amount) * common_scale;
        for (Sides* sum : {&account.cost, &account.by_caller[place->caller],
                           &account.by_line[{place->file, place->line}], &paths[place->path]}) {
          (*sum)[side] += amount * scales[side];
        }
      }
    }
  }

  Explanation explanation;
  FunctionCost rest{
      .name = "the rest", .kind = Spender::rest, .baseline = totals[0], .subject = totals[1]};
  const double alpha = stats::error_rate / static_cast<double>(accounts.size());
  for (const auto& [name, account] : accounts) {
    const auto row = row_for(name, account, alpha, smallest);
    if (!row) continue;
    explanation.functions.push_back(*row);
    rest.baseline = std::max(rest.baseline - row->baseline, 0.0);
    rest.subject = std::max(rest.subject - row->subject, 0.0);
  }
  std::ranges::sort(explanation.functions, {},
                    [](const auto& row) { return -std::abs(row.change()); });
  for (double* cost : {&rest.baseline, &rest.subject}) {
    if (*cost < 1e-9 * std::max(totals[0], totals[1])) *cost = 0;  // what rounding has left
  }
  explanation.functions.push_back(rest);
  for (const auto& [path, cost] : paths) {
    if (cost[0] > 0 || cost[1] > 0)
      explanation.paths.push_back({path, std::max(cost[0], 0.0), std::max(cost[1], 0.0)});
  }
  return explanation;
}

}  // namespace bench
