"""Builds and runs what the benchmarks need."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BENCH_BUILD", SOURCE / "build"))
BENCH = BUILD / "bench"
PROGRAMS = BUILD / "cli/benchmarks"


def build() -> None:
    """BENCH_BUILD names a finished build to use instead."""
    if "BENCH_BUILD" in os.environ:
        return
    for command in (["cmake", "-S", str(SOURCE), "-B", str(BUILD)],
                    ["cmake", "--build", str(BUILD), "--target", "benchmark_programs"]):
        subprocess.run(command, stdout=sys.stderr, check=True)


def timed(*command: object, codes: Iterable[int] = (0,)) -> tuple[str, float, int]:
    """A whole process's standard output, seconds and exit code."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode not in codes:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout, seconds, done.returncode


@contextlib.contextmanager
def neighbours(count: int) -> Iterator[None]:
    running = [subprocess.Popen(PROGRAMS / "neighbour") for _ in range(count)]
    try:
        yield
    finally:
        for process in running:
            process.kill()
            process.wait()


def print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    for row in headings, ["---"] * len(headings), *rows:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
