# The man page and the completions are printed by the program itself.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  return()
endif()

function(bench_install_output name destination)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/manual/${name})
  # One after another: on a new machine, two Wines would both set out to make their prefix.
  get_target_property(earlier bench_manual SOURCES)
  list(FILTER earlier INCLUDE REGEX "/manual/")
  add_custom_command(OUTPUT ${file} DEPENDS bench ${earlier} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory manual
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:bench> ${ARGN} > ${file})
  target_sources(bench_manual PRIVATE ${file})
  install(FILES ${file} DESTINATION ${destination})
endfunction()

add_custom_target(bench_manual ALL)
bench_install_output(bench.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
bench_install_output(bench ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
bench_install_output(_bench ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completion zsh)
bench_install_output(bench.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)
