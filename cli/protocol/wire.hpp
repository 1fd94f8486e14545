#pragma once

#include <optional>
#include <string>

#include "protocol/messages.hpp"

// A message is its length and then its fields. Both ends are the same program, so values go as they
// lie in memory.
namespace bench {

// Thrown for bytes that `encode` did not make, as when a plugin writes to a descriptor of ours.
struct Garbled {};

// Replaces `bytes`. They are passed in so that a worker need not allocate between slices.
void encode(Message message, std::string& bytes);

// Removes the first message from `bytes`, if all of it has arrived.
std::optional<Message> take_message(std::string& bytes);

}  // namespace bench
