#include "measure/crew.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "error.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

Order order_for(const PluginFile& plugin, Order order = {}) {
  order.plugin = to_utf8(plugin.path);
  order.arguments = plugin.arguments;
  return order;
}

Ended ending_in(Message message, std::string_view when) {
  Ended* const ended = std::get_if<Ended>(&message);
  if (ended == nullptr) return {.message = "answered out of turn; a child that it forks must exit"};
  if (ended->crashed) ended->message += when;
  return std::move(*ended);
}

}  // namespace

template <class Expected>
Expected Crew::receive(std::size_t side, std::string_view when) {
  Message message = sides_[side].worker->receive();
  if (auto* expected = std::get_if<Expected>(&message)) return std::move(*expected);
  throw TestEnded{sides_[side].test, ending_in(std::move(message), when)};
}

Crew::Crew(Launcher& launcher, std::span<const Member> members, const Order& order, Random& random)
    : sides_(members.size()), turns_(members.size()) {
  std::iota(turns_.begin(), turns_.end(), 0);
  std::ranges::shuffle(turns_, random);
  for (const std::size_t side : turns_) {
    const Test& test = *members[side].test;
    Order own = order_for(*test.plugin, order);
    own.test = test.name;
    own.layout_seed = random();
    own.expected_iterations = members[side].expected_iterations;
    sides_[side] = {&test, launcher.start(*test.plugin)};
    sides_[side].worker->send(std::move(own));
  }
  for (const std::size_t side : turns_) {
    const auto ready = receive<Ready>(side, " while loading");
    const Test* test = sides_[side].test;
    if (ready.build != test->plugin->build) {
      throw TestEnded{test, {.message = "the plugin changed during the run; run again"}};
    }
    sides_[side].unoptimised = ready.unoptimised;
  }
  std::ranges::shuffle(turns_, random);
}

void Crew::share_core() {
  for (const std::size_t side : turns_) sides_[side].worker->share_core();
}

Timing Crew::call(std::size_t side, std::uint64_t iterations) {
  sides_[side].worker->send(Slice{iterations});
  auto timing = receive<Timing>(side);
  shares_work_ = shares_work_ || timing.shared_work;
  return timing;
}

void Crew::call_all(std::uint64_t iterations) {
  for (const std::size_t side : turns_) sides_[side].worker->send(Slice{iterations});
  for (const std::size_t side : turns_) receive<Timing>(side);
}

std::vector<Closing> Crew::finish() {
  for (const Side& side : sides_) side.worker->send(Slice{0});
  std::vector<Closing> closings;
  closings.reserve(size());
  for (std::size_t side = 0; side < size(); ++side) {
    closings.push_back(receive<Closing>(side, " in teardown"));
    if (auto ended = sides_[side].worker->await_exit()) throw TestEnded{sides_[side].test, *ended};
  }
  return closings;
}

std::vector<std::string> list_tests(Launcher& launcher, PluginFile& plugin) {
  const auto worker = launcher.start(plugin);
  worker->send(order_for(plugin));
  Message message = worker->receive();
  auto* const listing = std::get_if<Listing>(&message);
  if (listing == nullptr) {
    const Ended ended = ending_in(std::move(message), "");
    if (ended.preload.empty() || !plugin.preload.empty()) {
      throw Error("cannot load " + plugin.operand + ": " + ended.message);
    }
    plugin.preload = ended.preload;
    return list_tests(launcher, plugin);
  }
  // A plugin may refuse only after its tests are listed. A crash there is reported for each test.
  if (const auto exit = worker->await_exit(); exit && exit->crashed) {
    const Ended last_word = ending_in(worker->receive(), "");
    if (!last_word.crashed) throw Error("cannot load " + plugin.operand + ": " + last_word.message);
  }
  plugin.build = listing->build;
  return std::move(listing->names);
}

}  // namespace bench
