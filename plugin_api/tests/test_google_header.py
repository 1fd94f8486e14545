"""google_suite.cpp must give the same names and counters with either header."""

import json
import subprocess
from pathlib import Path

import pytest

from harness import bench, posix_only, refusal, report
from plugins import BUILT, plugin

SUITE = plugin("google_suite")
ORIGINAL = BUILT / "google_suite_original"
needs_original = pytest.mark.skipif(not ORIGINAL.exists(), reason="needs Google Benchmark")

ROW_KEYS = {"name", "family_index", "per_family_instance_index", "run_name", "run_type",
            "repetitions", "repetition_index", "threads", "iterations", "real_time", "cpu_time",
            "time_unit", "error_occurred"}


def original(*flags):
    return subprocess.run([ORIGINAL, *flags], check=True, capture_output=True, text=True).stdout


def their_facts(row):
    return {key: value for key, value in row.items() if key not in ROW_KEYS}


def our_facts(result):
    facts = {key: result.get(key) for key in ("bytes_per_second", "items_per_second", "label")}
    facts["error_message"] = result.get("message")
    return {key: value for key, value in facts.items() if value} | result.get("counters", {})


@needs_original
def test_names_are_the_same_and_in_the_same_order():
    assert bench("list", SUITE).out == original("--benchmark_list_tests")


@needs_original
def test_counters_labels_and_errors_agree():
    rows = json.loads(original("--benchmark_format=json", "--benchmark_min_time=0.0001"))
    theirs = {row["name"]: their_facts(row) for row in rows["benchmarks"]
              if row["run_type"] == "iteration"}
    results = report("run", SUITE, "--iterations", 100, code=2)["results"]
    assert [result["name"] for result in results] == list(theirs)
    for result in results:
        assert our_facts(result) == pytest.approx(theirs[result["name"]]), result["name"]


@pytest.mark.parametrize("name, counters", [
    ("one_batch", {"passes": 1}), ("exact*", {"made": 100000}),
    ("batches", {"passes": 1}), ("bounded", {"passes": 1}), ("set_up_once*", {"setups": 3})])
def test_counts_hold_across_slices(name, counters):
    [result] = report("run", f"{SUITE}:{name}", "--max-time", "50ms")["results"]
    assert result["counters"] == pytest.approx(counters)


def test_main_gets_the_arguments_and_its_locals_outlive_the_test():
    found = report("run", f"{SUITE}:registered_lambda", "--iterations", 1, "--", "two words")
    assert found["results"][0]["label"] == "two words"


def test_a_main_that_gives_up_is_reported():
    assert "main returned 1" in bench("list", SUITE, "--", "one", "too many", code=2).err


def test_tests_of_a_second_run_are_not_dropped_in_silence():
    assert "RunSpecifiedBenchmarks twice" in refusal("list", SUITE, "--", "again")


def test_flags_of_the_original_are_refused():
    assert "--filter" in refusal("list", SUITE, "--", "--benchmark_filter=spin")


@posix_only
def test_the_split_headers_and_the_newer_names():
    Path("newer.cpp").write_text("""
        namespace benchmark { class Benchmark; }
        void add_sizes(benchmark::Benchmark* family);
        #include <benchmark/registration.h>
        #include <benchmark/state.h>
        #include <benchmark/utils.h>
        #include <thread>
        static_assert(std::is_same_v<std::iterator_traits<benchmark::State::StateIterator>
                                     ::iterator_category, std::forward_iterator_tag>);
        inline BENCHMARK_ALWAYS_INLINE void must_inline() { benchmark::ClobberMemory(); }
        BENCHMARK_DONT_OPTIMIZE void nap(benchmark::State& state) {
          for (auto _ : state) {
            must_inline();
            benchmark::ScopedPauseTiming pause(state);
            std::this_thread::sleep_for(std::chrono::milliseconds(300));
          }
          if (benchmark::GetBenchmarkVersion().empty()) BENCHMARK_UNREACHABLE();
        }
        void add_sizes(benchmark::Benchmark* family) {
          family->ArgName("size")->Arg(std::string(family->GetArgName(0)).size());
        }
        BENCHMARK_NAMED(nap, short)->Apply(add_sizes);""")
    bench("build", "newer.cpp", "-o", "newer.so", "--flags", "-O0 -g0")
    assert b"must_inline" not in Path("newer.so").read_bytes()
    (result,) = report("run", "newer.so", "--iterations", 1)["results"]
    assert result["name"] == "nap/short/size:4" and result["mean_ns"] < 100e6
