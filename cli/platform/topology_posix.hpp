#pragma once

#include <filesystem>
#include <vector>

namespace bench {

// Those of `allowed` that `separate_cores` describes, as /sys and /proc under `root` tell.
std::vector<unsigned> separate_cores_among(const std::vector<unsigned>& allowed,
                                           const std::filesystem::path& root);

}  // namespace bench
