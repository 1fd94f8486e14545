include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bench)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS bench_plugin_api bench_google_benchmark EXPORT bench_targets)
install(EXPORT bench_targets NAMESPACE bench:: FILE benchTargets.cmake
        DESTINATION ${package_folder})

# Interfaces are only added to, and a plugin may have another word size than this build.
write_basic_package_version_file(benchConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES cmake/benchConfig.cmake cmake/benchFunctions.cmake cmake/GoogleBenchmarkPlugins.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/benchConfigVersion.cmake
        DESTINATION ${package_folder})

# The paths are relative to the file, so that the installation can be moved.
file(RELATIVE_PATH include_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
_bench_timing_flags(compile_flags link_flags)
list(JOIN compile_flags " " compile_flags)
list(JOIN link_flags " " link_flags)
foreach(file bench.pc bench-google-benchmark.pc)
  configure_file(cmake/${file}.in ${file} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${pkgconfig_folder})
endforeach()
