#!/usr/bin/python3
"""`bench run` at its defaults, beside Google Benchmark at its own and one plain loop of 0.5 s."""

import argparse
import json
import statistics

from contestants import google_times
from programs import BENCH, PROGRAMS, build, print_table, timed

PLUGIN = PROGRAMS / "libtuned_plus0.so"


def bench_run(test: str, *flags: object) -> tuple[float, float]:
    out, seconds, _ = timed(BENCH, "run", f"{PLUGIN}:{test}", "--format", "json", *flags)
    return json.loads(out)["results"][0]["mean_ns"], seconds


def time_and_spread(runs: list[tuple[float, float]]) -> list[str]:
    figures, seconds = zip(*runs)
    return [f"{statistics.mean(seconds):.2f} s",
            f"{statistics.stdev(figures) / statistics.mean(figures):.1%}"]


def row_for(test: str, runs: int) -> list[str]:
    ours, theirs, gaps = [], [], []
    for run in range(runs):
        ours.append(bench_run(test))
        (figure,), seconds = google_times(PLUGIN, test)
        theirs.append((figure, seconds))
        if run % 4 == 0:
            long_loop, _ = bench_run(test, "--iterations", round(5e8 / figure), "--warmup")
            gaps.append(ours[-1][0] / long_loop - 1)
    return [test, *time_and_spread(ours), *time_and_spread(theirs),
            f"{statistics.median(gaps):+.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    runs = parser.parse_args().runs
    build()
    print_table(["test", "bench: time", "spread", "Google: time", "spread", "against a long loop"],
                [row_for(test, runs) for test in timed(BENCH, "list", PLUGIN)[0].split()])


if __name__ == "__main__":
    main()
