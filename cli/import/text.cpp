#include "import/text.hpp"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <utility>

namespace bench::importing {
namespace {

struct StringSink {
  using Ch = char;
  void Put(char c) { text.push_back(c); }
  std::string text;
};

}  // namespace

UnknownKind::UnknownKind()
    : Error(
          "not a plugin, and no recorded times of a known kind; give a list of numbers, Go "
          "benchmark text, Catch2's XML, or JSON from bench, Google Benchmark, nanobench or "
          "hyperfine") {}

Error error_on_line(std::size_t line, std::string_view message) {
  return Error{fmt::format("line {}: {}", line, message)};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string decode(std::string bytes) {
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(memory);
  if (input.GetType() == rapidjson::kUTF8) {  // needs no second copy
    bytes.erase(0, input.HasBOM() ? 3 : 0);
    return bytes;
  }
  using ToUtf8 = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
  StringSink sink;
  while (input.Peek() != 0) {
    if (!ToUtf8::Transcode(input, sink)) throw UnknownKind();
  }
  if (memory.Tell() < bytes.size()) throw UnknownKind();  // a null character
  return std::move(sink.text);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  while (text.starts_with("\r\r\n")) text.remove_prefix(1);  // CRLF converted twice
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::optional<double> take_number(std::string_view& text) {
  const char* begin = text.data() + (text.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(begin, text.data() + text.size(), value);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
}

std::string with_plain_spaces(std::string_view line) {
  std::string plain(line);
  for (const char* space : {"\u0085", "\u00a0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003",
                            "\u2004", "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200a",
                            "\u2028", "\u2029", "\u202f", "\u205f", "\u3000"}) {
    boost::algorithm::replace_all(plain, space, " ");
  }
  return plain;
}

bool is_time(double value) { return std::isfinite(value) && value >= 0; }

}  // namespace bench::importing
