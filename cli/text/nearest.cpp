#include "text/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace bench {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  constexpr std::size_t longest_read = 200;
  from = from.substr(0, longest_read);
  to = to.substr(0, longest_read);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

const std::string& nearest(std::string_view typed, std::span<const std::string> candidates) {
  std::vector<std::size_t> distances;
  for (const std::string& candidate : candidates) {
    distances.push_back(edit_distance(typed, candidate));
  }
  return candidates.begin()[std::ranges::min_element(distances) - distances.begin()];
}

std::string suggestion(std::string_view typed, std::span<const std::string> candidates,
                       std::string_view otherwise) {
  if (candidates.empty()) return std::string(otherwise);
  const std::string& best = nearest(typed, candidates);
  if (edit_distance(typed, best) > 2) return std::string(otherwise);
  return "did you mean " + best + "?";
}

}  // namespace bench
