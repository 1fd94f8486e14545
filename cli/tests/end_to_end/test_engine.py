"""What only real processes can show of the adaptive method. The differences are large."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import (COMMAND, SANITIZED, bench, fixture, posix_only, refusal, report, sample,
                     warning_codes)

pytestmark = posix_only

SPIN = """
    #include <sched.h>
    #include <stdint.h>
    #include <stdio.h>
    #include <sys/mman.h>
    #include <unistd.h>
    static void spin(uint64_t n) { for (volatile uint64_t x = 1; n--;) x = x * 5 + 1; }
"""


def write_tests(source):
    Path("t.c").write_text(SPIN + source)
    bench("build", "t.c", "-o", "t.so", "--flags", "-D_GNU_SOURCE -w")


def limited(limit, size, *arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments), "--format", "json"], capture_output=True,
                          preexec_fn=lambda: resource.setrlimit(limit, (size, size)))
    return json.loads(done.stdout)


def test_a_helper_that_is_awaited_by_yielding_counts():
    write_tests("""
        static void ask(uint64_t n, int cost) {
          static volatile int* asked;
          if (!asked) {
            asked = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
            if (fork() == 0) for (;;) if (*asked) spin(cost), *asked = 0; else sched_yield();
          }
          while (n--) for (*asked = 1; *asked;) sched_yield();
        }
        void bench_quick(uint64_t n) { ask(n, 2000000); }
        void bench_slow(uint64_t n) { ask(n, 20000000); }""")
    found = report("compare", "t.so:quick", "t.so:slow", "--max-time", "1ms")
    assert found["comparisons"][0]["ratio"] > 2


def test_a_cpu_clock_that_moves_in_ticks_gives_true_times():
    write_tests("""void bench_one(uint64_t n) { spin(1000 * n); }
                   void bench_three(uint64_t n) { spin(3000 * n); }""")
    found = limited(resource.RLIMIT_CPU, 3600, "compare", "t.so", "--max-time", "200ms")
    assert all(result["mean_ns"] > 100 for result in found["results"])
    assert abs(found["comparisons"][0]["ratio"] - 1) > 0.5


@pytest.mark.skipif(SANITIZED, reason="the sanitizer needs more address space")
def test_threads_that_cannot_start_fail_at_once():
    Path("t.cpp").write_text("#include <bench/bench.hpp>\n"
                             "BENCH_THREADS(t, 4000) { for (auto _ : run) bench::clobber(); }")
    bench("build", "t.cpp", "-o", "t.so")
    (result,) = limited(resource.RLIMIT_AS, 1 << 29, "run", "t.so")["results"]
    assert "of its 4000 threads could start" in result["message"]


@pytest.mark.parametrize("flags", [(1,), ("1e9",), (1000, "--samples", 2)])
def test_a_removed_body_is_named_at_any_count(flags):
    test = f"{fixture('hard_cases')}:optimised_away"
    (result,) = report("run", test, "--iterations", *flags)["results"]
    assert (result["mean_ns"], warning_codes(result)) == (None, ["no_rate"])


@pytest.mark.parametrize("command", [("run",), ("compare", "--samples", 4)])
def test_min_time_is_refused_where_it_cannot_act(command):
    assert "--min-time" in refusal(*command, fixture("call_log"), "--iterations", 9,
                                   "--min-time", "1s")


def test_each_worker_has_addresses_of_its_own_and_jobs_limits_the_cores():
    write_tests("""
        __attribute__((destructor)) static void tell(void) {
          cpu_set_t cores;
          sched_getaffinity(0, sizeof cores, &cores);
          if (CPU_COUNT(&cores) == 1) printf("%d %p\\n", sched_getcpu(), tell);
        }
        void bench_one(uint64_t n) { spin(100 * n); }""")
    lines = bench("run", "t.so", "--jobs", 1, "--max-time", "1s").err.splitlines()
    cores, addresses = zip(*map(str.split, lines))
    assert len(set(cores)) == 1 or len(os.sched_getaffinity(0)) == 1
    assert len(set(addresses)) > 0.7 * len(addresses)


@pytest.mark.skipif(SANITIZED, reason="the sanitizer has an operator new of its own")
def test_a_plugin_keeps_its_own_operator_new_within_the_cpp_library():
    Path("t.cpp").write_text("""
        #include <cstdlib>
        #include <sstream>
        static unsigned long made;
        void* operator new(unsigned long size) { ++made; return std::malloc(size); }
        void operator delete(void* block) noexcept { std::free(block); }
        extern "C" void bench_stream(unsigned long n) {
          const auto before = made;
          while (n--) { std::ostringstream text; text.width(100); text << 1; }
          if (made == before) std::abort();
        }""")
    assert report("run", "t.cpp")["results"][0]["status"] == "ok"


def test_the_recipe_and_the_phases_are_saved_and_shown():
    services = fixture("host_services")
    table = bench("compare", f"{services}:one", f"{services}:bounded", "--details",
                  "-o", "saved.json").out
    assert all(word in table for word in ("turns of", "sequential_mean", "in long runs"))
    for result in json.loads(Path("saved.json").read_text())["results"]:
        assert result["recipe"]["takes_turns"] and result["recipe"]["long_runs"] >= 1
        assert {"probe", "turns", "long_runs"} <= result["phases_ns"].keys()


def test_workers_start_where_addresses_are_given_out_from_the_bottom():
    bottom_up = ["setarch", "--addr-compat-layout"]
    if subprocess.run([*bottom_up, "true"]).returncode != 0:
        pytest.skip("this container forbids it")
    subprocess.run([*bottom_up, *COMMAND, "run", f"{sample('factorial')}:constant"], check=True,
                   timeout=60)


def test_the_cpp_library_may_lie_outside_the_systems_folders():
    library = subprocess.check_output(["c++", "-print-file-name=libstdc++.so.6"], text=True)
    shutil.copy(library.strip(), ".")
    bench("run", f"{sample('strings')}:concat", env={"LD_LIBRARY_PATH": Path.cwd()})
