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
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz
  SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
bench_header_library(fmt VERSION 9.1 TARGET fmt::fmt-header-only FOLDER fmt INCLUDE include
  URL https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz
  SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
bench_header_library(RapidJSON VERSION 1.1 TARGET RapidJSON FOLDER rapidjson INCLUDE include
  URL https://github.com/Tencent/rapidjson/archive/refs/tags/v1.1.0.tar.gz
  SHA256 bf7ced29704a1e696fbccf2a2b4ea068e7774fa37f6d7dd4039d0787f8bed98e)
bench_header_library(Boost VERSION 1.74 TARGET Boost::headers FOLDER boost INCLUDE .
  URL https://archives.boost.io/release/1.74.0/source/boost_1_74_0.tar.bz2
  SHA256 83bfc1507731a0906e387fc28b7ef5417d591429e51e788417fe9ff025e116b1)
