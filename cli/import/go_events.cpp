#include <algorithm>
#include <map>
#include <string>

#include "import/go_text.hpp"
#include "import/json.hpp"
#include "import/text.hpp"

namespace bench::importing {

std::optional<std::string> text_of_go_events(std::string_view events) {
  std::string_view start = events.substr(0, 4096);
  const std::string_view first = take_line(start);
  if (!first.ends_with('}') || first.find("\"Action\"") == std::string_view::npos) return {};

  // Packages' events may be mixed, and a line may come in several of them.
  std::map<std::string, std::string> packages;
  for (std::size_t number = 1; !events.empty(); ++number) {
    const std::string_view line = trim(take_line(events));
    if (!line.starts_with('{')) continue;  // the compiler's messages
    try {
      const Json event = parse_json(std::string(line), [](const Row&) { return false; });
      std::string& text = packages[event.text("Package").value_or("")];
      text += event.text("Output").value_or("");
      if (event.text("Action") == "fail") text += "\nFAIL\n";
    } catch (const Error&) {
      throw error_on_line(number, "this event of `go test -json` is broken; record again");
    }
  }
  std::string text;
  for (const auto& [package, output] : packages) text += output + "\n";
  return text;
}

}  // namespace bench::importing
