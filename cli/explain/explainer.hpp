#pragma once

#include <array>
#include <span>

#include "explain/difference.hpp"
#include "results/report.hpp"

namespace bench {

// Throws Error, before any time is spent, if comparisons with these settings cannot be explained.
void require_explainable(const Settings& settings);

// Profiles the two sides of comparisons, and tells where they differ.
class Explainer {
 public:
  Explainer(const Settings& settings, std::span<Launcher* const> launchers)
      : settings_(settings), launchers_(launchers) {}

  // The comparison has a ratio. A failure becomes a warning. Throws Interrupted.
  Explanation explain(const Report& report, std::size_t comparison,
                      const std::array<Test, 2>& tests);

 private:
  void look_up_new_frames(std::span<const ProfilePair> pairs);
  Explanation explain_profiles(std::span<const ProfilePair> pairs, const std::array<Test, 2>& tests,
                               std::array<double, 2> totals, double margin);

  const Settings& settings_;
  std::span<Launcher* const> launchers_;
  Symbols symbols_;
};

}  // namespace bench
