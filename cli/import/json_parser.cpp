#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "error.hpp"
#include "import/json.hpp"
#include "import/text.hpp"
#include "results/limits.hpp"

namespace bench::importing {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

std::optional<std::uint64_t> exact_count(std::string_view digits, double value) {
  if (!(value >= 0) || value != std::floor(value)) return std::nullopt;
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (error == std::errc{} && end == digits.data() + digits.size()) return count;
  return value < 0x1p64 ? std::optional(static_cast<std::uint64_t>(value)) : std::nullopt;
}

// A stream of our own, because RapidJSON works on a copy of its own kinds, whose position we
// could not ask for in the middle of a value.
struct TextStream : rapidjson::StringStream {
  using rapidjson::StringStream::StringStream;
};

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(const TextStream& stream, const std::function<bool(const Row&)>& take)
      : stream_(stream), take_(take) {}

  bool Null() { return open_array() != nullptr ? add_to_array(no_number) : add({}); }
  bool Bool(bool value) { return add({value}); }
  bool String(const char* text, std::size_t size, bool) { return add({std::string(text, size)}); }
  bool StartObject() { return open({Json::Object{}}); }
  bool StartArray() { return open({Json::Array{}}); }
  bool EndObject(std::size_t) { return close(); }
  bool EndArray(std::size_t) { return close(); }

  bool Key(const char* text, std::size_t size, bool) {
    open_.back().key.assign(text, size);
    return true;
  }

  // RapidJSON 1.1 rounds some numbers wrongly, so it hands over their text.
  bool RawNumber(const char* text, std::size_t size, bool) {
    std::string_view digits(text, size);
    const double value = take_number(digits).value_or(no_number);
    if (open_array() != nullptr) return add_to_array(value);
    return add({Json::Number{value, exact_count({text, size}, value)}});
  }

  Json take_root() { return std::move(root_); }
  // Where the row that is being offered starts, or else how far the text has been read.
  std::size_t offset() const { return row_offset_.value_or(stream_.Tell()); }

 private:
  struct Open {
    Json value;
    std::size_t offset;
    std::size_t values_before;
    std::string key;  // of the member that is being read
  };

  Json::Array* open_array() {
    return open_.empty() ? nullptr : std::get_if<Json::Array>(&open_.back().value.value);
  }

  bool add_to_array(double number) {
    auto& numbers = open_array()->numbers;
    check_sample_count(numbers.size() + 1);
    numbers.push_back(number);
    return true;
  }

  bool add(Json value) {
    if (++values_ > max_json_values) {
      throw Error(
          fmt::format("more than the limit of {} JSON values that are not times; remove "
                      "what is not needed",
                      max_json_values));
    }
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (auto* array = open_array()) {
      array->others.push_back(std::move(value));
    } else {
      auto& members = std::get<Json::Object>(open_.back().value.value);
      members.push_back({std::move(open_.back().key), std::move(value)});
    }
    return true;
  }

  bool open(Json value) {
    if (open_.size() == max_json_depth) {
      throw Error(
          fmt::format("JSON nested deeper than the limit of {}; check that this is the "
                      "right file",
                      max_json_depth));
    }
    open_.push_back({std::move(value), stream_.Tell(), values_, {}});
    return true;
  }

  bool close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (open_.size() >= 2 && open_array() != nullptr &&
        closed.value.as<Json::Object>() != nullptr) {
      row_offset_ = closed.offset;
      const bool taken = take_(
          {open_.front().value, open_[open_.size() - 2].key, open_.size() == 2, closed.value});
      row_offset_.reset();
      if (taken) {
        values_ = closed.values_before;
        return true;
      }
    }
    return add(std::move(closed.value));
  }

  const TextStream& stream_;
  const std::function<bool(const Row&)>& take_;
  std::vector<Open> open_;
  std::size_t values_ = 0;
  std::optional<std::size_t> row_offset_;
  Json root_;
};

bool starts_with_escape(std::string_view text) {
  if (text.size() < 2) return true;  // cut off, which the parser reports
  if (text[1] != 'u')
    return std::string_view(R"("\/bfnrt)").find(text[1]) != std::string_view::npos;
  return text.substr(2, 4).find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

// Google Benchmark leaves control characters in its strings, and before 1.5 also backslashes.
std::string escape_raw_characters(std::string text) {
  std::string escaped;
  std::size_t copied = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    if (c == '"') in_string = !in_string;
    if (!in_string || (c >= ' ' && c != '\\')) continue;
    if (c == '\n') break;  // a quote is missing, which the parser reports
    if (c == '\\' && starts_with_escape(std::string_view(text).substr(i))) {
      ++i;
      continue;
    }
    escaped.append(text, copied, i - copied).append(fmt::format("\\u{:04x}", c));
    copied = i + 1;
  }
  if (copied == 0) return text;
  escaped.append(text, copied);
  return escaped;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string syntax_message(rapidjson::ParseErrorCode code, bool at_end) {
  if (code == rapidjson::kParseErrorDocumentRootNotSingular) {
    return "more follows the end of the JSON; keep one run in a file, and nothing else";
  }
  if (at_end) return "the JSON is cut off; if the run was interrupted, record it again";
  std::string_view cause = rapidjson::GetParseError_En(code);
  cause.remove_suffix(1);  // the full stop
  return fmt::format("broken JSON ({}); correct it, or record it again", cause);
}

}  // namespace

Json parse_json(std::string text, const std::function<bool(const Row&)>& take) {
  constexpr unsigned flags = rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag;
  text = escape_raw_characters(std::move(text));
  TextStream stream(text.c_str());
  TreeBuilder builder(stream, take);
  rapidjson::ParseResult result;
  try {
    result = rapidjson::Reader().Parse<flags>(stream, builder);
  } catch (const UnknownKind&) {
    throw;
  } catch (const Error& error) {
    throw error_on_line(line_at(text, builder.offset()), error.what());
  }
  if (result.IsError()) {
    const bool at_end =
        trim(std::string_view(text).substr(std::min(stream.Tell(), text.size()))).empty();
    throw error_on_line(line_at(text, result.Offset()), syntax_message(result.Code(), at_end));
  }
  return builder.take_root();
}

}  // namespace bench::importing
