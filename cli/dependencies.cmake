# Each library is used header-only, so that none of its symbols can reach a plugin. The system's
# copy comes first; a pinned release is downloaded only where there is none.
include(FetchContent)

function(bench_header_library name header url include_folder)
  find_path(BENCH_${name}_INCLUDE_DIR ${header})
  set(folder ${BENCH_${name}_INCLUDE_DIR})
  if(NOT folder)
    FetchContent_Declare(bench_${name} URL ${url} SOURCE_SUBDIR no-build
                         DOWNLOAD_EXTRACT_TIMESTAMP ON)
    FetchContent_MakeAvailable(bench_${name})
    set(folder ${bench_${name}_SOURCE_DIR}/${include_folder})
  endif()
  target_include_directories(bench_libraries SYSTEM INTERFACE ${folder})
endfunction()

add_library(bench_libraries INTERFACE)
target_compile_definitions(bench_libraries INTERFACE FMT_HEADER_ONLY)

bench_header_library(cli11 CLI/CLI.hpp
  https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz include)
bench_header_library(fmt fmt/format.h
  https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz include)
bench_header_library(rapidjson rapidjson/reader.h
  https://github.com/Tencent/rapidjson/archive/refs/tags/v1.1.0.tar.gz include)
bench_header_library(boost boost/math/distributions/students_t.hpp
  https://archives.boost.io/release/1.74.0/source/boost_1_74_0.tar.bz2 .)
