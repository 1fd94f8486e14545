add_library(bench_plugin_api INTERFACE)
add_library(bench::plugin_api ALIAS bench_plugin_api)
target_include_directories(bench_plugin_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(DIRECTORY include/ TYPE INCLUDE)

# bench_add_plugin(NAME SOURCE...) builds a plugin with the flags that suit timing.
function(bench_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE bench::plugin_api)
  target_compile_options(${name} PRIVATE -falign-functions=64 -fno-semantic-interposition)
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic)
endfunction()
