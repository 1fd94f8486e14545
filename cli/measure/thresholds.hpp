#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

// Every number on which the adaptive method turns. docs/measuring.md tells how they are used.
// Lengths are nanoseconds for one side.
namespace bench::threshold {

using namespace std::chrono_literals;

// A long run defines the truth. It lasts this long, and makes at least so many iterations.
inline constexpr double long_run = 250e6;
inline constexpr double first_iterations = 8;

// Caches and compilers at run time get one to two times this to settle before it.
inline constexpr double long_warmup = 60e6;

// The lengths of turn that may stand in for long runs. Most of the first see no interrupt, the
// second outlasts cold caches, and the third the training of the branch predictor.
inline constexpr std::array turns{50e3, 1e6, 10e6};

// Noise seldom makes so many long runs differ from the turns in the same way.
inline constexpr std::size_t witnesses = 3;

// How far a long run may lie outside the middle half of the turns. Two long runs of the same code
// often differ by the first; half the margin is allowed if that is more, up to twice as much.
inline constexpr double ratio_tolerance = 0.015;
inline constexpr double lone_time_tolerance = 0.04;      // interrupts are only in the long run
inline constexpr double compared_time_tolerance = 0.15;  // beyond it, turns time something else

// So many samples meet a slowdown of one process in ten 99 times in 100. Where they are slow to
// take, no more than that time is spent on them alone.
inline constexpr std::size_t enough_samples = 44;
inline constexpr auto patience = 2s;

// Measuring a clear change goes on until the interval's ends are within this factor.
inline constexpr double size_precision = 1.08;
// One that is to be explained goes on until they are no further apart than this share of it.
inline constexpr double explained_precision = 0.6;

// For the samples of one comparison and of one lone test, and how much more a gate gets.
inline constexpr auto comparison_budget = 5s;
inline constexpr auto lone_budget = 250ms;
inline constexpr auto program_budget = 2500ms;
inline constexpr std::size_t program_samples = 10;  // if those take longer
inline constexpr int suspect_stretch = 10;

// Tests that run side by side share a cache of about this size.
inline constexpr double shared_cache_bytes = 32e6;

// A plain function's cost on entry is taken off from this size, and else drowned in longer turns.
inline constexpr double costly_entry = 1e3;

}  // namespace bench::threshold
