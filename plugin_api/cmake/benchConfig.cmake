if(CMAKE_VERSION VERSION_LESS 3.24)
  set(bench_FOUND FALSE)
  set(bench_NOT_FOUND_MESSAGE "bench needs CMake 3.24 or later")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/benchTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/benchFunctions.cmake")
