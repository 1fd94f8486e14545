#pragma once

#include <array>
#include <span>
#include <vector>

#include "measure/launcher.hpp"
#include "measure/settings.hpp"

namespace bench {

// What one worker was found to spend on an iteration: nanoseconds, or instructions.
struct Profile {
  std::vector<Hit> hits;
  double waiting = 0;
};

using ProfilePair = std::array<Profile, 2>;  // the baseline's, then the subject's

// From fresh workers, as like those that `recipe` describes as sampling allows. Counted
// instructions give one pair. Throws TestEnded, NoRate and Interrupted, and Error if the tests
// cannot be sampled.
std::vector<ProfilePair> take_profiles(const std::array<Test, 2>& tests,
                                       const std::optional<RecipeUsed>& recipe,
                                       const Settings& settings,
                                       std::span<Launcher* const> launchers);

}  // namespace bench
