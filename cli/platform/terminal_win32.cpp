#include "platform/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <initializer_list>

#include "platform/api_win32.hpp"

namespace bench {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// 0 if it is no console.
DWORD console_mode(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) ? mode : 0;
}

// The console outlives us, so it gets its settings back.
class ConsoleSettings {
 public:
  ConsoleSettings() {
    SetConsoleOutputCP(CP_UTF8);
    set_modes(ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }

  ~ConsoleSettings() {
    std::fflush(nullptr);
    set_modes(0);
    SetConsoleOutputCP(code_page_);
  }

 private:
  void set_modes(DWORD added) const {
    SetConsoleMode(handle_of(Stream::output), output_mode_ | added);
    SetConsoleMode(handle_of(Stream::error), error_mode_ | added);
  }

  UINT code_page_ = GetConsoleOutputCP();
  DWORD output_mode_ = console_mode(handle_of(Stream::output));
  DWORD error_mode_ = console_mode(handle_of(Stream::error));
};

}  // namespace

void prepare_streams() {
  static const ConsoleSettings settings;
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    // Or a console gets a character byte by byte. std::cerr still flushes what it is given.
    std::setvbuf(stream, nullptr, _IOFBF, 1 << 16);
  }
  // Typed input stays text, so that Ctrl-Z ends it.
  if (console_mode(GetStdHandle(STD_INPUT_HANDLE)) == 0) _setmode(_fileno(stdin), _O_BINARY);
}

std::optional<std::size_t> terminal_width(Stream stream) {
  auto* const handle = handle_of(stream);
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if ((console_mode(handle) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      !GetConsoleScreenBufferInfo(handle, &screen)) {
    return std::nullopt;
  }
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

}  // namespace bench
