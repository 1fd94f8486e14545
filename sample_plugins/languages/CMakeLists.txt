bench_add_plugin(sorting sorting.cpp)

# One algorithm in three languages. Rust and Go are built where their compilers are found:
#   bench compare libcollatz_c.so libcollatz_rust.so libcollatz_go.so
bench_add_plugin(collatz_c collatz.c)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Sets `plugin` to a file beside the C plugin, and has the target `name` build it.
macro(foreign_plugin name)
  set(plugin ${CMAKE_SHARED_MODULE_PREFIX}${name}${CMAKE_SHARED_MODULE_SUFFIX})
  cmake_path(ABSOLUTE_PATH plugin BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_target(${name} ALL DEPENDS ${plugin})
endmacro()

find_program(BENCH_RUSTC rustc)
if(BENCH_RUSTC)
  foreign_plugin(collatz_rust)
  add_custom_command(OUTPUT ${plugin} DEPENDS collatz.rs VERBATIM
    COMMAND ${BENCH_RUSTC} -O -g --crate-type cdylib -o ${plugin} ${CMAKE_CURRENT_SOURCE_DIR}/collatz.rs)
endif()

find_program(BENCH_GO go)
if(BENCH_GO)
  foreign_plugin(collatz_go)
  add_custom_command(OUTPUT ${plugin} DEPENDS collatz.go VERBATIM
    COMMAND ${BENCH_GO} build -buildmode=c-shared -o ${plugin} ${CMAKE_CURRENT_SOURCE_DIR}/collatz.go)
endif()
