#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "results/comparison.hpp"
#include "results/explanation.hpp"
#include "results/result.hpp"

// The one spelling of each enumerator, in flags, reports and saved files alike.
namespace bench {

using namespace std::string_view_literals;

constexpr auto names_of(Status) { return std::array{"ok"sv, "failed"sv, "skipped"sv}; }
constexpr auto names_of(Clock) { return std::array{"wall"sv, "cpu"sv}; }
constexpr auto names_of(Rule) { return std::array{"interval"sv, "mean"sv}; }
constexpr auto names_of(Claim) { return std::array{"faster-than"sv, "as-fast-as"sv}; }
constexpr auto names_of(Verdict) {
  return std::array{"same"sv, "faster"sv, "slower"sv, "undecided"sv};
}
constexpr auto names_of(Estimator) {
  return std::array{"mean"sv, "sequential_mean"sv, "trimmed_log_ratio"sv, "log_ratio"sv};
}
constexpr auto names_of(Spender) {
  return std::array{"function"sv, "library"sv, "kernel"sv, "waiting"sv, "rest"sv};
}
constexpr auto names_of(Method) {
  return std::array{"iterations"sv, "samples"sv, "adaptive"sv, "imported"sv};
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto names = names_of(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace bench
