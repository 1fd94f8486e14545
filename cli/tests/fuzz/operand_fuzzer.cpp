// What a user types: operands, globs and the values of flags.
#include <cstdint>
#include <string>
#include <vector>

#include "commands/operands/glob.hpp"
#include "commands/operands/operand.hpp"
#include "error.hpp"
#include "flags/values.hpp"
#include "require.hpp"
#include "text/words.hpp"

using namespace bench;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  const std::string first = text.substr(0, text.find('\n'));
  const std::string second = text.substr(text.find('\n') + 1);

  const Operand operand =
      split_operand(first, [&](std::string_view file) { return file == second; });
  require(operand.file + (operand.pattern ? ":" + *operand.pattern : "") == first);
  const auto labels = labels_for(std::vector<Operand>{{first}, {second}});
  require(first == "-" || first.ends_with(labels[0]));
  if (glob_matches(first, second)) {
    require(second.find(wildcard_part(first, second)) != std::string::npos);
  }

  const auto accepts_or_refuses = [](const auto& check) {
    try {
      require(check());
    } catch (const Error&) {
    }
  };
  accepts_or_refuses([&] { return parse_count("", text) > 0; });
  accepts_or_refuses([&] { return parse_duration("", text).count() > 0; });
  accepts_or_refuses([&] { return parse_percentage("", text) < 1; });
  accepts_or_refuses([&] { return parse_shard("", text).index > 0; });
  accepts_or_refuses([&] { return split_words(text, "").size() <= text.size(); });
  return 0;
}
