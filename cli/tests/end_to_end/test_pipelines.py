"""What scripts and gates rely on: several outputs, early ends, single margins and origins."""

import json
import os
import re
import subprocess
from pathlib import Path

from harness import COMMAND, bench, posix_only, refusal, report, sample
from repositories import own_git_and_cache  # noqa: F401
from repositories import cost, git, new_project, write

SOURCE_OPERAND = ("tests.c", "--flags", f"-Iinclude -I{Path.home()} -DMINE")


def save_times(file, **times):
    Path(file).write_text(json.dumps({"format": "bench/1", "results": [
        {"name": name, "samples_ns": [time] * 5} for name, time in times.items()]}))


def test_each_output_gets_the_format_of_its_name():
    save_times("times.json", a=1)
    out = bench("report", "times.json", "-o", "a.json", "-o", "a.md", "-o", "plain", "-o", "-",
                "--format", "csv").out
    assert json.loads(Path("a.json").read_text())["results"][0]["name"] == "a"
    assert Path("a.md").read_text().startswith("###") and Path("plain").read_text() == out
    assert "missing" in refusal("report", "times.json", "-o", "missing/a.md", "-o", "b.json")


@posix_only
def test_a_reader_that_leaves_is_no_error_but_a_full_disk_is_named():
    save_times("times.json", **{f"test{number}": 1 for number in range(20000)})
    command = [*COMMAND, "report", "times.json"]
    done = subprocess.run(["bash", "-o", "pipefail", "-c", '"$@" | head -1', "-", *command],
                          capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and os.strerror(28).encode() in done.stderr


def test_a_bare_test_name_gets_the_form_of_an_operand():
    assert f"{sample('strings')}:builder" in refusal("compare", sample("strings"), "builder",
                                                     "concat")


def test_single_tests_have_margins_of_their_own_also_when_saved():
    save_times("old.json", **{"io/n=1": 100, "sort": 100})
    save_times("new.json", **{"io/n=1": 150, "sort": 101})
    check = ("check", "new.json", "as-fast-as", "old.json", "--margin", "20%")
    bench(*check, code=1)
    bench(*check, "--margin", "io/*=1%", "--margin", "io/n=1=90%", "-o", "saved.json")
    assert [one["margin"] for one in report("check", "saved.json")["comparisons"]] == [0.9, 0.2]
    bench("check", "saved.json", "--margin", "io*=20%", code=1)
    bench("check", "saved.json", "--margin", "20%", code=1)
    assert "matches no test" in refusal(*check, "--margin", "oi/*=90%")


@posix_only
def test_fail_fast_leaves_out_the_later_tests_and_can_never_pass():
    for file, first in ("old", 10), ("new", 15):
        Path(file).write_text(f"BenchmarkFirst 1 {first} ns/op\n" + "".join(
            f"BenchmarkLater{number} 1 10 ns/op\n" for number in range(9)))
    bench("check", "--commands", "--read-times", "cat new", "as-fast-as", "cat old", "--fail-fast",
          "-o", "saved.json", code=1)
    saved = report("check", "saved.json", "--margin", "90%", code=2)
    assert saved["left_out"] == 10 - len(saved["comparisons"]) > 5 and not saved["partial"]


@posix_only
def test_results_say_where_they_came_from_and_runs_are_told_apart(tmp_path):
    project = new_project()
    for name in "clean", "edited":
        bench("run", *SOURCE_OPERAND, "--iterations", 1, "-o", tmp_path / f"{name}.json",
              cwd=project)
        write(project, cost(20))
    origins = report("report", "clean.json", "edited.json")["origins"]
    clean, edited = origins["tests.c in clean.json"], origins["tests.c in edited.json"]
    assert clean["commit"] == git(project, "rev-parse", "HEAD")
    assert (clean["has_edits"], edited["has_edits"]) == (False, True)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", clean["date"])
    assert re.search(r"(GCC|clang).* \d", clean["compiler"])
    assert {"-O2", "-DMINE"} <= set(clean["flags"].split()) and "/" not in clean["flags"]

    (built,) = report("run", sample("factorial"), "--iterations", 1)["origins"].values()
    assert "clang" in built["compiler"] or "-falign-functions=64" in built["flags"]
