#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace bench {

// One end of a two-way byte stream between a parent and its child, apart from the standard streams.
class Channel {
 public:
  static constexpr std::chrono::milliseconds patience{250};

  // The parent's end, then the child's.
  static std::pair<Channel, Channel> make_pair();
  // In a child that was started with one.
  static Channel inherited();

  Channel(Channel&& other) noexcept : handle_(std::exchange(other.handle_, none)) {}
  ~Channel();

  // False if the other end is closed.
  bool send(std::string_view bytes) const;

  // The number of bytes read, or nothing if the other end is closed. It is 0 after a signal, and at
  // the parent's end after a silence as long as `patience`.
  std::optional<std::size_t> receive(std::span<char> buffer) const;

  std::intptr_t handle() const { return handle_; }

 private:
  static constexpr std::intptr_t none = -1;
  explicit Channel(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;
};

}  // namespace bench
