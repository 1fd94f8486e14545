#include "flags/values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>
#include <string>

#include "error.hpp"
#include "text/time_units.hpp"

namespace bench {
namespace {

[[noreturn]] void refuse_value(std::string_view flag, std::string_view text,
                               std::string_view wanted) {
  throw Error(fmt::format("{} cannot be '{}'; give {}", flag, text, wanted));
}

// Takes a number from the front, and the spaces after it.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  while (text.starts_with(' ')) text.remove_prefix(1);
  return value;
}

template <class Number>
std::optional<Number> only_number(std::string_view text) {
  const auto value = take_number<Number>(text);
  return text.empty() ? value : std::nullopt;
}

// Moves the point in the text, since a double would round counts above 2^53.
std::optional<std::uint64_t> whole_number(std::string digits) {
  std::erase(digits, '_');
  std::size_t zeros = 0;
  if (const auto at = digits.find_first_of("eE"); at != std::string::npos) {
    const auto exponent =
        only_number<std::uint8_t>(digits.substr(at + (digits[at + 1] == '+') + 1));
    if (!exponent) return std::nullopt;
    zeros = *exponent;
    digits.resize(at);
  }
  if (const auto point = digits.find('.'); point != std::string::npos) {
    const std::size_t decimals = digits.size() - point - 1;
    if (decimals > zeros) return std::nullopt;  // 1.000 is a thousand to some
    zeros -= decimals;
    digits.erase(point, 1);
  }
  return only_number<std::uint64_t>(digits.append(zeros, '0'));
}

}  // namespace

std::uint64_t parse_count(std::string_view flag, std::string_view text) {
  const auto count = whole_number(std::string(text));
  if (count.value_or(0) == 0) {
    refuse_value(flag, text, "a whole number from 1 to 2^64-1, such as 1000, 100_000 or 1e6");
  }
  return *count;
}

std::uint64_t parse_sample_count(std::string_view flag, std::string_view text) {
  const auto count = whole_number(std::string(text)).value_or(0);
  if (count == 0 || count > 1'000'000) refuse_value(flag, text, "from 1 to 1000000, such as 10");
  return count;
}

std::chrono::nanoseconds parse_duration(std::string_view flag, std::string_view text) {
  constexpr double longest_ns = 100 * 24 * 3600e9;
  std::string_view unit = text;
  const double number = take_number<double>(unit).value_or(0);
  const double ns = number * nanoseconds_in(unit, true).value_or(0);
  if (ns >= 1 && ns <= longest_ns) {
    return round<std::chrono::nanoseconds>(std::chrono::duration<double, std::nano>(ns));
  }
  refuse_value(flag, text, "a time with its unit, such as 500ms, 5s or 2min, of up to 100 days");
}

double parse_percentage(std::string_view flag, std::string_view text) {
  std::string_view unit = text;
  const double percent = take_number<double>(unit).value_or(-1);
  // A bare 0.05 could mean 5% or 0.05%.
  if ((unit == "%" || text == "0") && percent >= 0 && percent < 100) return percent / 100;
  refuse_value(flag, text, "a percentage below 100 with its sign, such as 2.5%");
}

Shard parse_shard(std::string_view flag, std::string_view text) {
  constexpr std::size_t most_shards = 10'000;
  std::string_view rest = text;
  const auto index = take_number<std::size_t>(rest).value_or(0);
  const auto count = rest.starts_with('/') ? only_number<std::size_t>(rest.substr(1)) : 0;
  if (index == 0 || index > count.value_or(0) || *count > most_shards) {
    refuse_value(flag, text, "I/N with I from 1 to N and N up to 10000, such as 1/4");
  }
  return {index, *count};
}

}  // namespace bench
