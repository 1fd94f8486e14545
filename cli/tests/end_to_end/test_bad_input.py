"""Each gets one line that names the cause and the next step, and exit code 2."""

from pathlib import Path

import pytest
from harness import WINDOWS, fixture, posix_only, refusal, sample

STRINGS = sample("strings")


@pytest.mark.parametrize("arguments, words", [
    (["run", "absent.so"], "no such file: absent.so"),
    (["run", "absent.so:test"], "no such file: absent.so;"),
    (["run", "."], "is a folder"),
    (["run", fixture("no_tests")], "has no tests"),
    (["run", fixture("mangled")], 'extern "C"'),
    (["run", f"{STRINGS}:biulder"], "the nearest is 'builder'"),
    (["run", STRINGS, "--filter", "build"], "matches no test"),
    (["run", STRINGS, "--exclude", "*"], "leaves no test"),
    (["run", STRINGS, "--iterations", "0"], "a whole number from 1"),
    (["run", STRINGS, "--iterations", "-1"], "a whole number from 1"),
    (["run", STRINGS, "--iterations", 2**64], "a whole number from 1"),
    (["run", STRINGS, "--samples", "1e7"], "from 1 to 1000000"),
    (["run", STRINGS, "--max-time", "5"], "with its unit"),
    (["run", STRINGS, "--margin", "0.05"], "with its sign"),
    (["run", STRINGS, "--clock", "sun"], "choose from wall, cpu"),
    (["run", STRINGS, "--iteration", "5"], "did you mean --iterations?"),
    (["run", STRINGS, "--iterations"], "--iterations"),
    (["run"], "needs OPERAND"),
    (["rnu"], "did you mean run?"),
    ([], "--help"),
    (["check", STRINGS, "quicker-than", STRINGS], "is no claim"),
    (["check", STRINGS, STRINGS], "faster-than"),
    (["check", STRINGS], "no saved comparison"),
    (["compare", STRINGS, "faster-than", STRINGS], "use `bench check`"),
    (["compare", f"{STRINGS}:builder"], "only one test"),
    (["compare", STRINGS, sample("factorial")], "no selected test name in common"),
    (["report", STRINGS], "not saved results"),
])
def test_a_bad_command_line(arguments, words):
    assert words in refusal(*arguments)


@pytest.mark.parametrize("mistake, words", [
    ("none", "static library"),
    ("null", "'hollow' has a null function"),
    ("empty", "empty name"),
    ("repeated", "two tests are called 'sound'"),
    ("latin1", "not valid UTF-8"),
    ("newer", "needs plugin ABI 2, and this bench has ABI 1"),
    ("flag", "'odd' has an unknown flag"),
    ("fail", "no licence file"),
])
def test_a_bad_registration(mistake, words):
    assert words in refusal("run", fixture("registrations"), "--", mistake)


def test_a_file_that_is_no_library():
    Path("noise.so").write_bytes(bytes(range(256)))
    assert "not a plugin" in refusal("run", "noise.so")


def test_a_library_that_is_cut_off():
    Path("cut.so").write_bytes(STRINGS.read_bytes()[:1000])
    assert "cannot load cut.so" in refusal("run", "cut.so")


def test_another_architecture():
    image = bytearray(STRINGS.read_bytes())
    if WINDOWS:
        offset = int.from_bytes(image[0x3c:0x40], "little") + 4
        image[offset:offset + 2] = b"\x4c\x01"
    else:
        image[18:20] = b"\x03\x00"
    Path("other.so").write_bytes(image)
    assert "another architecture (x86)" in refusal("run", "other.so")


@posix_only
def test_a_missing_symbol_is_named():
    assert "defined_nowhere" in refusal("run", fixture("missing_symbol_posix"))
