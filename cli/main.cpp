#include <exception>
#include <new>

#include "commands/commands.hpp"
#include "commands/outcome.hpp"
#include "commands/tell_user.hpp"
#include "flags/command_line.hpp"
#include "platform/interrupt.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "protocol/messages.hpp"
#include "worker/worker.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  try {
    const auto arguments = program_arguments(argc, argv);
    if (!arguments.empty() && arguments[0] == worker_argument) {
      return worker_main(std::span(arguments).subspan(1));
    }

    prepare_streams();
    catch_interrupts();
    const auto options = read_command_line(arguments);
    const int exit_code = options ? dispatch(*options) : success;
    flush_standard_output();
    return exit_code;
  } catch (const Interrupted&) {
    tell_user("interrupted");
  } catch (const std::bad_alloc&) {
    tell_user("out of memory; give it more, or a smaller input");
  } catch (const std::exception& error) {
    tell_user(error.what());
  }
  return trouble;
}
