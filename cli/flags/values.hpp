#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "results/report.hpp"

// A flag's value, as people type it. Each throws Error, naming `flag`.
namespace bench {

std::uint64_t parse_count(std::string_view flag, std::string_view text);  // 100_000, 1e6
std::uint64_t parse_sample_count(std::string_view flag, std::string_view text);
std::chrono::nanoseconds parse_duration(std::string_view flag, std::string_view text);  // 500ms
double parse_percentage(std::string_view flag, std::string_view text);  // 2.5% gives 0.025
Shard parse_shard(std::string_view flag, std::string_view text);        // 1/4

}  // namespace bench
