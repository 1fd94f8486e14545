"""`bench history` on real repositories. The search itself is tested on a simulation."""

import json
import signal
import subprocess

import pytest

from harness import COMMAND, bench, posix_only, refusal, report
from repositories import own_git_and_cache  # noqa: F401
from repositories import commit, cost, git, new_project, new_repository

pytestmark = posix_only

PRINTED = ("--commands", "cat time.txt", "--read-times")


def steps_in(saved):
    return [(step["commit"], round(step["ratio"], 2)) for step in saved["steps"]]


def test_two_steps_in_64_commits_are_found_round_a_broken_one(tmp_path):
    project = new_project()
    edits = {20: cost(12), 32: cost("oops"), 33: cost(12), 47: cost(9)}
    hashes = {number: commit(project, edits.get(number, {})) for number in range(1, 65)}
    out = bench("history", "HEAD~64..HEAD", "build/libtests.so", "--build",
                f"echo >> {tmp_path}/builds; make -s", "--min-time", "1ms", "--samples", 4,
                "-o", tmp_path / "saved.json", cwd=project).out
    saved = json.loads((tmp_path / "saved.json").read_text())
    assert steps_in(saved) == [(hashes[20], 1.2), (hashes[47], 0.75)]
    assert [one["commit"] for one in saved["commits"] if "fault" in one] == [hashes[32]]
    assert saved["builds"] == len((tmp_path / "builds").read_text()) <= 16
    assert all(hashes[number][:7] in out for number in (20, 32, 47))
    assert report("report", tmp_path / "saved.json") == saved


def test_all_finds_changes_that_cancel_on_the_first_parent_line():
    project = new_repository("project", {"time.txt": "10ms"})
    git(project, "tag", "v1")
    git(project, "switch", "--quiet", "--create", "side")
    commit(project, {"time.txt": "20ms"})
    git(project, "switch", "--quiet", "main")
    git(project, "merge", "--quiet", "--no-ff", "--message", "commit the side", "side")
    merge = git(project, "rev-parse", "HEAD")
    for _ in range(18):  # more than the cache holds
        commit(project, {})
    back = commit(project, {"time.txt": "10ms"})
    flags = (*PRINTED, "--samples", 4, "--clock", "wall")
    assert report("history", "v1..", *flags, cwd=project)["steps"] == []
    saved = report("history", "v1", *flags, "--all", cwd=project)
    assert steps_in(saved) == [(merge, 2), (back, 0.5)]
    assert saved["steps"][0]["subject"] == "commit the side"


def test_an_interrupt_keeps_what_was_found(tmp_path):
    project = new_repository("project", {"time.txt": "10ms"})
    first = [commit(project, files) for files in (
        {"time.txt": "20ms"}, {}, {"hang": ""}, {"time.txt": "40ms", "go": ""})][0]
    run = subprocess.Popen(
        [*COMMAND, "history", "HEAD~4..", *PRINTED, "--format", "json", "--build",
         "test -e go -o ! -e hang || { echo hanging; sleep 100; }"],
        cwd=project, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert any(line == "hanging\n" for line in run.stderr)
    run.send_signal(signal.SIGINT)
    saved = json.loads(run.communicate()[0])
    assert run.returncode == 2 and saved["partial"] and steps_in(saved) == [(first, 2)]
    assert [one["ratio"] for one in saved["open_ranges"]] == [pytest.approx(2)]


def test_a_selected_test_that_comes_late_is_followed_and_its_arrival_is_noted():
    project = new_repository("project", {"time.txt": "BenchmarkOld 1 5 ns/op\n"})
    edits = {20: "BenchmarkNew 1 10 ns/op\n", 22: "BenchmarkNew 1 30 ns/op\n"}
    hashes = [commit(project, {"time.txt": edits[number]} if number in edits else {})
              for number in range(24)]
    saved = report("history", "HEAD~24", *PRINTED, "--filter", "*New", cwd=project)
    assert steps_in(saved) == [(hashes[22], 3)] and saved["builds"] < 12
    assert saved["warnings"][0]["message"].startswith(f"{hashes[20][:12]} adds BenchmarkNew")


def test_bad_ranges_and_operands_are_refused():
    project = new_project()
    commit(project, {})
    assert "older one first" in refusal("history", "HEAD..HEAD~", "tests.c", cwd=project)
    assert "and then one operand" in refusal("history", "tests.c", "HEAD~", cwd=project)
    assert "no place" in refusal("history", "HEAD~", "tests.c", "-o", "a.xml", cwd=project)
    assert "no commit 'v9'" in refusal("history", "v9..HEAD", "tests.c", cwd=project)
    assert "--build" in refusal("history", "HEAD~..", "build/libtests.so", cwd=project)
    assert "--build failed" in refusal("history", "HEAD~..", "x.so", "--build", "false", "-q",
                                       cwd=project)
