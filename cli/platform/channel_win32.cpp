#include "platform/channel.hpp"

#include <fmt/format.h>

#include <random>

#include "error.hpp"
#include "platform/api_win32.hpp"
#include "platform/system.hpp"

namespace bench {

// A named pipe, since an anonymous one goes only one way and cannot be read with a time limit.
// Only the parent's end is overlapped: at the child's, the same calls simply block.
std::pair<Channel, Channel> Channel::make_pair() {
  constexpr DWORD buffer_bytes = 1 << 16;
  const std::wstring name = widen(
      fmt::format(R"(\\.\pipe\bench-{}-{:x})", GetCurrentProcessId(), std::random_device{}()));
  const auto checked = [](HANDLE end) {
    if (end == INVALID_HANDLE_VALUE) {
      throw Error("cannot open a channel to a worker: " + error_text());
    }
    return Channel(reinterpret_cast<std::intptr_t>(end));
  };
  Channel parent = checked(CreateNamedPipeW(
      name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, buffer_bytes, buffer_bytes, 0, nullptr));
  Channel child = checked(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                      OPEN_EXISTING, 0, nullptr));
  return {std::move(parent), std::move(child)};
}

Channel Channel::inherited() {
  const std::intptr_t handle = std::stoi(environment_variable(channel_variable).value_or("-1"));
  SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
  return Channel(handle);
}

Channel::~Channel() {
  if (handle_ != none) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

bool Channel::send(std::string_view bytes) const {
  auto* const pipe = reinterpret_cast<HANDLE>(handle_);
  OVERLAPPED write{};
  DWORD size = 0;
  return WriteFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), &size, &write) ||
         (GetLastError() == ERROR_IO_PENDING && GetOverlappedResult(pipe, &write, &size, TRUE));
}

std::optional<std::size_t> Channel::receive(std::span<char> buffer) const {
  auto* const pipe = reinterpret_cast<HANDLE>(handle_);
  OVERLAPPED read{};
  DWORD size = 0;
  if (ReadFile(pipe, buffer.data(), static_cast<DWORD>(buffer.size()), &size, &read)) return size;
  if (GetLastError() != ERROR_IO_PENDING) return std::nullopt;
  if (GetOverlappedResultEx(pipe, &read, &size, static_cast<DWORD>(patience.count()), FALSE))
    return size;
  CancelIoEx(pipe, &read);
  if (GetOverlappedResult(pipe, &read, &size, TRUE)) return size;  // they came just too late
  if (GetLastError() == ERROR_OPERATION_ABORTED) return 0;
  return std::nullopt;
}

}  // namespace bench
