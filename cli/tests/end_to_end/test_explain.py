"""`bench explain`, and instructions as a metric."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import (COMMAND, SANITIZED, SOURCE, WINDOWS, bench, posix_only, refusal, report,
                     sample, warning_codes)

needs_valgrind = pytest.mark.skipif(WINDOWS or SANITIZED, reason="needs Valgrind")

# With -DMORE, each test gets one kind of extra work that is too large to miss.
SUITE = r"""
#include <bench/bench.hpp>
#include <cstdlib>
#include <random>
#include <unistd.h>
#define SPIN(steps) for (unsigned long x = 3, i = 0; i < (steps); ++i) \
  { x = x * x + 1; asm volatile("" : "+r"(x)); }
namespace shapes {
[[gnu::always_inline]] inline void inlined(int) { SPIN(2000 + 4000 * MORE) }
[[gnu::noinline]] void steady() { SPIN(2000) }
[[gnu::noinline]] void untimed() { SPIN(8000 * MORE + 1) }
[[gnu::noinline]] void allocate() { void* p = malloc(4000); bench::keep(p); free(p); }
[[gnu::noinline]] void ask_kernel() { getppid(); asm volatile(""); }
}
using namespace shapes;
BENCH(inlined_work) { for (auto _ : run) { inlined(0); steady(); } }
BENCH(paused_work) {
  for (int i = 0; i < 20; ++i) untimed();
  for (auto _ : run) { run.pause(); untimed(); run.resume(); inlined(0); }
}
BENCH(allocates) {
  for (auto _ : run) { steady(); for (int i = 0; i < 300 * MORE; ++i) allocate(); }
}
BENCH(calls) { for (auto _ : run) { steady(); for (int i = 0; i < 60 * MORE; ++i) ask_kernel(); } }
BENCH(sleeps) { for (auto _ : run) { steady(); if (usleep(1000 + 4000 * MORE) != 0) abort(); } }
BENCH(own_seed) {
  const unsigned steps = 1000 + std::random_device{}() % 500;
  for (auto _ : run) SPIN(steps)
}
"""


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sides")
    (folder / "suite.cpp").write_text(SUITE)
    for more, name in enumerate(("old.so", "new.so")):
        bench("build", "suite.cpp", "-o", name, "--flags", f"-DMORE={more}", cwd=folder)
    return folder / "old.so", folder / "new.so"


def explained(sides, test, *flags):
    saved = report("explain", *sides, "--filter", test, "--max-time", "400ms", *flags)
    (explanation,) = saved["explanations"]
    assert explanation["name"] == test
    return saved, explanation["functions"]


@posix_only
def test_an_inlined_function_is_named_with_its_line_and_the_rows_add_up(sides):
    saved, rows = explained(sides, "inlined_work", "-o", "-")
    line = SUITE.split("\n").index(next(one for one in SUITE.split("\n") if "always_" in one)) + 1
    assert (rows[0]["name"], rows[0]["file"], rows[0]["line"]) == ("shapes::inlined", "suite.cpp",
                                                                   line)
    assert rows[0]["subject_ns"] > 2 * rows[0]["baseline_ns"] and rows[-1]["kind"] == "rest"
    for result, key in zip(saved["results"], ("baseline_ns", "subject_ns")):
        assert sum(row[key] for row in rows) == pytest.approx(result["mean_ns"], rel=1e-3)

    Path("saved.json").write_text(json.dumps(saved))
    assert report("report", "saved.json")["explanations"] == saved["explanations"]
    for format in "table", "markdown", "html":
        assert "shapes::inlined" in bench("report", "saved.json", "--format", format).out


@posix_only
def test_setup_and_pauses_do_not_count(sides):
    _, rows = explained(sides, "paused_work")
    assert rows[0]["name"] == "shapes::inlined"
    assert not any("untimed" in row["name"] for row in rows)


@posix_only
@pytest.mark.parametrize("test, kind, caller", [("allocates", "library", "shapes::allocate"),
                                                ("calls", "kernel", "shapes::ask_kernel"),
                                                ("sleeps", "waiting", "")])
def test_libraries_the_kernel_and_waiting_have_rows(sides, test, kind, caller):
    _, rows = explained(sides, test)
    assert rows[0]["kind"] == kind and (SANITIZED or rows[0]["caller"] == caller)


@posix_only
def test_without_debug_information_symbols_are_named_and_a_note_says_how_to_get_more(sides):
    for side in sides:
        subprocess.run(["objcopy", "--strip-debug", side, side.name], check=True)
    saved, rows = explained([side.name for side in sides], "inlined_work")
    assert "inlined_work" in rows[0]["name"] and rows[0]["line"] is None
    assert warning_codes(saved["explanations"][0]) == ["no_debug_information"] * 2


@posix_only
def test_a_failed_check_prints_a_command_that_explains_it(sides):
    old, new = sides
    out = bench("check", new, "as-fast-as", old, "--filter", "inlined*", code=1).out
    words = shlex.split(re.search(r"bench (explain .*)", out)[1])
    assert "shapes::inlined" in bench(*words, "--max-time", "200ms").out


def test_what_cannot_be_explained_is_refused():
    plugin = sample("factorial")
    if WINDOWS:
        assert "on Windows" in refusal("explain", plugin)
        assert "on Windows" in refusal("compare", plugin, "--metric", "instructions")
        return
    Path("times.txt").write_text("1 2 3 4")
    assert "recorded times" in refusal("explain", "times.txt", plugin)
    assert "heaptrack" in refusal("explain", plugin, "--metric", "allocations")
    assert "binutils" in refusal("explain", plugin, env={"PATH": "."})
    os.symlink(shutil.which("addr2line"), "addr2line")
    assert "apt install valgrind" in refusal("explain", plugin, "--metric", "instructions",
                                             env={"PATH": "."})


@needs_valgrind
def test_instructions_are_those_of_the_timed_loop_and_are_traced_to_functions(sides):
    saved, rows = explained(sides, "paused_work", "--metric", "instructions")
    assert {result["counted_by"] for result in saved["results"]} == {"Valgrind"}
    assert not any("metric_samples" in result for result in saved["results"])
    assert saved["comparisons"][0]["ratio"] == pytest.approx(3, rel=0.01)
    assert [row["name"] for row in rows] == ["shapes::inlined", "the rest"]
    assert rows[-1]["subject_instructions"] == pytest.approx(rows[-1]["baseline_instructions"])


@needs_valgrind
def test_instructions_match_a_plain_run_of_callgrind(sides):
    def total(iterations):
        subprocess.run(["valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=counts",
                        *COMMAND, "profile", f"{sides[0]}:inlined_work", "--time", "1ns",
                        "--iterations", str(iterations)], check=True)
        return int(re.search(r"^totals: (\d+)", Path("counts").read_text(), re.M)[1])

    saved = report("compare", *sides, "--filter", "inlined_work", "--metric", "instructions")
    assert saved["results"][0]["metrics"]["instructions"] == pytest.approx(
        (total(2000) - total(1000)) / 1000, rel=0.01)


@needs_valgrind
def test_counts_that_differ_between_processes_get_an_interval(sides):
    saved = report("compare", *sides, "--filter", "own_seed", "--metric", "instructions",
                   "--iterations", 10)
    low, high = saved["comparisons"][0]["interval"]
    assert high - low > 0.02 and len(saved["results"][0]["metric_samples"]["instructions"]) == 8


@needs_valgrind
@pytest.mark.skipif(not shutil.which("clang++"), reason="needs Clang")
def test_what_we_build_with_clang_can_be_counted():
    Path("other.cpp").write_text("int other(int x) { return 3 * x; }")
    bench("build", SOURCE / "sample_plugins/factorial.cpp", "other.cpp", "-o", "tests.so",
          env={"CXX": "clang++"})
    bench("check", "tests.so:constant", "faster-than", "tests.so:factorial", "--metric",
          "instructions")
