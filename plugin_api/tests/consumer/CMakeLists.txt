# A user's project. One of its claims is true, and one is false.
cmake_minimum_required(VERSION 3.24)
project(consumer C)
enable_testing()
find_package(bench 0.1 REQUIRED)

bench_add_plugin(timings timings.c)
target_link_libraries(timings PRIVATE work)
add_library(work STATIC work.c)

bench_add_check(true_claim timings:little faster-than timings:much --margin 5%)
bench_add_check(false_claim timings:much as-fast-as timings:little)
