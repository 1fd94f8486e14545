#pragma once

#include <cstddef>
#include <span>
#include <vector>

// Pure readings of the costs of one test's slices, in the order in which they ran.
namespace bench {

// Costs that differ by less than this agree. Two undisturbed long calls of the same code often
// differ by half as much.
inline constexpr double agreement = 0.025;

// How far `cost` lies from `reference`, as a share of it.
double departure(double cost, double reference);

// The share of the time that lies in slices which stand out from their neighbours, or 0 if the
// system's timer could account for it.
double burst_share(std::span<const double> costs);

// The standard deviation of the logarithm of a stretch's level, over stretches of this length.
double wander(std::span<const double> costs, std::size_t stretch);

// Of three looks at each side's gap, the middle one. Drift moves the sides together, so it is taken
// of the first side's gap and of the others' distances from that.
std::vector<double> typical_gaps(const std::vector<std::vector<double>>& looks);

// How many of the first slices come before the cost has reached `settled` for good.
std::size_t settling_point(std::span<const double> costs, double settled);

}  // namespace bench
