#include "import/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "error.hpp"
#include "import/text.hpp"

namespace bench::importing {
namespace {

[[noreturn]] void throw_mistyped(std::string_view key, std::string_view expected) {
  throw Error(fmt::format("{} must be {}; correct it", excerpt(key), expected));
}

template <class Type>
const Type* typed_member(const Json& object, std::string_view key, std::string_view expected) {
  const Json* member = object.find(key);
  if (member == nullptr) return nullptr;
  if (member->as<Type>() == nullptr) throw_mistyped(key, expected);
  return member->as<Type>();
}

}  // namespace

void throw_missing(std::string_view key) {
  throw Error(fmt::format("{} is missing; add it", excerpt(key)));
}

const Json::Object& Json::members() const {
  static const Object none;
  return as<Object>() != nullptr ? *as<Object>() : none;
}

const Json* Json::find(std::string_view key) const {
  const auto found = std::ranges::find(members(), key, &Member::key);
  if (found == members().end() || found->value.as<std::monostate>() != nullptr) return nullptr;
  return &found->value;
}

std::optional<bool> Json::flag(std::string_view key) const {
  const auto* found = typed_member<bool>(*this, key, "true or false");
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::optional<double> Json::number(std::string_view key) const {
  const auto* found = typed_member<Number>(*this, key, "a number");
  return found != nullptr ? std::optional(found->value) : std::nullopt;
}

std::optional<std::uint64_t> Json::count(std::string_view key) const {
  const auto* found = typed_member<Number>(*this, key, "a number");
  if (found == nullptr) return std::nullopt;
  if (!found->count) throw_mistyped(key, "a whole number, 0 or more");
  return found->count;
}

std::optional<std::string> Json::text(std::string_view key) const {
  const auto* found = typed_member<std::string>(*this, key, "a string");
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

const Json& Json::object(std::string_view key) const {
  static const Json none;
  return typed_member<Object>(*this, key, "an object") != nullptr ? *find(key) : none;
}

const std::vector<Json>& Json::objects(std::string_view key) const {
  static const std::vector<Json> none;
  constexpr std::string_view expected = "an array of objects";
  const auto* array = typed_member<Array>(*this, key, expected);
  if (array == nullptr) return none;
  const auto is_object = [](const Json& element) { return element.as<Object>() != nullptr; };
  if (!array->numbers.empty() || !std::ranges::all_of(array->others, is_object)) {
    throw_mistyped(key, expected);
  }
  return array->others;
}

std::vector<double> Json::take_numbers(std::string_view key) {
  constexpr std::string_view expected = "an array of numbers";
  const auto* array = typed_member<Array>(*this, key, expected);
  if (array == nullptr) return {};
  if (!array->others.empty()) throw_mistyped(key, expected);
  auto numbers = std::move(const_cast<Array*>(array)->numbers);
  numbers.shrink_to_fit();
  return numbers;
}

}  // namespace bench::importing
