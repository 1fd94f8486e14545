#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bench {

// The candidate that takes the fewest edits to reach. There is at least one.
const std::string& nearest(std::string_view typed, std::span<const std::string> candidates);

// "did you mean X?" where one is near enough to be a slip.
std::string suggestion(std::string_view typed, std::span<const std::string> candidates,
                       std::string_view otherwise);

}  // namespace bench
