#include "protocol/connection.hpp"

#include <array>

#include "protocol/wire.hpp"

namespace bench {

void Connection::send(Message message) {
  encode(std::move(message), outgoing_);
  channel_.send(outgoing_);
}

std::optional<Message> Connection::receive() {
  if (auto message = take_message(incoming_)) return message;
  std::array<char, 4096> buffer;
  received_ = channel_.receive(buffer);
  incoming_.append(buffer.data(), received_.value_or(0));
  return take_message(incoming_);
}

}  // namespace bench
