set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

include(dependencies.cmake)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS
     commands/*.cpp compile/*.cpp import/*.cpp measure/*.cpp platform/*.cpp report/*.cpp
     results/*.cpp stats/*.cpp worker/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "_win32\\.cpp$")
endif()

add_library(bench_core STATIC ${sources})
target_include_directories(bench_core PUBLIC .)
target_link_libraries(bench_core PUBLIC bench::plugin_api bench_libraries Threads::Threads
                                        ${CMAKE_DL_LIBS})
include(report/assets.cmake OPTIONAL)
include(compile/assets.cmake OPTIONAL)

if(BENCH_TESTS)
  add_subdirectory(tests)
endif()
