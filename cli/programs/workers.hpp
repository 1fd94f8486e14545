#pragma once

#include <memory>

#include "measure/launcher.hpp"
#include "programs/printed_times.hpp"

// To the engine, a program is a worker that answers from within this process.
namespace bench {

// An iteration is one run.
std::unique_ptr<Worker> timing_worker(std::shared_ptr<const Program> program);

// A slice is what the test took in the round of the sample's number.
std::unique_ptr<Worker> reading_worker(std::shared_ptr<PrintedTimes> times, std::size_t side);

}  // namespace bench
