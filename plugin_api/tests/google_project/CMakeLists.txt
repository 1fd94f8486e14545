# A project that knows nothing of bench, and takes Google Benchmark in each of the usual ways.
cmake_minimum_required(VERSION 3.5)
project(google_project CXX)
set(CMAKE_CXX_STANDARD 11)

find_package(benchmark 1.8 REQUIRED)
add_subdirectory(third_party/benchmark)  # a submodule that was never fetched

add_library(support support.cpp main.cpp)
target_link_libraries(support PUBLIC benchmark::benchmark)
add_executable(suite suite.cpp)
target_link_libraries(suite support benchmark_main)
