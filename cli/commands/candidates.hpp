#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

struct Candidate {
  std::string word;
  std::string_view help;
};

// What the last of the words after `bench` could become. Nothing where it is a file's name.
std::optional<std::vector<Candidate>> candidates_for(std::span<const std::string> words);

}  // namespace bench
