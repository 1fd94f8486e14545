# A cross build runs only the end-to-end tests.
if(NOT CMAKE_CROSSCOMPILING)
  FetchContent_Declare(GTest
    URL https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz
    DOWNLOAD_EXTRACT_TIMESTAMP ON FIND_PACKAGE_ARGS CONFIG)
  set(INSTALL_GTEST OFF)
  FetchContent_MakeAvailable(GTest)
  include(GoogleTest)

  file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
  add_executable(unit_tests ${unit_sources})
  target_link_libraries(unit_tests PRIVATE bench_core GTest::gmock GTest::gtest_main)
  # Optimising the test macros costs more time than it saves.
  target_compile_options(unit_tests PRIVATE -O0)
  set_target_properties(unit_tests PROPERTIES UNITY_BUILD ${BENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

  # fuzz/run links and runs them. This target gives the linter their flags.
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
  add_library(fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
  target_link_libraries(fuzzers PRIVATE bench_core)
endif()

add_subdirectory(fixtures)
file(GLOB end_to_end_tests CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(file ${end_to_end_tests})
  bench_add_pytest(${file})
endforeach()
# The longest start first.
set_tests_properties(test_compare test_docs test_explain test_faults PROPERTIES COST 60)

add_subdirectory(../benchmarks ${PROJECT_BINARY_DIR}/cli/benchmarks EXCLUDE_FROM_ALL)
