"""What each system does in its own way: paths, loading, crashes, cores and signals."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import harness
import pytest
from harness import (EXECUTABLE, WINDOWS, bench, fixture, posix_only, refusal, report, sample,
                     timeout_for)

windows_only = pytest.mark.skipif(not WINDOWS, reason="needs Windows")

SYSTEM = fixture("system_win32")
RUNTIME = ["libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"]


@pytest.fixture
def unicode_folder(tmp_path, monkeypatch):
    """It holds the program, and is the working folder."""
    folder = tmp_path / "tëst 目录"
    folder.mkdir()
    monkeypatch.chdir(folder)
    program = shutil.copy(EXECUTABLE, folder)
    monkeypatch.setattr(harness, "COMMAND", [*harness.COMMAND[:-1], program])


def copy(file, name):
    return shutil.copy(file, name + file.suffix)


def test_running_in_a_unicode_folder(unicode_folder):
    plugin = copy(sample("strings"), "字符串")
    bench("run", f"{plugin}:builder", "--iterations", 100000, "-o", "résultat.json")
    (result,) = report("report", "résultat.json")["results"]
    assert (result["operand"], result["iterations"]) == (plugin, 100000)

    found = report("run", f"{plugin}:builder", "--samples", 10, "--iterations", 20_000_000)
    assert [time > 0 for time in found["results"][0]["samples_ns"]] == [True] * 10


def test_comparing_in_a_unicode_folder(unicode_folder):
    old, new = (copy(sample("factorial"), name) for name in ("旧", "nëw"))
    found = report("compare", f"{old}:constant", f"{new}:factorial")
    assert found["comparisons"][0]["verdict"] == "slower"


@pytest.mark.parametrize("fault, cause", [
    ("crash", "EXCEPTION_ACCESS_VIOLATION" if WINDOWS else "SIGSEGV"), ("hang", "hung")])
def test_a_fault_in_a_unicode_folder(unicode_folder, fault, cause):
    found = report("run", copy(fixture("faults"), "ü"), "--iterations", 1, *timeout_for(fault),
                   env={"FAULT": fault, "WHEN": "setup"}, code=2)
    assert [result["status"] for result in found["results"]] == ["ok", "failed", "ok"]
    assert cause in found["results"][1]["message"]


def test_a_plugin_can_open_a_unicode_argument():
    Path("文 ë.txt").write_text("text " * 100)
    found = report("run", sample("compression"), "--iterations", 1, "--", "文 ë.txt")
    assert found["results"][0]["counters"]["compression"] > 10


@posix_only
def test_a_prefix_goes_before_each_worker():
    found = report("run", f"{fixture('faults')}:victim", "--iterations", 1, code=2,
                   env={"BENCH_WORKER_PREFIX": "env FAULT=throw 'WHEN=setup'"})
    assert "out of cheese" in found["results"][0]["message"]


def test_a_missing_prefix_is_named():
    line = refusal("list", sample("strings"), env={"BENCH_WORKER_PREFIX": "no-such-tool --quiet"})
    assert "cannot start no-such-tool" in line


@windows_only
def test_dependencies_are_found_beside_the_plugin_or_named():
    Path("sub").mkdir()
    plugin = shutil.copy(sample("strings"), "sub")
    folders = list(map(Path, os.environ["WINEPATH"].split(";")))
    for name in RUNTIME:
        shutil.copy(next(f / name for f in folders if (f / name).exists()), "sub")
    off_path = {"WINEPATH": ""}
    assert bench("list", plugin, env=off_path).out == "builder\nconcat\n"

    Path("sub/libwinpthread-1.dll").unlink()  # which only the other two need
    assert "needs libwinpthread-1.dll" in refusal("list", plugin, env=off_path)

    # Wine would load it if only a symbol were missing.
    shutil.copy(fixture("no_tests"), "sub/libgcc_s_seh-1.dll")
    line = refusal("list", plugin, env=off_path)
    assert "undefined symbol: _Unwind" in line and r"sub\libgcc_s_seh-1.dll" in line


@windows_only
def test_exported_functions_are_tests_and_their_crashes_are_named():
    found = report("run", f"{SYSTEM}:[!c]*", "--iterations", 1, code=2)
    assert {result["name"]: result["message"].split(" (")[0] for result in found["results"]} == {
        "aborts": "crashed with STATUS_FATAL_APP_EXIT",
        "divides": "crashed with EXCEPTION_INT_DIVIDE_BY_ZERO",
        "traps": "crashed with EXCEPTION_ILLEGAL_INSTRUCTION",
        "exits": "exited with code -1"}


@windows_only
def test_only_a_test_that_works_alone_is_pinned():
    results = report("run", f"{SYSTEM}:cores/*", "--max-time", "100ms")["results"]
    cores = len(os.sched_getaffinity(0))
    # Noise can send it to long runs, which are never pinned.
    alone = 1 if results[0]["recipe"]["takes_turns"] else cores
    assert [result["counters"]["cores"] for result in results] == [alone, cores, cores]


@windows_only
def test_a_short_call_has_no_cpu_time_rather_than_a_wrong_one():
    (result,) = report("run", f"{sample('factorial')}:constant", "--iterations", 10)["results"]
    assert result["other_clock_samples_ns"] == [] and "context_switches" not in result["metrics"]


@windows_only
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_a_hung_worker_goes_with_the_program(signal_number):
    run = subprocess.Popen(
        [*harness.COMMAND, "run", fixture("faults"), "--iterations=1", "-j1", "-o", "saved.json"],
        stderr=subprocess.PIPE, env={**os.environ, "FAULT": "hang", "WHEN": "setup"})
    while not Path("hanging").exists():
        assert run.poll() is None
        time.sleep(0.01)
    run.send_signal(signal_number)  # Wine makes Ctrl-C of SIGINT
    errors = run.communicate(timeout=20)[1]  # a worker would hold the pipe open
    if signal_number == signal.SIGINT:
        assert run.returncode == 2 and b"partial" in errors
        assert b'"before"' in Path("saved.json").read_bytes()
