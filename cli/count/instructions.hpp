#pragma once

#include "count/counts.hpp"

// Instructions as the metric that decides: from the hardware's counters, or else from Valgrind.
namespace bench {

// Throws Error, which says what to install, if this machine has neither.
void require_instruction_counts(const Settings& settings);

// Adds to each test's entry in `counted`. Throws TestEnded.
void count_instructions(std::span<const Test* const> tests, std::span<Counted> counted,
                        const Settings& settings, Launcher& launcher);

}  // namespace bench
