#pragma once

#include <filesystem>
#include <istream>

#include "worker/meter.hpp"

namespace bench {

// Counts "instructions", and gives a hit for each, in a worker that runs under Callgrind. That must
// write to this folder.
std::unique_ptr<Meter> make_callgrind_meter(std::filesystem::path folder);

// From a dump with instruction addresses and no compression.
std::vector<Hit> read_callgrind_dump(std::istream& dump);

}  // namespace bench
