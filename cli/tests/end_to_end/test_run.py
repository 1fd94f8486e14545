import os
import re
import shutil
import statistics
from pathlib import Path

import pytest
from harness import bench, fixture, posix_only, report, sample, warning_codes

SERVICES = fixture("host_services")


def logged_calls():
    return Path("calls.log").read_text().splitlines()


def only_result(test, *flags, **options):
    (result,) = report("run", f"{SERVICES}:{test}", *flags, **options)["results"]
    return result


def test_lists_tests_in_the_order_of_the_source():
    assert bench("list", sample("strings")).out == "builder\nconcat\n"
    assert bench("list", sample("strings"), "--exclude", "b*").out == "concat\n"
    assert bench("list", "--filter", "[ab]*", sample("strings")).out == "builder\n"


def test_a_registered_function_is_not_also_a_plain_test():
    assert bench("list", SERVICES).out.count("exported") == 1


def test_a_count_gives_elapsed_time_and_both_rates():
    table = bench("run", sample("strings"), "--iterations", "20000").out
    assert all(word in table for word in ("builder", "concat", "elapsed", "iter/s", "iter/ms"))
    result = only_result("one", "--iterations", "1e6")
    assert (result["iterations"], result["clock"]) == (1_000_000, "wall")
    assert result["iterations_per_second"] == pytest.approx(1e6)
    assert result["iterations_per_millisecond"] == pytest.approx(1e3)


def test_a_count_makes_exactly_one_call():
    bench("run", fixture("call_log"), "--iterations", "100_000")
    assert logged_calls() == ["first 100000 0", "second 100000 0"]


def test_warmup_adds_one_call():
    bench("run", f"{fixture('call_log')}:first", "--iterations", 2**64 - 1, "--warmup")
    assert logged_calls() == [f"first {2**64 - 1} 0", f"first {2**64 - 1} 1"]


def test_a_call_too_short_for_the_clock_says_what_count_would_do():
    (result,) = report("run", f"{sample('factorial')}:constant", "--iterations", 1)["results"]
    advice = re.search(r"--iterations (\d+) would bring it under 0.1%",
                       result["warnings"][-1]["message"])
    assert int(advice[1]) >= 100_000  # the clock takes tens of nanoseconds, the body under one


def test_each_sample_has_a_fresh_worker_and_an_untimed_call():
    bench("run", f"{fixture('call_log')}:first", "--samples", 3, "--iterations", "010")
    assert logged_calls() == ["first 10 0", "first 10 1"] * 3


def test_samples_give_cpu_times_with_their_mean_and_deviation():
    (result,) = report("run", f"{sample('factorial')}:factorial", "--samples", 10,
                       "--iterations", 100)["results"]
    samples = result["samples_ns"]
    assert (result["clock"], len(samples), len(result["other_clock_samples_ns"])) == ("cpu", 10, 10)
    assert result["mean_ns"] == pytest.approx(statistics.mean(samples))
    assert result["stddev_ns"] == pytest.approx(statistics.stdev(samples))


def test_what_a_plugin_prints_stays_out_of_the_report():
    outcome = bench("run", fixture("call_log"), "--iterations", 1, "--format", "json")
    assert len(outcome.json["results"]) == 2
    assert "chatter" in outcome.err


def test_the_content_decides_what_a_file_is():
    shutil.copy(sample("strings"), "a")
    Path("b.so").write_text("1 2 3")
    assert bench("list", "a", "b.so").out == "builder\nconcat\nb\n"


def test_a_name_may_hold_colons_and_brackets():
    assert only_result("ns::two<int, 2>[x]", "--iterations", 5)["mean_ns"] == 2000


@pytest.mark.parametrize("test", ["one", "bounded", "in_batches", "in_sevens"])
def test_the_adaptive_method_finds_the_time_per_iteration(test):
    result = only_result(test)
    assert result["mean_ns"] == pytest.approx(1000, rel=1e-6)
    assert len(result["samples_ns"]) >= 4


def test_a_call_is_made_of_whole_entries():
    result = only_result("in_sevens", "--iterations", 100)
    assert (result["iterations"], result["mean_ns"]) == (105, 1000)


def test_manual_time_stands_for_the_cpu_clock_too():
    assert only_result("one", "--samples", 2, "--iterations", 10)["samples_ns"] == [1000, 1000]


@pytest.mark.parametrize("test, threads", [("counts", 1), ("counts_on_three_threads", 3)])
def test_counters_cover_every_iteration_and_thread(test, threads):
    result = only_result(test, "--iterations", 1000, "--warmup")
    assert result["bytes_per_second"] == pytest.approx(8e6 * threads)
    assert result["counters"] == pytest.approx({"hits": 3 * threads, "size": 0.1 * threads})
    assert result["label"] == "a label"


def test_a_pause_is_not_timed():
    assert only_result("pauses", "--iterations", 1)["mean_ns"] < 100e6


def test_a_skip_is_no_failure():
    result = only_result("skips")
    assert (result["status"], result["message"], result["mean_ns"]) == (
        "skipped", "needs a GPU", None)


@pytest.mark.parametrize("test, cause", [
    ("one_thread_fails", "wrong answer"), ("leaves_early", "before its loop had ended"),
    ("gives_no_time", "inside its loop"), ("gives_time_unasked", "BENCH_MANUAL_TIME")])
def test_a_test_can_fail(test, cause):
    result = only_result(test, "--iterations", 1, code=2)
    assert result["status"] == "failed" and cause in result["message"]


@pytest.mark.parametrize("test", ["optimised_away", "ignores_its_count"])
def test_a_time_that_does_not_depend_on_the_count_gives_no_rate(test):
    (result,) = report("run", f"{fixture('hard_cases')}:{test}")["results"]
    assert (result["iterations_per_second"], warning_codes(result)) == (None, ["no_rate"])


@posix_only
@pytest.mark.skipif(os.uname().machine != "x86_64", reason="is read from x86-64 code")
@pytest.mark.parametrize("level, is_flagged", [("-O0", True), ("-O2", False)])
def test_a_plugin_without_optimisation_is_flagged(level, is_flagged):
    Path("sum.c").write_text(
        "void bench_sum(unsigned long n) { volatile unsigned long sum = 0; while (n--) sum += n; }")
    (result,) = report("run", "sum.c", "--flags", level, "--iterations", 10)["results"]
    assert ("unoptimised" in warning_codes(result)) == is_flagged


@posix_only
def test_only_a_test_without_threads_is_held_on_one_core():
    alone, threaded = report("run", fixture("cores_posix"))["results"]
    cores = len(os.sched_getaffinity(0))
    assert threaded["counters"]["cores"] == cores
    # Noise can send it to long runs, which are never held.
    assert alone["counters"]["cores"] == (1 if alone["recipe"]["takes_turns"] else cores)
