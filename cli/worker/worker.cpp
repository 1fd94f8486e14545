#include "worker/worker.hpp"

#include <cstdlib>
#include <exception>
#include <random>
#include <utility>

#include "worker/connection.hpp"
#include "worker/plugin.hpp"
#include "worker/session.hpp"

namespace bench {
namespace {

template <class Expected>
Expected await(Connection& parent) {
  while (!parent.closed()) {
    if (auto message = parent.receive()) return std::get<Expected>(std::move(*message));
  }
  std::_Exit(lost_parent_code);
}

// The system randomises where the heap begins only by whole pages. Alignment within a page would be
// the same in every worker, and its luck would pass for a property of the code.
void shift_heap(std::uint64_t seed) {
  static void* volatile kept = nullptr;
  kept = std::malloc(2048 + seed % 4096);
  static_cast<void>(kept);
}

void run_test(const Plugin& plugin, const Order& order, Connection& parent) {
  const benchplugin_test test = plugin.test(order.test);
  plugin.library().make_code_private();
  parent.send(Ready{plugin.build(), (test.flags & BENCH_TEST_UNOPTIMISED) != 0});
  parent.send(run_session(test, order, await<Slice>(parent).iterations, [&](Timing timing) {
    parent.send(std::move(timing));
    return await<Slice>(parent).iterations;
  }));
}

}  // namespace

int worker_main() {
  Connection parent(Channel::inherited());
  const auto order = await<Order>(parent);
  try {
    shift_heap(order.layout_seed);
    static auto& plugin = *new Plugin(order.plugin, order.arguments);
    plugin.serve([&] {
      if (order.test.empty()) return parent.send(Listing{plugin.test_names(), plugin.build()});
      run_test(plugin, order, parent);
    });
  } catch (const NeedsPreload& error) {
    parent.send(Ended{.message = error.what(), .preload = error.library});
    return EXIT_FAILURE;
  } catch (const std::exception& error) {
    parent.send(Ended{.message = error.what()});
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

}  // namespace bench
