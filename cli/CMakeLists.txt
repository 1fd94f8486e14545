set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# -O3 takes longer to compile.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(dependencies.cmake)
find_package(Threads REQUIRED)

# Each group of folders is compiled as one unit: reading the headers takes longer than the
# code does. -DBENCH_UNITY=OFF makes a rebuild after a small change quicker.
option(BENCH_UNITY "Compile groups of folders as one unit" ON)
add_library(bench_core OBJECT) # MinGW takes longer to index an archive of these than to link them
# Otherwise the program would hold the true `environ`, which a plugin that hides the C library
# could not find.
set_target_properties(bench_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(bench_core PROPERTIES UNITY_BUILD ${BENCH_UNITY} UNITY_BUILD_MODE GROUP)
foreach(folders "commands;compile;flags;revision" "measure;count;explain;history;programs"
                "results;protocol;stats;text;worker" import platform report)
  list(GET folders 0 group)
  list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_win32\\.cpp$")
  endif()
  target_sources(bench_core PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
if(NOT BENCH_UNITY)
  target_precompile_headers(bench_core PRIVATE <filesystem> <fmt/format.h>)
endif()
target_include_directories(bench_core PUBLIC .)
target_compile_definitions(bench_core PRIVATE BENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(bench_core PUBLIC bench::plugin_api bench_libraries Threads::Threads
                                        ${CMAKE_DL_LIBS})
set(BENCH_SANITIZE "" CACHE STRING "Sanitizer flags for the program and its unit tests, not plugins")
separate_arguments(sanitizer_flags UNIX_COMMAND "${BENCH_SANITIZE}")
target_compile_options(bench_core PUBLIC ${sanitizer_flags})
target_link_options(bench_core PUBLIC ${sanitizer_flags})
include(report/assets.cmake)
include(compile/assets.cmake)

add_executable(bench main.cpp)
add_executable(bench::bench ALIAS bench)
target_link_libraries(bench PRIVATE bench_core)
# A worker starts sooner, and its plugin gets the C++ library that it was linked with.
target_link_options(bench PRIVATE -static-libstdc++)
if(WIN32)
  target_compile_definitions(bench_core PRIVATE WIN32_LEAN_AND_MEAN NOGDI NOUSER)
  target_compile_options(bench_core PRIVATE -Wa,-mbig-obj) # a unit can have over 32767 sections
  enable_language(RC)
  target_sources(bench PRIVATE platform/manifest_win32.rc)
  # One file to copy, and as much stack for a test as Linux gives it.
  target_link_options(bench PRIVATE -static LINKER:--stack,0x800000)
endif()
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS bench EXPORT bench_targets)
include(manual.cmake)

if(BENCH_TESTS)
  add_subdirectory(tests)
endif()
