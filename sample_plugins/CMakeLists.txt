bench_add_plugin(strings strings.cpp)
bench_add_plugin(factorial factorial.cpp)

find_package(ZLIB)
if(ZLIB_FOUND)
  bench_add_plugin(compression compression.c)
  target_link_libraries(compression PRIVATE ZLIB::ZLIB)
  target_compile_definitions(compression PRIVATE DEFAULT_TEXT_FILE="${ZLIB_INCLUDE_DIR}/zlib.h")
endif()

add_subdirectory(languages)
