#!/usr/bin/python3
"""Checks a suite of 200 tests against a copy of itself, and against one with a slower test."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from programs import BENCH, PROGRAMS, build, print_table, timed


def check(subject: str, baseline: str, *flags: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        new, old = (shutil.copy(PROGRAMS / f"lib{name}.so", Path(folder, copy))
                    for name, copy in ((subject, "new.so"), (baseline, "old.so")))
        out, seconds, code = timed(BENCH, "check", new, "as-fast-as", old, "--margin", "3%",
                                   "--format", "json", *flags, codes=(0, 1, 3))
    comparisons = json.loads(out)["comparisons"]
    not_passed = [one["name"] for one in comparisons if not one["passed"]]
    return [subject, str(len(comparisons)), str(code), f"{seconds:.1f} s", " ".join(not_passed)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    runs = parser.parse_args().runs
    build()
    rows = [check("big_suite", "big_suite") for _ in range(runs)]
    rows.append(check("big_suite_one_slower", "big_suite"))
    rows += [check("tuned_plus0", "tuned_plus0", "--filter", "chase") for _ in range(runs)]
    rows += [check("small_copies", "small_copies") for _ in range(runs)]
    print_table(["subject", "tests", "exit code", "time", "not passed"], rows)


if __name__ == "__main__":
    main()
