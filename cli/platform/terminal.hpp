#pragma once

#include <cstddef>
#include <optional>

namespace bench {

enum class Stream { output, error };

// Makes the standard streams carry UTF-8 and escape sequences unchanged.
void prepare_streams();

// In columns. Nothing if the stream does not go to a terminal.
std::optional<std::size_t> terminal_width(Stream stream);

}  // namespace bench
