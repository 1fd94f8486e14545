#pragma once

#include <fmt/compile.h>

#include <cstddef>
#include <ostream>
#include <string_view>
#include <utility>

namespace bench {

// Hands text to a stream in large pieces, so that a report of any size is quick to write and is
// never held whole. Numbers never pass through the stream's locale.
class Output {
 public:
  explicit Output(std::ostream& stream) : stream_(stream) {}

  void write(std::string_view text) {
    buffer_.append(text);
    flush_if_full();
  }

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Args>(args)...);
    flush_if_full();
  }

  // For a line that is written once per sample; `format` comes from FMT_COMPILE.
  template <class Compiled, class... Args>
  void print_compiled(const Compiled& format, const Args&... args) {
    fmt::format_to(fmt::appender(buffer_), format, args...);
    flush_if_full();
  }

  // RapidJSON's output stream.
  using Ch = char;
  void Put(char c) {
    buffer_.push_back(c);
    flush_if_full();
  }
  void Flush() {
    stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  void flush_if_full() {
    constexpr std::size_t piece_size = 65536;
    if (buffer_.size() >= piece_size) Flush();
  }

  std::ostream& stream_;
  fmt::memory_buffer buffer_;
};

}  // namespace bench
