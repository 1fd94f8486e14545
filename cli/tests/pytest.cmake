find_program(BENCH_PYTEST NAMES pytest-3 pytest REQUIRED)

# Registers a file of pytest tests, which may import harness.py.
function(bench_add_pytest file)
  get_filename_component(name ${file} NAME_WE)
  get_filename_component(file ${file} ABSOLUTE)
  add_test(NAME ${name} COMMAND ${BENCH_PYTEST} -q -p harness -p no:cacheprovider ${file})
  set(environment BENCH_EXECUTABLE=$<TARGET_FILE:bench> BENCH_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}
                  PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR} PYTHONDONTWRITEBYTECODE=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS end_to_end TIMEOUT 600)
endfunction()
