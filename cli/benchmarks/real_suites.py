#!/usr/bin/python3
"""Real suites against a harmless edit and a planted slowdown, in turns with release 0.1.0."""

import argparse
import json
import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from debian_suites import FOLDER, SUITES, Suite, build_suite, run
from programs import BENCH, SOURCE, build, print_table, timed

RELEASE = "2a28f6d"


@dataclass
class Outcome:
    seconds: float
    code: int
    verdicts: list[str]
    not_passed: list[str]


def released_bench() -> Path:
    folder = FOLDER / RELEASE
    if not (folder / "build/bench").exists():
        run("git", "clone", "-q", SOURCE, folder, folder=FOLDER)
        run("git", "checkout", "-q", RELEASE, folder=folder)
        run("cmake", "-B", "build", "-G", "Ninja", "-DBUILD_TESTING=OFF", folder=folder)
        run("cmake", "--build", "build", "--target", "bench", folder=folder)
    return folder / "build/bench"


def measure(program: Path, suite: Suite, job: str, flags: list[str]) -> Outcome:
    os.chdir(suite.root)
    subject = suite.plugin("planted" if job == "planted" else "harmless")
    words = (["compare", suite.plugin("base"), subject] if job == "compare" else
             ["check", subject, "as-fast-as", suite.plugin("base"), "--margin", "3%"])
    out, seconds, code = timed(program, *words, *flags, "--format", "json", codes=(0, 1, 3))
    found = json.loads(out)["comparisons"]
    outcome = Outcome(seconds, code, [one["verdict"] for one in found],
                      [f"{one['name']}={one['ratio']:.3f}" for one in found
                       if not one.get("passed", True)])
    print(program, suite.name, job, f"{seconds:.1f} s", code, outcome.not_passed, file=sys.stderr)
    return outcome


def cell(job: str, outcomes: list[Outcome]) -> str:
    if not outcomes:
        return "-"
    time = f"{statistics.mean(one.seconds for one in outcomes):.1f} s"
    verdicts = [verdict for one in outcomes for verdict in one.verdicts]
    if job == "compare":
        changed = len(verdicts) - verdicts.count("same") - verdicts.count("undecided")
        return (f"{time}; {verdicts.count('undecided')} undecided and {changed} changed "
                f"of {len(verdicts)}")
    wanted = 1 if job == "planted" else 0
    right = sum(one.code == wanted for one in outcomes)
    return f"{time}; exit {wanted} in {right} of {len(outcomes)}"


def main() -> None:
    jobs = ["compare", "check", "planted"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--release-runs", type=int, default=1, help="so many beside 0.1.0")
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=jobs)
    parser.add_argument("--shard", default="1/1", help="only this part of each suite")
    parser.add_argument("--only-planted-test", action="store_true")
    options = parser.parse_args()
    build()
    for suite in SUITES:
        build_suite(suite)
    release = released_bench()

    rows = []
    for job in options.jobs:
        for suite in SUITES:
            flags = ["--shard", options.shard]
            if job == "planted" and options.only_planted_test:
                flags = ["--filter", suite.slowed_function]
            ours, theirs = [], []
            for number in range(options.runs):
                ours.append(measure(BENCH, suite, job, flags))
                if number < options.release_runs:
                    theirs.append(measure(release, suite, job, flags))
            rows.append([job, suite.name, cell(job, ours), cell(job, theirs)])
    print_table(["", "suite", "bench", "0.1.0"], rows)


if __name__ == "__main__":
    main()
