#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "commands/commands.hpp"
#include "commands/operands/file_kind.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "commands/tell_user.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "measure/pace.hpp"
#include "platform/interrupt.hpp"
#include "platform/system.hpp"
#include "worker/plugin.hpp"
#include "worker/session.hpp"

namespace bench {
namespace {

// A source file's plugin stays in the current folder: profilers read its symbols after we are gone.
std::filesystem::path plugin_to_profile(const InputFile& source, const CommandOptions& options) {
  const auto file = to_path(source.file);
  if (is_plugin(head_of(source), source.label)) return absolute(source.folder / file);
  if (!is_source_file(file)) {
    throw Error(fmt::format("{} is not a plugin; name a plugin or a source file", source.label));
  }
  const auto plugin = file.filename().concat(".profile").concat(plugin_extension);
  compile_plugin({file}, absolute(plugin), options.compiler_flags, source.folder);
  tell_user(fmt::format("built {}, and left it for the profiler to read", to_utf8(plugin)));
  return absolute(plugin);
}

std::string test_to_profile(const std::vector<std::string>& names, const Request& operand) {
  const auto matches = tests_matching(names, operand.pattern, "it");
  const std::string& first = names[matches[0]];
  if (matches.size() == 1) return first;
  throw Error(fmt::format("{} tests are selected; name one, as in FILE:{}", matches.size(), first));
}

// Calls lengthen as time passes. Many short ones and some long ones reproduce what a measurement
// does to a test, and the long ones keep the work between calls out of the profile.
void run_for_a_while(const benchplugin_test& test, const std::string& name,
                     const CommandOptions& options) {
  using std::chrono::steady_clock;
  constexpr int calls_per_doubling = 100;
  Order order;
  std::uint64_t count = options.settings.iterations.value_or(1);
  std::uint64_t made = 0;
  steady_clock::time_point start;
  Duration elapsed{};
  const Message last = run_session(test, order, count, [&](const Timing& call) -> std::uint64_t {
    if (made == 0) start = steady_clock::now() - call.span;
    elapsed = steady_clock::now() - start;
    made += call.iterations;
    if (!options.settings.iterations && call.span < elapsed / calls_per_doubling) {
      count = std::min(2 * count, max_calibrated_count);
    }
    order.expected_iterations = made + 2 * count;  // for tests that size their data by it
    try {
      throw_if_interrupted();
    } catch (const Interrupted&) {  // it must not unwind the plugin's frames
      return 0;
    }
    return elapsed < options.profile_time ? count : 0;
  });
  if (const auto* ended = std::get_if<Ended>(&last)) {
    throw Error(
        fmt::format("{} {}: {}", name, ended->skipped ? "was skipped" : "failed", ended->message));
  }
  tell_user(fmt::format("ran {} iterations of {} in {:.3g} s", made, name,
                        std::chrono::duration<double>(elapsed).count()));
}

}  // namespace

// Nothing is tried in a worker first: whatever goes wrong must happen under the user's debugger.
int profile(const CommandOptions& options) {
  if (options.operands.size() != 1) throw Error("`bench profile` runs one test; give one operand");
  const Request operand = prepare_operands(options).requests[0];
  const auto path = plugin_to_profile(operand.source, options);
  if (!operand.source.folder.empty()) std::filesystem::current_path(operand.source.folder);

  // A test that hangs never comes back to ask about an interrupt.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  try {
    static auto& plugin = *new Plugin(to_utf8(path), options.plugin_arguments);
    plugin.serve([&] {
      const std::string name = test_to_profile(plugin.test_names(), operand);
      run_for_a_while(plugin.test(name), name, options);
    });
  } catch (const Error& error) {
    throw Error(fmt::format("cannot profile {}: {}", operand.source.label, error.what()));
  }
  throw_if_interrupted();
  return success;
}

}  // namespace bench
