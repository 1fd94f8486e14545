cmake_minimum_required(VERSION 3.24)
project(bench VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A benchmark runner that tells whether code is really faster")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  include(CTest)
  set(BENCH_TESTS ${BUILD_TESTING})
  if(BENCH_TESTS)
    include(cli/tests/pytest.cmake)
  endif()
  if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion
                        -Wno-missing-field-initializers)
    # GCC 12 warns falsely of strings in nested initialisers.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endif()

include(GNUInstallDirs)
set(CMAKE_CXX_EXTENSIONS OFF)

add_subdirectory(plugin_api)
add_subdirectory(cli)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(sample_plugins)
  include(cli/packaging.cmake)
endif()
