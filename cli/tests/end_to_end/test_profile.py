"""`bench profile`, and the command with which a failure ends."""

import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from harness import COMMAND, bench, fixture, posix_only, refusal

ALLOCATING = fixture("allocating")
DEMANDING = fixture("demanding_posix")
NO_HANDLER = {"ASAN_OPTIONS": "handle_segv=0"}


@pytest.mark.parametrize("test", ["malloc_1", "pausing_thr*"])
def test_it_runs_for_the_time_given(test):
    outcome = bench("profile", f"{ALLOCATING}:{test}", "--time", "100ms")
    iterations, seconds = re.search(r"ran (\d+) iterations of .* in (.*) s", outcome.err).groups()
    assert outcome.out == "" and int(iterations) > 1 and 0.1 <= float(seconds) < 4


@posix_only  # under Wine there is no compiler to start
def test_the_plugin_of_a_source_file_stays_with_its_debug_information():
    Path("one.c").write_text("#include <stdint.h>\nvoid bench_it(uint64_t n) {"
                             "  for (volatile uint64_t i = 0; i < n; i++) {} }")
    outcome = bench("profile", "one.c", "--time", "10ms")
    [plugin] = Path().glob("one.c.profile.*")
    assert plugin.name in outcome.err and b".debug_info" in plugin.read_bytes()


@pytest.mark.parametrize("operands, cause", [
    ([f"{ALLOCATING}:maloc_1"], "the nearest is 'malloc_1'"),
    ([f"{ALLOCATING}:malloc_*"], "2 tests are selected"),
    ([ALLOCATING, ALLOCATING], "one operand"),
    (["absent.so:test"], "no such file"),
    ([__file__], "is not a plugin"),
])
def test_bad_operands(operands, cause):
    assert cause in refusal("profile", *operands)


@posix_only
def test_a_skip_and_a_failure_are_told_and_arguments_arrive():
    assert "skipping was skipped: not here" in refusal("profile", f"{DEMANDING}:skipping")
    assert "failing failed: two words" in refusal(
        "profile", f"{DEMANDING}:failing", "--", "two words")


@posix_only
def test_the_command_in_a_crash_report_reproduces_the_crash():
    outcome = bench("run", f"{DEMANDING}:late_crash", code=2, env=NO_HANDLER)
    command = shlex.split(outcome.err.split("to reproduce it: ")[1])
    assert command[:3] == ["gdb", "--args", "bench"]
    bench(*command[3:], code=-signal.SIGSEGV, env=NO_HANDLER)


@posix_only
def test_a_crash_on_load_happens_in_this_process():
    bench("profile", f"{DEMANDING}:spin", code=-signal.SIGSEGV,
          env={"CRASH_ON_LOAD": 1, **NO_HANDLER})


@posix_only
def test_an_interrupt_stops_even_a_test_that_hangs():
    with subprocess.Popen([*COMMAND, "profile", f"{DEMANDING}:hang"],
                          stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.readline() == b"hanging\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=10) == -signal.SIGINT
        finally:
            process.kill()
