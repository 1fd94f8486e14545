#!/usr/bin/python3
"""The time and memory of bench's own work, at a usual size and at ten times that."""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from programs import BENCH, PROGRAMS, build, print_table, timed

COMPARE_PY = "/usr/share/benchmark/compare.py"
FORMATS = "table json tsv csv markdown html junit gbench gobench github-action".split()


def cost(*command: object, runs: int = 1, code: int = 0) -> tuple[float, float]:
    """The median seconds, and the peak megabytes."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-qf", "%M", "-o", "peak", *map(str, command)],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds.append(time.perf_counter() - start)
        assert done.returncode == code, done
    return statistics.median(seconds), int(Path("peak").read_text()) * 1024 / 1e6


def cell(*command: object, runs: int = 1, code: int = 0) -> str:
    seconds, megabytes = cost(*command, runs=runs, code=code)
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms, {megabytes:.0f} MB"


def plugin_of(tests: int) -> str:
    body = "(unsigned long n) { while (n--) __asm__ volatile(\"\"); }"
    Path("tests.c").write_text("\n".join(f"void bench_t{i}{body}" for i in range(tests)))
    timed(BENCH, "build", "tests.c", "-o", f"{tests}.so", "--flags", "-O1")
    return f"./{tests}.so"


def google_file(name: str, tests: int) -> str:
    rows = [{"name": f"test_{test}", "run_name": f"test_{test}", "run_type": "iteration",
             "iterations": 1000, "real_time": value, "cpu_time": value, "time_unit": "ns"}
            for test in range(tests) for value in (random.gauss(100, 2) for _ in range(30))]
    Path(name).write_text(json.dumps({"context": {}, "benchmarks": rows}))
    return name


def saved_comparison(megabytes: int) -> str:
    for name in "old", "new":
        results = [{"name": f"test_{test}", "samples_ns": [random.gauss(100, 2) for _ in range(30)]}
                   for test in range(megabytes * 435)]
        Path(name).write_text(json.dumps({"format": "bench/1", "results": results}))
    timed(BENCH, "compare", "old", "new", "-qo", f"{megabytes}.json")
    return f"{megabytes}.json"


def starting() -> None:
    small = plugin_of(10)
    google = PROGRAMS / "google_peer", small, "t1"
    print_table(["job", "bench", "Google Benchmark"], [
        [job, cell(BENCH, *ours, runs=51), cell(*google, theirs, runs=51)]
        for job, ours, theirs in [
            ("`--version`", ["--version"], "--benchmark_list_tests"),
            ("`list`", ["list", small], "--benchmark_list_tests"),
            ("`run --iterations 1`", ["run", f"{small}:t1", "--iterations", "1"],
             "--benchmark_min_time=1e-9")]])
    plugins = plugin_of(1000), plugin_of(10_000)
    print_table(["job", "1,000 tests", "10,000 tests"], [
        ["`list`", *(cell(BENCH, "list", plugin, runs=11) for plugin in plugins)],
        ["`run` of one", *(cell(BENCH, "run", f"{plugin}:t1", runs=3) for plugin in plugins)],
        ["`run --iterations 1` of 100",
         *(cell(BENCH, "run", f"{plugin}:t1??", "--iterations", 1, runs=3) for plugin in plugins)]])


def comparing() -> None:
    pairs = [[google_file(f"{side}{size}.json", size) for side in "ab"] for size in (1000, 10000)]
    print_table(["two Google Benchmark files, 30 samples a test", "1,000 tests", "10,000 tests"], [
        ["`compare`", *(cell(BENCH, "compare", *pair, runs=3) for pair in pairs)],
        ["`check`", *(cell(BENCH, "check", new, "as-fast-as", old, "--margin", "15%")
                      for old, new in pairs)],
        ["`compare.py`", cell("/usr/bin/python3", COMPARE_PY, "benchmarks", *pairs[0]), "not run"]])


def reporting() -> None:
    files = [saved_comparison(megabytes) for megabytes in (10, 100)]
    print_table(["`report --format`", *(f"{os.path.getsize(file) / 1e6:.0f} MB" for file in files)],
                [[name, *(cell(BENCH, "report", file, "--format", name) for file in files)]
                 for name in FORMATS])


def refusing() -> None:
    with open("size", "wb") as file:
        file.truncate(10**9)
    Path("depth").write_text('{"a":' * 10**6)
    Path("tests").write_text("".join(f"BenchmarkT{i} 1 1 ns/op\n" for i in range(600_000)))
    Path("samples").write_text("1\n" * 21_000_000)
    limited = "sh", "-c", 'ulimit -v 1000000; "$@" 2>&1 | grep -q limit', "sh", BENCH, "report"
    print_table(["past the limit on", "refused, under `ulimit -v 1000000`, in"],
                [[name, cell(*limited, name)] for name in ("size", "depth", "tests", "samples")])


def lasting() -> None:
    """The parent alone, through a comparison that never ends by itself."""
    plugin = PROGRAMS / "libbig_suite.so"
    run = subprocess.Popen([BENCH, "compare", plugin, plugin, "--margin", "0", "--total-time",
                            "10min", "-q"])
    peak = ""
    while run.poll() is None:
        peak = Path(f"/proc/{run.pid}/status").read_text().partition("VmHWM:")[2] or peak
        time.sleep(0.5)
    print(f"The parent's peak over ten minutes: {int(peak.split()[0]) * 1024 / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lasting", action="store_true", help="only the ten-minute run")
    parts = [lasting] if parser.parse_args().lasting else [starting, comparing, reporting, refusing]
    build()
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in parts:
            part()


if __name__ == "__main__":
    main()
