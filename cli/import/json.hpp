#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace bench::importing {

inline constexpr std::size_t max_json_depth = 64;
// Of those that no reader takes as rows, not counting the numbers in arrays.
inline constexpr std::size_t max_json_values = 1'000'000;

// A JSON value. Samples are most of any file, so an array keeps its numbers as bare doubles.
struct Json {
  struct Member;
  using Object = std::vector<Member>;
  struct Array {
    std::vector<double> numbers;  // a null is NaN
    std::vector<Json> others;
  };
  struct Number {
    double value = 0;
    std::optional<std::uint64_t> count;  // exact, if the number is whole and not negative
  };

  std::variant<std::monostate, bool, Number, std::string, Array, Object> value;

  template <class Type>
  const Type* as() const {
    return std::get_if<Type>(&value);
  }

  // The first member of that name, unless it is null.
  const Json* find(std::string_view key) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }
  const Object& members() const;

  // These give nothing for an absent or null member, and throw Error for one of another type.
  std::optional<bool> flag(std::string_view key) const;
  std::optional<double> number(std::string_view key) const;
  std::optional<std::uint64_t> count(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  const Json& object(std::string_view key) const;
  const std::vector<Json>& objects(std::string_view key) const;
  std::vector<double> take_numbers(std::string_view key);
};

struct Json::Member {
  std::string key;
  Json value;
};

[[noreturn]] void throw_missing(std::string_view key);

template <class Value>
Value required(std::optional<Value> value, std::string_view key) {
  if (!value) throw_missing(key);
  return std::move(*value);
}

// An object in an array, just after it was read.
struct Row {
  const Json& root;        // as far as it has been read
  std::string_view array;  // the array's key
  bool top_level;          // the array is a member of the root
  Json& value;
};

// Offers every row to `take`. Those that it takes are left out of the returned root, so a large
// file is never held as a tree. Errors, also those from `take`, name the line.
Json parse_json(std::string text, const std::function<bool(const Row&)>& take);

}  // namespace bench::importing
