#include <iostream>

#include "commands/commands.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "measure/process_launcher.hpp"
#include "report/text.hpp"

namespace bench {

int list(const CommandOptions& options) {
  ProcessLauncher launcher(options.timeout);
  for (const auto& selection :
       select_tests(prepare_operands(options).requests, options, launcher)) {
    for (const Choice& choice : selection.choices)
      std::cout << terminal_text(choice.name()) << '\n';
  }
  return success;
}

}  // namespace bench
