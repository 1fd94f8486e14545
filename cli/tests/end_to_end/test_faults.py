"""A fault gives a clear message and the right exit code, keeps the other results, and leaves no
process or file behind."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import (COMMAND, WINDOWS, bench, fixture, posix_only, refusal, report, sample,
                     timeout_for)

FAULTS = fixture("faults")
MISCHIEF = fixture("mischief_posix")
QUICK = f"{fixture('host_services')}:one"
CAUSES = {"crash": "crashed with", "overflow": "crashed with", "exit": "exited with code 0",
          "throw": "out of cheese", "hang": "--timeout"}


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            if link.readlink() == folder and int(link.parent.name) != os.getpid():
                found.append((link.parent / "cmdline").read_bytes())
        except OSError:
            continue
    return [command for command in found if b"--be-a-worker" in command or not WINDOWS]


@pytest.fixture(autouse=True)
def leaves_nothing_behind(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    yield
    wait_until(lambda: not processes_in(tmp_path))
    assert not list(tmp_path.glob("tmp/bench-*")) and not list(tmp_path.glob(".bench-*"))


def start(*arguments, env=None, **options):
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.PIPE,
                            env={**os.environ, **(env or {})}, text=True, **options)


@pytest.mark.parametrize("fault, when", [
    *((fault, when) for fault in ("crash", "hang", "exit") for when in ("setup", "call_10")),
    ("crash", "teardown"), ("crash", "unload"), ("hang", "unload"),
    ("throw", "call_10"), ("overflow", "setup"),
])
def test_a_faulty_test_is_named_and_the_others_go_on(fault, when):
    count = ["--max-time", "1ms"] if when == "call_10" else ["--iterations", 1]
    outcome = bench("run", FAULTS, *count, *timeout_for(fault), "--format", "json",
                    env={"FAULT": fault, "WHEN": when}, code=2)
    before, victim, after = outcome.json["results"]
    assert [before["status"], victim["status"], after["status"]] == ["ok", "failed", "ok"]
    assert CAUSES[fault] in victim["message"] and victim["mean_ns"] is None
    assert "victim" in outcome.err and "bench profile" in outcome.err.splitlines()[-1]


@pytest.mark.parametrize("fault", ["crash", "hang", "exit"])
def test_a_fault_on_load(fault):
    line = refusal("run", FAULTS, *timeout_for(fault), env={"FAULT": fault, "WHEN": "load"})
    assert "cannot load" in line and (WINDOWS and fault == "crash" or CAUSES[fault] in line)


def test_a_short_timeout_holds_too():
    found = report("run", f"{fixture('hard_cases')}:sleep_long", "--iterations", 60, "--timeout",
                   "550ms", code=2)
    assert "--timeout" in found["results"][0]["message"]


def test_exiting_at_unload_harms_nothing():
    found = report("run", FAULTS, "--iterations", 1, env={"FAULT": "exit", "WHEN": "unload"})
    assert [result["status"] for result in found["results"]] == ["ok"] * 3


@pytest.mark.parametrize("order", [("victim", "after"), ("after", "victim")])
def test_a_comparison_keeps_the_side_that_works(order):
    found = report("compare", *(f"{FAULTS}:{test}" for test in order),
                   env={"FAULT": "crash", "WHEN": "call_10"}, code=2)
    assert {result["name"]: result["mean_ns"] is None for result in found["results"]} == {
        "victim": True, "after": False}
    assert found["comparisons"][0]["verdict"] == "undecided"


@posix_only
@pytest.mark.parametrize("test, cause", [
    ("forks_and_hangs", "hung"), ("forks_and_crashes", "SIGABRT"), ("blocks_signals", "hung"),
    ("closes_descriptors", "closed a descriptor"), ("scribbles", "wrote to a descriptor"),
    ("is_killed", "lack of memory"),
])
def test_harmful_mischief(test, cause):
    found = report("run", f"{MISCHIEF}:{test}", "--iterations", 1, *timeout_for(cause), code=2)
    assert cause in found["results"][0]["message"]
    assert not Path("own_data").exists() or Path("own_data").read_bytes() == b""


@posix_only
@pytest.mark.parametrize("test", ["leaves_a_thread", "floods", "reads_input", "changes_settings"])
def test_harmless_mischief(test):
    bench("run", f"{MISCHIEF}:{test}", QUICK, "--iterations", 1, "-o", "saved.json",
          stdin="meant for someone else", env={"LC_ALL": "de_DE.UTF-8"})
    results = json.loads(Path("saved.json").read_text())["results"]
    assert (results[0]["status"], results[1]["mean_ns"]) == ("ok", 1000)


@posix_only
def test_one_result_never_mixes_two_builds():
    shutil.copy(fixture("call_log"), "plugin.so")
    run = start("run", "plugin.so:first", "--samples", "1e6", "--iterations", 1, "--format", "json")
    wait_until(Path("calls.log").exists)
    Path("next.so").write_bytes(Path("plugin.so").read_bytes() + b"rebuilt")
    os.replace("next.so", "plugin.so")
    (result,) = json.loads(run.communicate()[0])["results"]
    assert run.returncode == 2 and "changed during the run" in result["message"]
    assert result["samples_ns"] == []


@posix_only
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_the_finished_results(signal_number):
    run = start("check", FAULTS, "as-fast-as", FAULTS, "--margin", "99%", "--allow-undecided",
                "--max-time", "1ms", "-j", 1, "-o", "saved.json",
                env={"FAULT": "hang", "WHEN": "setup"})
    wait_until(Path("hanging").exists)
    run.send_signal(signal_number)
    assert "partial" in run.communicate()[1] and run.returncode == 2
    saved = json.loads(Path("saved.json").read_text())
    assert saved["partial"] and [one["name"] for one in saved["comparisons"]] == ["before"]
    bench("check", "saved.json", "--allow-undecided", code=2)


@posix_only
def test_workers_and_temporary_files_go_after_sigkill():
    Path("hang.c").write_text("""
        #include <stdio.h>
        #include <unistd.h>
        void bench_hang(unsigned long n) { fork(); fopen("hanging", "w"); while (n) pause(); }""")
    run = start("run", "hang.c")
    wait_until(Path("hanging").exists)
    assert list(Path("tmp").glob("bench-*"))
    run.kill()
    run.communicate()


@posix_only
def test_a_closed_pipe_does_not_lose_the_saved_report():
    reader, writer = os.pipe()
    os.close(reader)
    run = start("run", QUICK, "--iterations", 1, "-o", "saved.json", stdout=writer)
    os.close(writer)
    assert run.communicate()[1] == "" and run.returncode == 0
    assert json.loads(Path("saved.json").read_text())["results"]


@pytest.mark.parametrize("output", ["absent/saved.json", "."])
def test_an_unwritable_file_is_found_before_measuring(output):
    assert "cannot write" in refusal("run", fixture("call_log"), "-o", output)
    assert not Path("calls.log").exists()


@posix_only
def test_an_older_file_survives_a_full_disk():
    Path("saved.json").write_text("older")
    run = start("run", QUICK, "--iterations", 1, "-o", "saved.json", "--quiet",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    out, err = run.communicate()
    assert run.returncode == 2 and "cannot write saved.json" in err
    assert "1.00 us" in out and Path("saved.json").read_text() == "older"


def test_an_input_is_never_overwritten():
    Path("times").write_text("1 2 3")
    assert "would overwrite" in refusal("compare", "times", QUICK, "-o", "./times")
    assert Path("times").read_text() == "1 2 3"


@pytest.mark.parametrize("name, content", [
    ("tests.c", b"precious"), ("cost.h", b"precious"), ("libx.so.1", b"\177ELF")])
def test_a_report_never_replaces_code(name, content):
    Path(name).write_bytes(content)
    assert "code" in refusal("run", QUICK, "-o", name)
    assert Path(name).read_bytes() == content


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_report_joins_a_log_that_the_shell_has_opened(name):
    Path("log").write_text("before\n")
    with open("log", "a") as log:
        start("run", QUICK, "-q", "--format", "csv", "-o", name, stdout=log).communicate()
    before, heading, _ = Path("log").read_text().splitlines()
    assert before == "before" and "mean_ns" in heading


def test_a_file_that_gets_no_samples_says_so():
    assert bench("run", QUICK, "-o", "saved.JSON").err == ""
    assert report("report", "saved.JSON")["results"][0]["samples_ns"]
    assert "only the table" in bench("run", QUICK, "-o", "saved").err
    assert "-o FILE.json" in refusal("report", "saved")


def test_two_runs_at_once_leave_one_whole_file():
    runs = [start("run", QUICK, "-o", "saved.json") for _ in range(2)]
    assert [run.communicate()[1] for run in runs] == ["", ""]
    assert json.loads(Path("saved.json").read_text())["results"][0]["status"] == "ok"


@posix_only
def test_one_core_is_enough():
    core = {min(os.sched_getaffinity(0))}
    run = start("run", fixture("cores_posix"), "--format", "json",
                preexec_fn=lambda: os.sched_setaffinity(0, core))
    results = json.loads(run.communicate()[0])["results"]
    assert [result["counters"]["cores"] for result in results] == [1, 1]


@posix_only
@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as an ordinary user")
def test_an_ordinary_user_can_compare():
    folder = Path(subprocess.check_output(["mktemp", "-dp", "/tmp"], text=True).strip())
    try:
        folder.chmod(0o755)
        for file in COMMAND[-1], sample("factorial"):
            shutil.copy(file, folder)
        done = subprocess.run([folder / "bench", "compare", "libfactorial.so:constant",
                               "libfactorial.so:factorial", "--details"],
                              cwd=folder, user="nobody", capture_output=True, text=True)
        assert done.returncode == 0 and "Verdict:  slower" in done.stdout, done
    finally:
        shutil.rmtree(folder)
