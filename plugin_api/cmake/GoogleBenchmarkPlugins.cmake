# Turns each executable of a project that links Google Benchmark into a plugin, with no edit to the
# project. Name this file in CMAKE_PROJECT_INCLUDE; docs/google-benchmark.md shows how.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.24)

include("${CMAKE_CURRENT_LIST_DIR}/benchTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/benchFunctions.cmake")

function(_bench_stand_in)
  foreach(name IN LISTS ARGN)
    if(NOT TARGET ${name})
      add_library(${name} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(${name} INTERFACE bench::google_benchmark)
      target_link_options(${name} INTERFACE $<$<NOT:$<PLATFORM_ID:Windows>>:-pthread>)
    endif()
  endforeach()
endfunction()

function(_bench_convert_folder folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      _bench_convert_if_suite(${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _bench_convert_folder("${child}")
  endforeach()
endfunction()

# Each would have a list of tests of its own, and its tests or its `main` would be lost.
function(_bench_refuse_shared_parts suite)
  foreach(library IN LISTS ARGN)
    get_target_property(type ${library} TYPE)
    _bench_linked_targets(${library} its_own)
    if(type STREQUAL "SHARED_LIBRARY" AND "bench::google_benchmark" IN_LIST its_own)
      message(SEND_ERROR "bench: ${suite} uses Google Benchmark through the shared library "
                         "${library}; make that static, as with -DBUILD_SHARED_LIBS=OFF")
    endif()
  endforeach()
endfunction()

# A target cannot change its type, but the linker can be told to make a shared library of it.
function(_bench_convert_if_suite target)
  _bench_linked_targets(${target} libraries)
  if("bench::google_benchmark" IN_LIST libraries)
    _bench_tune(${target})
    _bench_refuse_shared_parts(${target} ${libraries})
    # A shared library needs no `main`, and would leave the suite's own in a static library.
    target_link_options(${target} PRIVATE
                        "$<IF:$<BOOL:${MSVC}>,/DLL,-shared;LINKER:--undefined=main>")
    set_property(GLOBAL PROPERTY _bench_has_converted TRUE)
    set_target_properties(${target} PROPERTIES SUFFIX ${CMAKE_SHARED_MODULE_SUFFIX})
    set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE)
    message(STATUS "bench: ${target} is built as a plugin")
  endif()
endfunction()

function(_bench_convert_project)
  # These two come last, as the project may have a target of its own by either name.
  _bench_stand_in(benchmark benchmark_main)
  _bench_convert_folder("${CMAKE_SOURCE_DIR}")
  get_property(has_converted GLOBAL PROPERTY _bench_has_converted)
  if(NOT has_converted)
    message(WARNING "bench: no executable links a target of Google Benchmark, so none is built as "
                    "a plugin; turn the project's benchmarks on, or use bench_add_plugin")
  endif()
endfunction()

function(_bench_is_google_benchmark folder result)
  cmake_path(ABSOLUTE_PATH folder)
  set(${result} FALSE PARENT_SCOPE)
  if(EXISTS "${folder}/include/benchmark/benchmark.h" OR
     (folder MATCHES "benchmark/?$" AND NOT EXISTS "${folder}/CMakeLists.txt"))  # empty submodule
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# A vendored or fetched copy is left out...
macro(add_subdirectory folder)
  _bench_is_google_benchmark("${folder}" _bench_leave_out)
  if(_bench_leave_out)
    _bench_stand_in(benchmark benchmark_main)
  else()
    _add_subdirectory("${folder}" ${ARGN})
  endif()
endmacro()

# ...and find_package(benchmark) finds nothing more to do, whichever version it asks for.
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/benchmark-config.cmake" "")
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/benchmark-config-version.cmake"
     "set(PACKAGE_VERSION_COMPATIBLE TRUE)\nset(PACKAGE_VERSION_EXACT TRUE)\n")

_bench_stand_in(benchmark::benchmark benchmark::benchmark_main)
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _bench_convert_project)

cmake_policy(POP)
