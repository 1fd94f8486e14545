#include "worker/worker.hpp"

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <new>
#include <utility>

#include "platform/fork.hpp"
#include "protocol/connection.hpp"
#include "worker/plain_test.hpp"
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

// Returns only in a copy. Starting the program and its libraries anew takes four times as long.
void host_workers(std::span<const std::string> libraries, Connection& parent) {
  for (const std::string& library : libraries) load_ahead(library);
  while (const auto exit = fork_and_wait()) {
    parent.send(Exited{exit->code, exit->crash});
    if (exit->code != 0) std::_Exit(EXIT_FAILURE);
  }
}

// Where data lies within a page changes its speed. The seed draws that, so that it differs from
// sample to sample and is the same on all sides.
constexpr std::size_t page_size = 4096;

void shift_heap(std::uint64_t seed) {
  struct Gap {
    Gap* earlier;  // so that none counts as a leak
  };
  static Gap* volatile last = nullptr;
  const auto add_gap = [](std::size_t size) { last = new (std::malloc(size)) Gap{last}; };
  add_gap(page_size);
  add_gap(page_size + (seed - reinterpret_cast<std::uintptr_t>(last)) % page_size);
}

template <class Work>
void with_shifted_stack(std::uint64_t seed, const Work& work) {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  void* volatile gap = __builtin_alloca((here - seed) % page_size);
  work();
  static_cast<void>(gap);
}

void run_test(const Plugin& plugin, const Order& order, Connection& parent) {
  const benchplugin_test test = plugin.test(order.test);
  plugin.library().make_code_private();
  parent.send(Ready{plugin.build(), (test.flags & BENCH_TEST_UNOPTIMISED) != 0, is_plain(test)});
  shift_heap(order.layout_seed >> 16);  // again, since loading takes more on one side
  with_shifted_stack(order.layout_seed >> 32, [&] {
    parent.send(run_session(test, order, await<Slice>(parent).iterations, [&](Timing timing) {
      parent.send(std::move(timing));
      return await<Slice>(parent).iterations;
    }));
  });
}

}  // namespace

int worker_main(std::span<const std::string> arguments) {
  Connection parent(Channel::inherited());
  try {
    if (!arguments.empty()) host_workers(arguments.subspan(1), parent);
    const auto order = await<Order>(parent);
    if (!order.folder.empty()) std::filesystem::current_path(to_path(order.folder));
    shift_heap(order.layout_seed);
    static auto& plugin = *new Plugin(order.plugin, order.arguments, order.hides_c_library);
    plugin.serve([&] {
      if (!order.test.empty()) return run_test(plugin, order, parent);
      parent.send(Listing{plugin.test_names(), plugin.build(), plugin.library().separable_runtime(),
                          loaded_libraries(), plugin.library().search_folders(),
                          plugin.library().hides_c_library()});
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
