# cmake --build FOLDER --target side_by_side
find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()

bench_add_plugin(overhead EXCLUDE_FROM_ALL overhead.cpp)
target_link_libraries(overhead PRIVATE bench::google_benchmark)
add_executable(overhead_original EXCLUDE_FROM_ALL overhead.cpp)
target_link_libraries(overhead_original PRIVATE benchmark::benchmark)

# A loop of three instructions runs at half speed when it straddles a line of the cache.
foreach(target overhead overhead_original)
  target_compile_options(${target} PRIVATE -O2 -DNDEBUG -falign-functions=64 -falign-loops=64)
endforeach()

add_custom_target(side_by_side USES_TERMINAL
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/side_by_side.py $<TARGET_FILE:bench>
          $<TARGET_FILE:overhead> $<TARGET_FILE:overhead_original>)
