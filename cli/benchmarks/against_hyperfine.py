#!/usr/bin/python3
"""`bench compare --commands` beside hyperfine, on real commands with the same input or 5% more."""

import argparse
import json
import os
import random
import statistics
import tempfile
from pathlib import Path

from programs import BENCH, build, neighbours, print_table, timed
from scipy import stats

COMMANDS = {"md5sum": 0.001, "sha1sum": 0.005, "gzip -1 -c": 0.02, "gzip -6 -c": 0.1, "xz -1 -c": 1}


def write_input(name: str, size: float) -> str:
    Path(name).write_text(random.Random(1).randbytes(int(size) // 2).hex())
    return name


def time_of(command: str) -> float:
    out, _, _ = timed(BENCH, "run", "--commands", command, "--max-time", "300ms", "--format",
                      "json")
    return float(min(json.loads(out)["results"][0]["samples_ns"])) / 1e9


def inputs_for(command: str, seconds: float) -> dict[float, str]:
    """By the true ratio. A longer input pays for 5% of the program's start too."""
    start = time_of(f"{command} {write_input('empty', 0)}")
    each = (time_of(f"{command} {write_input('trial', 1e6)}") - start) / 1e6
    size = max(seconds - start, seconds / 4) / each
    write_input("base", size)
    return {1: write_input("same", size),
            1.05: write_input("more", size + 0.05 * (size + start / each))}


def ours(first: str, second: str) -> tuple[bool, bool, float]:
    """Whether it calls them changed, whether the second slower, and the time taken."""
    out, seconds, _ = timed(BENCH, "compare", "--commands", first, second, "--format", "json")
    verdict = json.loads(out)["comparisons"][0]["verdict"]
    return verdict in ("slower", "faster"), verdict == "slower", seconds


def theirs(first: str, second: str) -> tuple[bool, bool, float]:
    """By Welch's t test at 5%."""
    _, seconds, _ = timed("hyperfine", first, second, "--export-json", "times.json")
    test = stats.ttest_ind(*(result["times"] for result in
                             json.loads(Path("times.json").read_text())["results"]),
                           equal_var=False)
    return test.pvalue < 0.05, test.pvalue < 0.05 and test.statistic < 0, seconds


def cells(command: str, inputs: dict[float, str], trials: list[int], is_ours: bool) -> list[str]:
    same, more = ([(ours if is_ours else theirs)(f"{command} base", f"{command} {inputs[ratio]}")
                   for _ in range(count)] for ratio, count in zip(inputs, trials))
    return [f"{sum(one[0] for one in same)} of {len(same)}",
            f"{sum(one[1] for one in more)} of {len(more)}",
            f"{statistics.mean(one[2] for one in same + more):.1f} s"]


def own_cost() -> None:
    rows = []
    for _ in range(5):
        rows.append([timed(BENCH, "run", "--commands", "true", "--samples", 1000, "-q")[1],
                     timed("hyperfine", "-N", "--runs", 1000, "true")[1]])
    print_table(["a run of `true`, with the tool's own work", "`hyperfine -N`"],
                [[f"{statistics.median(column):.3f} ms" for column in zip(*rows)]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--busy", action="store_true", help="beside two memory-hungry processes")
    parser.add_argument("--trials", type=int, nargs=2, default=[24, 5], metavar=("SAME", "MORE"),
                        help="for each command; the slowest gets a sixth")
    options = parser.parse_args()
    build()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for command, seconds in COMMANDS.items():
            inputs = inputs_for(command, seconds)
            trials = [count if seconds < 1 else -(-count // 6) for count in options.trials]
            with neighbours(2 if options.busy else 0):
                rows.append([f"`{command}`, {seconds * 1000:g} ms",
                             *cells(command, inputs, trials, True),
                             *cells(command, inputs, [1, 1], False)])
        headings = ["same called changed", "+5% found", "time"]
        print_table(["", *headings, *(f"hyperfine: {one}" for one in headings)], rows)
        if not options.busy:
            own_cost()


if __name__ == "__main__":
    main()
