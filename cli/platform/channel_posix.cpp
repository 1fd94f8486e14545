#include "platform/channel.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace bench {

// A socket, since `send` refuses a file: a plugin that closes the descriptor and reuses its number
// cannot have our messages written into its data.
std::pair<Channel, Channel> Channel::make_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open a channel to a worker");
  }
  const timeval silence{0, std::chrono::microseconds(patience).count()};
  setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &silence, sizeof silence);
  return {Channel(ends[0]), Channel(ends[1])};
}

Channel Channel::inherited() {
  constexpr int descriptor = STDERR_FILENO + 1;
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return Channel(descriptor);
}

Channel::~Channel() {
  if (handle_ != none) close(static_cast<int>(handle_));
}

bool Channel::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto sent = ::send(static_cast<int>(handle_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

std::optional<std::size_t> Channel::receive(std::span<char> buffer) const {
  const auto size = recv(static_cast<int>(handle_), buffer.data(), buffer.size(), 0);
  if (size > 0) return size;
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
  return std::nullopt;
}

}  // namespace bench
