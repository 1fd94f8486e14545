add_library(bench_plugin_api INTERFACE)
add_library(bench::plugin_api ALIAS bench_plugin_api)
set_target_properties(bench_plugin_api PROPERTIES EXPORT_NAME plugin_api)
target_include_directories(bench_plugin_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Only this target puts our <benchmark/benchmark.h> on the include path.
add_library(bench_google_benchmark INTERFACE)
add_library(bench::google_benchmark ALIAS bench_google_benchmark)
set_target_properties(bench_google_benchmark PROPERTIES EXPORT_NAME google_benchmark)
target_include_directories(bench_google_benchmark INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include/bench/google>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/bench/google>)
target_compile_features(bench_google_benchmark INTERFACE cxx_std_17)

include(cmake/benchFunctions.cmake)
include(cmake/install.cmake)

if(BENCH_TESTS)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
