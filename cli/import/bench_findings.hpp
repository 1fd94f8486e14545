#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "error.hpp"
#include "import/json.hpp"
#include "import/text.hpp"
#include "results/names.hpp"
#include "results/report.hpp"

// The parts of our own format that stand beside results and comparisons.
namespace bench::importing {

template <class Enum>
std::optional<Enum> enumerator(const Json& object, std::string_view key) {
  const auto name = object.text(key);
  if (!name) return std::nullopt;
  if (const auto value = from_name<Enum>(*name)) return value;
  throw Error(fmt::format("\"{}\" is {}; make it one of {}", key, excerpt(*name),
                          fmt::join(names_of(Enum{}), ", ")));
}

std::vector<Warning> read_warnings(const Json& owner);
std::map<std::string, Origin> read_origins(const Json& object);
Explanation read_explanation(const Json& row);
History read_history(const Json& root);

}  // namespace bench::importing
