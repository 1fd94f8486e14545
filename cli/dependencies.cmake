# Each library is used header-only, so that none of its symbols can reach a plugin. An installed
# package comes first; a pinned release is downloaded only where there is none.
include(FetchContent)

# FOLDER is what its #include lines begin with, and INCLUDE is where that lies in the archive.
function(bench_header_library package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;TARGET;FOLDER;URL;SHA256;INCLUDE" "")
  if(NOT TARGET "${arg_TARGET}")
    find_package(${package} ${arg_VERSION} CONFIG QUIET)
  endif()
  if(TARGET "${arg_TARGET}")
    target_link_libraries(bench_libraries INTERFACE ${arg_TARGET})
    return()
  endif()

  if(${package}_FOUND) # RapidJSON's release has no target
    string(TOUPPER ${package}_INCLUDE_DIRS variable)
    set(folder ${${variable}})
  elseif(CMAKE_CROSSCOMPILING AND EXISTS /usr/include/${arg_FOLDER})
    # The host's copy serves any target, but its C library must stay off the include path.
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/host_headers)
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK /usr/include/${arg_FOLDER} ${folder}/${arg_FOLDER} SYMBOLIC)
  else()
    FetchContent_Declare(bench_${arg_FOLDER} URL ${arg_URL} URL_HASH SHA256=${arg_SHA256}
                         SOURCE_SUBDIR no-build DOWNLOAD_EXTRACT_TIMESTAMP ON)
    FetchContent_MakeAvailable(bench_${arg_FOLDER})
    FetchContent_GetProperties(bench_${arg_FOLDER} SOURCE_DIR folder)
    string(APPEND folder /${arg_INCLUDE})
  endif()
  target_include_directories(bench_libraries SYSTEM INTERFACE ${folder})
endfunction()

add_library(bench_libraries INTERFACE)
target_compile_definitions(bench_libraries INTERFACE FMT_HEADER_ONLY=1)

bench_header_library(CLI11 VERSION 2.1 TARGET CLI11::CLI11 FOLDER CLI INCLUDE include
  URL https://github.com/CLIUtils/CLI11/archive/v2.7.2.tar.gz
  SHA256 46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da)
bench_header_library(fmt VERSION 9.1 TARGET fmt::fmt-header-only FOLDER fmt INCLUDE include
  URL https://github.com/fmtlib/fmt/archive/12.2.0.tar.gz
  SHA256 8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)
# Its last release, of 2016, does not compile with GCC 14.
bench_header_library(RapidJSON VERSION 1.1 TARGET RapidJSON FOLDER rapidjson INCLUDE include
  URL https://github.com/Tencent/rapidjson/archive/24b5e7a8b27f42fa16b96fc70aade9106cf7102f.tar.gz
  SHA256 2d2601a82d2d3b7e143a3c8d43ef616671391034bc46891a9816b79cf2d3e7a8)
bench_header_library(Boost VERSION 1.74 TARGET Boost::headers FOLDER boost INCLUDE .
  URL https://archives.boost.io/release/1.91.0/source/boost_1_91_0.tar.bz2
  SHA256 de5e6b0e4913395c6bdfa90537febd9028ea4c0735d2cdb0cd9b45d5f51264f5)
