#include "protocol/wire.hpp"

#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

namespace bench {
namespace {

using Length = std::uint32_t;
constexpr Length max_message_bytes = Length{1} << 28;

template <class T>
concept Record = requires(T value) {
  value.fields();
};
template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Duration>;

struct Encoder {
  std::string& bytes;

  void put(const Scalar auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put(Record auto& record) {
    std::apply([this](auto&... fields) { (this->put(fields), ...); }, record.fields());
  }
  void put(const std::string& text) {
    put(static_cast<Length>(text.size()));
    bytes += text;
  }
  template <class T>
  void put(std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class T>
  void put(std::vector<T>& items) {
    put(static_cast<Length>(items.size()));
    for (T& item : items) put(item);
  }
  template <class T>
  void put(std::map<std::string, T>& entries) {
    put(static_cast<Length>(entries.size()));
    for (auto& [key, value] : entries) {
      put(key);
      put(value);
    }
  }
};

struct Decoder {
  std::string_view bytes;

  std::string_view take(std::size_t size) {
    if (size > bytes.size()) throw Garbled{};
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  }
  template <class T>
  T next() {
    T value{};
    get(value);
    return value;
  }

  void get(bool& value) { value = take(1)[0] != 0; }
  void get(Scalar auto& value) {
    std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
  }
  void get(Record auto& record) {
    std::apply([this](auto&... fields) { (this->get(fields), ...); }, record.fields());
  }
  void get(std::string& text) { text = take(next<Length>()); }
  template <class T>
  void get(std::optional<T>& value) {
    if (next<bool>()) value = next<T>();
  }
  template <class T>
  void get(std::vector<T>& items) {
    for (auto left = next<Length>(); left != 0; --left) get(items.emplace_back());
  }
  template <class T>
  void get(std::map<std::string, T>& entries) {
    for (auto left = next<Length>(); left != 0; --left) get(entries[next<std::string>()]);
  }

  template <std::size_t index = 0>
  Message message_of_kind(std::size_t kind) {
    if constexpr (index == std::variant_size_v<Message>) {
      throw Garbled{};
    } else {
      if (kind != index) return message_of_kind<index + 1>(kind);
      return next<std::variant_alternative_t<index, Message>>();
    }
  }
};

}  // namespace

void encode(Message message, std::string& bytes) {
  bytes.assign(sizeof(Length), '\0');
  Encoder encoder{bytes};
  encoder.put(static_cast<std::uint8_t>(message.index()));
  std::visit([&](auto& record) { encoder.put(record); }, message);
  const auto length = static_cast<Length>(bytes.size() - sizeof(Length));
  std::memcpy(bytes.data(), &length, sizeof length);
}

std::optional<Message> take_message(std::string& bytes) {
  if (bytes.size() < sizeof(Length)) return std::nullopt;
  Decoder frame{bytes};
  const auto length = frame.next<Length>();
  if (length > max_message_bytes) throw Garbled{};
  if (length > frame.bytes.size()) return std::nullopt;

  Decoder body{frame.take(length)};
  Message message = body.message_of_kind(body.next<std::uint8_t>());
  if (!body.bytes.empty()) throw Garbled{};
  bytes.erase(0, sizeof(Length) + length);
  return message;
}

}  // namespace bench
