#include "commands/operands/operand.hpp"

#include <algorithm>
#include <filesystem>

#include "platform/system.hpp"

namespace bench {
namespace {

Operand split_at(std::string_view text, std::size_t colon) {
  if (colon == std::string_view::npos) return {std::string(text)};
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

std::string_view last_parts(std::string_view path, std::size_t count) {
  std::size_t slash = path.size();
  for (; count > 0; --count) {
    slash = slash > 0 ? path.find_last_of("/\\", slash - 1) : std::string_view::npos;
    if (slash == std::string_view::npos) return path;
  }
  return path.substr(slash + 1);
}

}  // namespace

Operand split_operand(std::string_view text, const std::function<bool(std::string_view)>& exists) {
  if (exists(text)) return {std::string(text)};
  const bool has_drive = text.size() > 2 && text[1] == ':' && (text[2] == '\\' || text[2] == '/');
  const std::size_t first = text.find(':', has_drive && !exists(text.substr(0, 1)) ? 2 : 0);
  for (auto colon = first; colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
    if (exists(text.substr(0, colon))) return split_at(text, colon);
  }
  return split_at(text, first);
}

Operand split_operand(std::string_view text) {
  return split_operand(text, [](std::string_view file) {
    std::error_code ignored;
    return file == "-" || exists(to_path(file), ignored);
  });
}

std::vector<std::string> labels_for(std::span<const Operand> operands) {
  std::vector<std::string> labels;
  for (const Operand& operand : operands) {
    const std::string& file = operand.file;
    if (!to_path(file).has_root_directory()) {
      labels.push_back(file == "-" ? "stdin" : file);
      continue;
    }
    std::size_t parts = 1;
    const auto looks_alike = [&](const Operand& other) {
      return other.file != file && last_parts(other.file, parts) == last_parts(file, parts);
    };
    while (std::ranges::any_of(operands, looks_alike)) ++parts;
    labels.emplace_back(last_parts(file, parts));
  }
  return labels;
}

}  // namespace bench
