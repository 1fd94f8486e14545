#pragma once

#include <map>
#include <memory>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "programs/program.hpp"
#include "results/report.hpp"

namespace bench {

// Runs a program once, and reads its output as recorded times. Throws Error.
Report read_printed_times(const Program& program);

// The runs of some programs that print their own times. A round runs each once, in a drawn order,
// and gives every test in them a sample; so all their tests share the rounds.
class PrintedTimes {
 public:
  struct Entry {
    Timing timing;
    Closing closing;
  };

  explicit PrintedTimes(std::vector<std::shared_ptr<const Program>> programs);

  // Makes the round if no test has needed it yet.
  std::variant<Entry, Ended> entry(std::size_t round, std::size_t side, const std::string& test);

 private:
  struct Run {
    std::map<std::string, std::variant<Entry, Ended>> tests;
    std::string failure = "the program did not print it in every run";
  };

  static Run make_run(const Program& program);

  std::vector<std::shared_ptr<const Program>> programs_;
  std::vector<std::vector<Run>> runs_;  // by side, then by round
  std::mt19937_64 random_{std::random_device{}()};
};

}  // namespace bench
