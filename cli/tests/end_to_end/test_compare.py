import json
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import (SANITIZED, WINDOWS, bench, fixture, posix_only, refusal, report, sample,
                     warning_codes)

SERVICES = fixture("host_services")
ONE, TWO = f"{SERVICES}:one", f"{SERVICES}:ns::two*"


def write_list(name, *numbers):
    Path(name).write_text("\n".join(map(str, numbers)))
    return name


def only_comparison(*arguments, **options):
    (comparison,) = report(*arguments, **options)["comparisons"]
    return comparison


def test_the_pair_report_has_the_known_values():
    write_list("factorial", *[4] * 9, 3)
    write_list("constant", *[0] * 9, 1)
    assert bench("check", "factorial", "faster-than", "constant", code=1).out.startswith(f"""\
factorial was NOT faster than constant
{"-" * 60}
Statistics for factorial
Mean:     3.9 ms
Std dev.: 0.316 ms
Statistics for constant
Mean:     0.1 ms
Std dev.: 0.316 ms
factorial took 39.0 times the time of constant
{"-" * 60}
""")


def test_a_ratio_to_zero_is_infinite():
    operands = write_list("zeros", *[0] * 10), write_list("some", *[4] * 7, *[3] * 3)
    found = report("compare", *operands)
    assert found["results"][1]["mean_ns"] == 3.7e6
    assert found["results"][1]["stddev_ns"] == pytest.approx(0.48304589153964794e6, rel=1e-15)
    assert found["comparisons"][0]["ratio"] is None
    assert "took inf times" in bench("compare", *operands).out


@pytest.mark.parametrize("claim, code", [("as-fast-as", 0), ("faster-than", 1)])
def test_the_mean_rule_on_equal_lists(claim, code):
    a, b = write_list("a", 1, 5), write_list("b", 1, 5)
    outcome = bench("check", a, claim, b, "--rule", "mean", "--quiet", code=code)
    assert outcome.out == outcome.err == ""


def test_too_few_samples_are_undecided():
    claim = "check", write_list("a", 1, 1), "faster-than", write_list("b", 9, 9)
    comparison = only_comparison(*claim, code=3)
    assert (comparison["verdict"], comparison["passed"], comparison["paired"]) == (
        "undecided", None, False)
    assert warning_codes(comparison) == ["unpaired", "too_few_samples"]
    bench(*claim, "--allow-undecided")


def test_factorial_is_not_faster_than_a_constant():
    plugin = sample("factorial")
    outcome = bench("check", f"{plugin}:factorial", "faster-than", f"{plugin}:constant",
                    "--samples", 10, "--max-time", "1s", *(["--clock", "wall"] if WINDOWS else []),
                    code=1)
    assert outcome.out.startswith("factorial was NOT faster than constant\n")


def test_one_operand_ranks_its_tests():
    found = report("compare", sample("compression"))
    assert [(one["name"], one["baseline"], one["verdict"]) for one in found["comparisons"]] == [
        ("level_6", 0, "slower"), ("level_9", 0, "slower")]
    assert found["results"][0]["method"] == "adaptive"


def test_a_long_ranking_is_still_one_ranking():
    table = bench("compare", *[ONE] * 10, TWO, "--iterations", 1000, "--samples", 1).out
    assert "rank" in table and table.count("baseline\n") == 1


def test_a_live_pair_gives_its_ratio():
    comparison = only_comparison("check", ONE, "faster-than", TWO)
    assert comparison["ratio"] == pytest.approx(0.5)
    assert (comparison["verdict"], comparison["paired"], comparison["passed"]) == (
        "faster", True, True)


def test_both_sides_share_each_seed():
    seeded = f"{SERVICES}:seeded"
    baseline, subject = report("compare", seeded, seeded, "--iterations", 100_000)["results"]
    assert baseline["samples_ns"] == pytest.approx(subject["samples_ns"])
    assert len(set(baseline["samples_ns"])) > 1


def test_a_given_count_is_held():
    log = fixture("call_log")
    bench("compare", f"{log}:first", f"{log}:second", "--iterations", 77, "--max-time", "1ms",
          "--jobs", 1)  # they share the log
    assert {line.split()[1] for line in Path("calls.log").read_text().splitlines()} == {"77"}


def test_a_growing_cost_is_compared_at_one_stated_count():
    found = report("compare", ONE, f"{SERVICES}:grows")
    steady, growing = found["results"]
    assert steady["iterations"] == growing["iterations"]
    assert "cost_grows" in warning_codes(growing)
    assert found["comparisons"][0]["verdict"] == "slower"


def test_sleeping_tests_are_compared_on_the_wall_clock_only():
    short, long = (f"{fixture('hard_cases')}:sleep_{length}" for length in ("short", "long"))
    assert only_comparison("compare", short, long)["verdict"] == "slower"
    # Calls of 0.1 s are many steps of Windows's CPU clock.
    comparison = only_comparison("compare", long, long, "--samples", 4, "--iterations", 10)
    assert (comparison["verdict"], warning_codes(comparison)) == ("undecided", ["mostly_waits"])
    assert "--clock wall" in comparison["warnings"][0]["message"]


def test_a_run_can_be_piped_into_a_comparison():
    run = "run", fixture("call_log"), "--iterations", 1
    bench(*run, "-o", "saved.json")
    piped = bench(*run, "--format", "json").out
    found = report("compare", "-", "saved.json", stdin=piped)
    assert [one["name"] for one in found["comparisons"]] == ["first", "second"]
    assert [one["operand"] for one in found["results"]] == ["stdin", "saved.json"] * 2


def test_a_live_test_is_held_against_recorded_times():
    comparison = only_comparison("compare", write_list("before", *["2 us"] * 5), ONE)
    assert (comparison["verdict"], comparison["paired"]) == ("faster", False)


def test_a_saved_comparison_gives_its_verdict_again():
    first = report("check", TWO, "as-fast-as", ONE, code=1)
    bench("check", TWO, "as-fast-as", ONE, "-o", "saved.json", code=1)
    again = report("check", "saved.json", code=1)
    assert again["comparisons"][0]["verdict"] == first["comparisons"][0]["verdict"] == "slower"
    assert only_comparison("compare", "saved.json")["paired"]
    assert "judged whole" in bench("check", "saved.json:one", code=2).err


def saved_suite(name, **means):
    lines = [f"Benchmark{test} 1 {mean} ns/op" for test, mean in means.items()] * 5
    Path(name).write_text("\n".join(lines))
    return name


def test_a_missing_test_fails_a_check_but_never_masks_a_regression():
    old = saved_suite("old", A=10, B=10)
    assert "lacks it" in bench("check", saved_suite("new", A=10), "as-fast-as", old, code=2).err
    bench("check", "new", "as-fast-as", old, "--allow-missing")
    bench("check", old, "as-fast-as", "new")
    bench("check", saved_suite("slow", A=20), "as-fast-as", old, code=1)


def test_a_missing_test_shows_in_the_headline_and_in_junit():
    claim = "check", saved_suite("new", A=10), "as-fast-as", saved_suite("old", A=10, B=10)
    assert bench(*claim, code=2).out.splitlines()[0].endswith("; 1 test missing")
    assert 'errors="1"' in bench(*claim, "--format", "junit", code=2).out
    bench(*claim, "--allow-missing", "-o", "saved.json")
    assert 'errors="0"' in bench("check", "saved.json", "--format", "junit").out


def test_a_failed_test_shows_in_the_headline():
    Path("new").write_text("BenchmarkA 1 10 ns/op\n" * 5 + "--- FAIL: BenchmarkB\n")
    outcome = bench("check", "new", "as-fast-as", saved_suite("old", A=10, B=10), code=2)
    assert "1 passed; 1 test could not run" in outcome.out


def test_a_file_whose_comparisons_were_deleted_passes_no_check():
    saved = report("compare", saved_suite("old", A=10), saved_suite("new", A=30))
    del saved["comparisons"]
    Path("edited.json").write_text(json.dumps(saved))
    assert "no saved comparison" in refusal("check", "edited.json")


def test_two_sweeps_are_matched_by_what_their_globs_leave_open():
    suite = saved_suite("suite", **{"Old/1": 10, "Old/2": 20, "New/1": 5, "New/2": 40})
    found = report("compare", f"{suite}:BenchmarkOld/*", f"{suite}:BenchmarkNew/*")
    assert [one["ratio"] for one in found["comparisons"]] == [0.5, 2]


@posix_only
def test_each_plugin_gets_its_own_library():
    Path("work.c").write_text("""
        unsigned long work(unsigned long n) {
          unsigned long x = 1;
          for (n *= STEPS; n != 0; --n) x = (x * 6364136223846793005) ^ (x >> 29);
          return x;
        }""")
    Path("test.c").write_text("""
        unsigned long work(unsigned long);
        void bench_work(unsigned long n) { work(n); }""")
    compiler = [shutil.which("cc"), "-O2", "-shared", "-fPIC"]
    for folder, steps in ("old", 100), ("new", 200):
        Path(folder).mkdir()
        library = f"{folder}/libwork.so.1"
        subprocess.run([*compiler, f"-DSTEPS={steps}", "work.c", "-Wl,-soname,libwork.so.1",
                        "-o", library], check=True)
        subprocess.run([*compiler, "test.c", library, "-Wl,-rpath,$ORIGIN", "-o", f"{folder}/t.so"],
                       check=True)
    assert 1.6 < only_comparison("compare", "old/t.so", "new/t.so")["ratio"] < 2.5

    Path("new/libwork.so.1").unlink()
    assert "libwork.so.1" in bench("list", "new/t.so", code=2).err


@posix_only
@pytest.mark.skipif(SANITIZED, reason="the sanitizer's allocator must come first")
def test_a_plugin_is_timed_on_the_allocator_that_it_links():
    Path("slow.c").write_text("""
        void* __libc_malloc(unsigned long);
        void* malloc(unsigned long size) {
          for (volatile int i = 0; i < 2000; ++i) {}
          return __libc_malloc(size);
        }""")
    Path("test.c").write_text("""
        #include <stdlib.h>
        void bench_allocate(unsigned long n) {
          while (n--) { void* volatile block = malloc(8); free(block); }
        }""")
    bench("build", "slow.c", "-o", "libslow.so")
    bench("build", "test.c", "-o", "plain.so")
    bench("build", "test.c", "-o", "linked.so", "--flags", "-L. -lslow -Wl,-rpath,$ORIGIN")
    assert only_comparison("compare", "plain.so", "linked.so", "--max-time", "1ms")["ratio"] > 5
