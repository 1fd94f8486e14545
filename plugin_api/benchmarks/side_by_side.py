"""Times one suite under Google Benchmark and under bench, in turns, and prints the medians."""

import argparse
import json
import statistics
import subprocess
from collections import defaultdict
from typing import Any


def json_of(*command: str) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench")
    parser.add_argument("plugin")
    parser.add_argument("original", help="the same suite, linked with Google Benchmark")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()

    theirs: dict[str, list[float]] = defaultdict(list)
    ours: dict[str, list[float]] = defaultdict(list)
    for _ in range(options.rounds):
        report = json_of(options.original, "--benchmark_format=json", "--benchmark_min_time=0.1")
        for row in report["benchmarks"]:
            theirs[row["name"]].append(row["real_time"])
        for row in json_of(options.bench, "run", options.plugin, "--format", "json")["results"]:
            ours[row["name"]].append(row["mean_ns"])

    print(f"{'ns per iteration':46}{'Google':>10}{'bench':>10}{'ratio':>8}")
    for name in theirs:
        their_time, our_time = statistics.median(theirs[name]), statistics.median(ours[name])
        print(f"{name:46}{their_time:10.3f}{our_time:10.3f}{our_time / their_time:8.3f}")


if __name__ == "__main__":
    main()
