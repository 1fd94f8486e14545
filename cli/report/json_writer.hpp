#pragma once

#include <rapidjson/prettywriter.h>

#include <array>
#include <cmath>
#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/output.hpp"
#include "report/text.hpp"
#include "stats/interval.hpp"

namespace bench {

// Strict JSON: an absent or non-finite value is null, and every string is UTF-8.
class JsonWriter {
 public:
  explicit JsonWriter(Output& out) : writer_(out) {
    writer_.SetIndent(' ', 1);
    writer_.SetFormatOptions(rapidjson::kFormatSingleLineArray);
  }

  template <class Value>
  void member(std::string_view key, const Value& content) {
    value(key);
    value(content);
  }

  template <class WriteMembers>
  void object(WriteMembers write_members) {
    writer_.StartObject();
    write_members();
    writer_.EndObject();
  }

  template <class WriteValues>
  void array(WriteValues write_values) {
    writer_.StartArray();
    write_values();
    writer_.EndArray();
  }

  // A member that is an array, with an object for each item.
  template <class Item, class WriteMembers>
  void objects(std::string_view key, const std::vector<Item>& items, WriteMembers write_members) {
    value(key);
    array([&] {
      for (const Item& item : items) object([&] { write_members(item); });
    });
  }

  void value(std::nullopt_t) { writer_.Null(); }

  // RapidJSON's own digits read back exactly too, but are not always the closest.
  void value(double number) {
    if (!std::isfinite(number)) return value(std::nullopt);
    std::array<char, 32> digits{};
    const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
    writer_.RawValue(digits.data(), static_cast<std::size_t>(end - digits.data()),
                     rapidjson::kNumberType);
  }

  // A template, so that a string literal is not taken for a bool.
  template <std::unsigned_integral Integer>
  void value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      writer_.Bool(number);
    } else {
      writer_.Uint64(number);
    }
  }

  void value(std::string_view text) {
    const std::string valid = valid_utf8(text);
    writer_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
  }

  void value(const std::vector<double>& numbers) {
    array([&] {
      for (const double number : numbers) value(number);
    });
  }

  void value(const stats::Interval& interval) { value(std::vector{interval.low, interval.high}); }

  template <class Value>
  void value(const std::optional<Value>& content) {
    content ? value(*content) : value(std::nullopt);
  }

  template <class... Values>
  void value(const std::variant<Values...>& content) {
    std::visit([this](const auto& held) { this->value(held); }, content);
  }

  template <class Value>
  void value(const std::map<std::string, Value>& members) {
    object([&] {
      for (const auto& [key, content] : members) member(key, content);
    });
  }

 private:
  rapidjson::PrettyWriter<Output> writer_;
};

}  // namespace bench
