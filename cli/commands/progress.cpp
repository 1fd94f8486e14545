#include "commands/progress.hpp"

#include <fmt/format.h>

#include <iostream>

#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "report/text.hpp"

namespace bench {

ProgressLine::ProgressLine(bool is_wanted) {
  if (is_wanted && environment_variable("TERM") != "dumb") width_ = terminal_width(Stream::error);
}

ProgressLine::~ProgressLine() {
  if (width_) std::cerr << "\r\x1b[K";
}

void ProgressLine::show(const Progress& progress) const {
  if (!width_) return;
  const auto seconds = ceil<std::chrono::seconds>(progress.remaining).count();
  const auto line =
      fmt::format("[{}/{}, about {}:{:02} left] {}", progress.done + 1, progress.total,
                  seconds / 60, seconds % 60, terminal_text(progress.test));
  // The cursor goes back to the start, so that a plugin's own output overwrites the line.
  std::cerr << "\r\x1b[K" + shortened(line, *width_ - 1) + "\r";
}

}  // namespace bench
