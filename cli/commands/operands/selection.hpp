#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/operands/input.hpp"
#include "commands/operands/operand.hpp"

namespace bench {

// One test of one input.
struct Choice {
  Input* input;
  std::size_t index;

  const std::string& name() const { return input->names[index]; }
};

// The tests that an operand stands for, after --filter and --exclude.
struct Selection {
  std::shared_ptr<Input> input;
  std::optional<std::string> pattern;
  std::vector<Choice> choices;
};

struct Request {
  InputFile source;
  std::optional<std::string> pattern;
};

// Throws Error if there are names and none matches.
std::vector<std::size_t> tests_matching(const std::vector<std::string>& names,
                                        const std::optional<std::string>& pattern,
                                        std::string_view owner);

std::vector<Request> requests_for(std::span<const std::string> operands);

// For one of many commits, which need not have the tests yet.
Selection select_if_any(const Request& request, const CommandOptions& options, Launcher& launcher);

// Opens each file once. Throws Error where a pattern or a filter selects nothing.
std::vector<Selection> select_tests(std::span<const Request> requests,
                                    const CommandOptions& options, Launcher& launcher);

}  // namespace bench
