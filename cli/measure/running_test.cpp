#include "measure/running_test.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "error.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"

namespace bench {
namespace {

Order order_for(const PluginFile& plugin, Order order = {}) {
  order.plugin = to_utf8(plugin.path);
  order.folder = to_utf8(plugin.folder);
  order.hides_c_library = plugin.hides_c_library;
  order.arguments = plugin.arguments;
  return order;
}

Ended ending_in(Message message, std::string_view when) {
  Ended* const ended = std::get_if<Ended>(&message);
  if (ended == nullptr) return {.message = "answered out of turn; a child that it forks must exit"};
  if (ended->crashed) ended->message += when;
  return std::move(*ended);
}

// The loader splits its list at spaces and colons, so such a folder is reached through a link.
std::string preloadable(const std::string& library) {
  if (library.find_first_of(" :") == std::string::npos) return library;
  static std::deque<TemporaryFolder> folders;
  const auto link = folders.emplace_back().path() / "folder";
  const auto file = absolute(to_path(library));
  create_directory_symlink(file.parent_path(), link);
  return to_utf8(link / file.filename());
}

double nanoseconds(Duration duration) { return static_cast<double>(duration.count()); }

}  // namespace

template <class Expected>
Expected RunningTest::receive(std::string_view when) {
  Message message = worker_->receive();
  if (auto* expected = std::get_if<Expected>(&message)) return std::move(*expected);
  throw TestEnded{test_, ending_in(std::move(message), when)};
}

RunningTest::RunningTest(Launcher& launcher, const Test& test, Order order,
                         const Placement& placement)
    : test_(&test), worker_(launcher.start(*test.plugin, placement)) {
  order.test = test.name;
  worker_->send(order_for(*test.plugin, std::move(order)));
  ready_ = receive<Ready>(" while loading");
  if (ready_.build != test.plugin->build) {
    throw TestEnded{test_, {.message = "the plugin changed during the run; run again"}};
  }
}

Timing RunningTest::call(std::uint64_t iterations) {
  worker_->send(Slice{iterations});
  return receive<Timing>();
}

Closing RunningTest::finish() {
  worker_->send(Slice{0});
  auto closing = receive<Closing>(" in teardown");
  if (auto ended = worker_->await_exit()) throw TestEnded{test_, *ended};
  return closing;
}

double time_on(Clock clock, const Timing& timing) {
  if (timing.is_manual) return nanoseconds(timing.wall);
  return nanoseconds(clock == Clock::cpu ? timing.cpu.value_or(Duration{})
                                         : timing.wall - timing.displaced);
}

double busy_time(const Timing& timing) {
  // Only a manual time can be the longer.
  return nanoseconds(timing.wall > timing.span ? timing.wall : timing.span - timing.displaced);
}

std::vector<std::string> list_tests(Launcher& launcher, PluginFile& plugin) {
  const auto worker = launcher.start(plugin, {});
  worker->send(order_for(plugin));
  Message message = worker->receive();
  auto* const listing = std::get_if<Listing>(&message);
  if (listing == nullptr) {
    const Ended ended = ending_in(std::move(message), "");
    if (ended.preload.empty() || !plugin.preload.empty()) {
      throw Error("cannot load " + plugin.operand + ": " + ended.message);
    }
    plugin.preload = preloadable(ended.preload);
    return list_tests(launcher, plugin);
  }
  // A plugin may refuse only after its tests are listed. A crash there is reported for each test.
  if (const auto exit = worker->await_exit(); exit && exit->crashed) {
    const Ended last_word = ending_in(worker->receive(), "");
    if (!last_word.crashed) throw Error("cannot load " + plugin.operand + ": " + last_word.message);
  }
  if (listing->hides_c_library && !std::exchange(plugin.hides_c_library, true)) {
    return list_tests(launcher, plugin);
  }
  plugin.libraries = std::move(listing->libraries);
  plugin.search_folders = std::move(listing->search_folders);
  plugin.build = listing->build;
  plugin.runtime = std::move(listing->runtime);
  return std::move(listing->names);
}

}  // namespace bench
