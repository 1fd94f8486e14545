// What a worker sends.
#include <cstdint>
#include <string>

#include "protocol/wire.hpp"
#include "require.hpp"

using namespace bench;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes(data, data + size);
  try {
    while (const auto message = take_message(bytes)) {
      std::string once;
      std::string twice;
      encode(*message, once);
      std::string copy = once;
      encode(take_message(copy).value(), twice);
      require(copy.empty() && once == twice);
    }
  } catch (const Garbled&) {
  }
  return 0;
}
