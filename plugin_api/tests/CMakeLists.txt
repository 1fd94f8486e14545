bench_add_plugin(c_plugin c_plugin.c)
bench_add_plugin(cpp_plugin cpp_plugin.cpp cpp_plugin_second.cpp)
bench_add_plugin(google_suite google_suite.cpp)
target_link_libraries(google_suite PRIVATE bench::google_benchmark)

find_package(benchmark QUIET)
if(benchmark_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_executable(google_suite_original google_suite.cpp)
  target_link_libraries(google_suite_original PRIVATE benchmark::benchmark)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  # Where the system has none, cli/tests fetches it.
  find_package(GTest CONFIG QUIET)
  add_executable(loop_test loop_test.cpp)
  target_compile_features(loop_test PRIVATE cxx_std_17)
  target_compile_options(loop_test PRIVATE -O0)
  target_link_libraries(loop_test PRIVATE bench::plugin_api GTest::gmock GTest::gtest_main)
  add_test(NAME plugin_api.loops COMMAND loop_test)
endif()

foreach(name compilers cpp_header google_header package)
  bench_add_pytest(${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
endforeach()
