"""--commands and --read-times: whole programs as tests."""

import shutil
import time
from pathlib import Path

import pytest

from harness import BUILD, WINDOWS, bench, posix_only, refusal, report
from repositories import own_git_and_cache  # noqa: F401
from repositories import new_repository, write

SHORT = ("--max-time", "300ms")


@pytest.fixture(autouse=True)
def busy_program(in_scratch_folder):
    shutil.copy(BUILD / "cli/tests/fixtures" / ("busy.exe" if WINDOWS else "busy"), ".")


def runs():
    return Path("runs.log").read_text().split()


def test_sides_take_turns_in_a_drawn_order_after_a_warm_up():
    outcome = bench("compare", "--commands", "./busy 1", "./busy 2", "--samples", 30, "--clock",
                    "wall", "--format", "json")
    assert outcome.err == "" and outcome.json["comparisons"][0]["paired"]
    assert [len(result["samples_ns"]) for result in outcome.json["results"]] == [30, 30]
    pairs = list(zip(runs()[::2], runs()[1::2]))
    assert len(pairs) == 31 and set(pairs) == {("1", "2"), ("2", "1")}


def test_a_check_answers_with_its_exit_code():
    bench("check", "--commands", "./busy 1", "faster-than", "./busy 200", *SHORT, "--rule", "mean")
    saved = report("check", "--commands", "./busy 200", "as-fast-as", "./busy 1", code=1)
    assert saved["results"][1]["mean_ns"] > 200e6


@posix_only
def test_each_run_has_its_own_cpu_time_and_peak_memory():
    large, idle = report("run", "--commands", "./busy 30 200", "sleep 0.05", *SHORT)["results"]
    assert min(large["metric_samples"]["peak_memory_bytes"]) > 200e6
    assert len(large["metric_samples"]["peak_memory_bytes"]) == len(large["samples_ns"])
    assert idle["metrics"]["peak_memory_bytes"] < 100e6
    assert min(large["other_clock_samples_ns"]) > 5e6
    assert min(idle["other_clock_samples_ns"]) < idle["mean_ns"] / 4


def test_prepare_runs_untimed_before_each_run():
    saved = report("run", "--commands", "./busy 0", "--prepare", "./busy 700", "--iterations", 2)
    assert runs() == ["700", "0", "700", "0"] and saved["results"][0]["mean_ns"] < 600e6


@pytest.mark.parametrize("flags, cause", [
    (["./busy 0 0 7"], "exited with code 7: first words\nlast words"),
    (["./busy 0", "--prepare", "./busy 0 0 3"], "--prepare exited with code 3"),
    (["./busy 100000", "--timeout", "300ms"], "hung"),
    (["no-such-program"], "cannot start no-such-program")])
def test_a_command_that_fails_is_a_failed_test(flags, cause):
    (result,) = report("run", "--commands", *flags, code=2)["results"]
    assert result["status"] == "failed" and cause in result["message"]


@posix_only
def test_no_child_is_left_behind():
    bench("run", "--commands", "--shell", "(sleep 0.3; touch late) &", "--iterations", 1)
    time.sleep(0.6)
    assert not Path("late").exists()


def test_only_the_shell_acts_on_a_pipe_or_a_redirection():
    assert "add --shell" in refusal("run", "--commands", "echo a > out")
    assert "`env`" in refusal("run", "--commands", "A=1 ./busy")
    bench("run", "--commands", "./busy 0 0 0 '>'", "--iterations", 1)
    bench("run", "--commands", "--shell", "echo a > out", "--iterations", 1)
    assert Path("out").read_text().strip() == "a"


def test_a_command_without_the_flag_gets_a_hint():
    Path("script").write_text("#!/bin/sh\n")
    program = "./busy.exe" if WINDOWS else "./busy"
    for operand in program, f"{program} 1", "script", "cmd /c dir" if WINDOWS else "ls -l":
        assert "--commands" in refusal("run", operand)
    assert "add --commands" in refusal("run", "x.so", "--read-times")


def test_printed_times_are_paired_and_all_tests_share_the_runs():
    saved = report("compare", "--commands", "--read-times", "./busy 1", "./busy 2", "--samples", 5,
                   "--clock", "wall")
    assert [(one["name"], one["verdict"], one["paired"]) for one in saved["comparisons"]] == [
        ("BenchmarkSteady", "same", True), ("BenchmarkStated", "slower", True)]
    assert saved["comparisons"][1]["ratio"] == pytest.approx(2.5 / 1.5)
    assert len(runs()) == 2 + 2 * 5
    assert "last words" in refusal("compare", "--commands", "--read-times", "./busy 1 0 1", "x")


@posix_only
def test_with_a_base_the_command_runs_in_each_tree():
    project = new_repository("project", {"time.txt": "10ms"})
    write(project, {"time.txt": "30ms"})
    saved = report("check", "--base", "main", "--commands", "cat time.txt", "--read-times",
                   cwd=project, code=1)
    assert saved["comparisons"][0]["ratio"] == pytest.approx(3)
    assert "relative" in refusal("check", "--base", "main", "--commands", f"cat {project}/time.txt",
                                 cwd=project)


@posix_only
def test_with_a_base_a_program_that_path_finds_in_the_working_tree_is_refused(monkeypatch):
    project = new_repository("project", {"bin/tool": "#!/bin/sh\n"})
    (project / "bin/tool").chmod(0o755)
    monkeypatch.setenv("PATH", str(project / "bin"), prepend=":")
    assert "PATH names" in refusal("check", "--base", "main", "--commands", "nice tool",
                                   cwd=project)
    saved = report("compare", "--base", "main", "--commands", "--shell", "pwd >&2; false",
                   cwd=project, code=2)
    assert {result["message"] for result in saved["results"]} == {"exited with code 1: ."}
