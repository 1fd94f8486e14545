#pragma once

#include <optional>
#include <string>
#include <utility>

#include "platform/channel.hpp"
#include "protocol/messages.hpp"

namespace bench {

// Whole messages over a channel.
class Connection {
 public:
  explicit Connection(Channel channel) : channel_(std::move(channel)) {}

  // A failure shows as `closed` once all that the other end has sent is read.
  void send(Message message);

  // Waits once, as Channel::receive does, so it may return nothing. Throws Garbled.
  std::optional<Message> receive();

  // How the last wait ended.
  bool closed() const { return !received_; }
  bool silent() const { return received_ == 0; }

 private:
  Channel channel_;
  std::string outgoing_;
  std::string incoming_;
  std::optional<std::size_t> received_ = 0;
};

}  // namespace bench
