#!/usr/bin/python3
"""How often, and how soon, each method is right about workloads whose difference is known."""

import argparse
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from contestants import CONTESTANTS, Answer
from programs import BENCH, PROGRAMS, build, neighbours, print_table, timed
from scipy import stats

MARGIN = 0.01
FOR_REFERENCE = ("google",)  # no target names it; it runs every fourth lap


@dataclass
class Trial:
    contestant: str
    test: str
    extra: int  # per cent more work
    answer: Answer


@dataclass
class Rate:
    heading: str
    extras: tuple[int, ...]
    counts: Callable[[Answer, float], bool]  # given the true ratio
    target: float
    is_ceiling: bool = False

    def text(self, trials: list[Trial], is_judged: bool) -> str:
        hits = [self.counts(trial.answer, 1 + trial.extra / 100)
                for trial in trials if trial.extra in self.extras]
        if not hits:
            return "-"
        test = stats.binomtest(sum(hits), len(hits), self.target,
                               "greater" if self.is_ceiling else "less")
        missed = ", missed" if is_judged and test.pvalue < 0.05 else ""
        return f"{statistics.mean(hits):.1%} of {len(hits)}{missed}"


RATES = [
    Rate("identical builds called changed", (0,),
         lambda a, _: a.low > 1 + MARGIN or a.high < 1 - MARGIN, 0.005, is_ceiling=True),
    Rate("interval holds the true ratio", (0, 1, 2), lambda a, true: a.low <= true <= a.high, 0.95),
    Rate("identical builds called `same`", (0,),
         lambda a, _: a.low >= 1 - MARGIN and a.high <= 1 + MARGIN, 0.9),
    Rate("+2% called `slower`", (2,), lambda a, _: a.low > 1 + MARGIN, 0.9),
    Rate("+1%: interval wholly above zero", (1,), lambda a, _: a.low > 1, 0.9),
]


def run_trials(options: argparse.Namespace) -> Iterator[Trial]:
    def plugin(extra: int) -> Path:
        return PROGRAMS / f"lib{options.workloads}_plus{extra}.so"

    tests = options.tests or timed(BENCH, "list", plugin(0))[0].split()
    # Four trials of identical builds to each at +1% and +2%, mixed so that drift meets all alike.
    extras = [0, 0, 1, 0, 0, 2]
    for number in range(options.trials):
        cycle, step = divmod(number, len(extras))
        extra, test = extras[step], tests[(cycle + step) % len(tests)]
        for name in options.contestants:
            if name in FOR_REFERENCE and cycle // len(tests) % 4 != 0:
                continue
            with tempfile.TemporaryDirectory() as folder:
                copies = [Path(shutil.copy(plugin(side), f"{folder}/{index}.so"))
                          for index, side in enumerate((0, extra))]
                trial = Trial(name, test, extra, CONTESTANTS[name](copies[0], copies[1], test))
            print(number, trial, file=sys.stderr)
            yield trial


def show(columns: dict[str, list[Trial]], judged: str = "") -> None:
    rows = [[rate.heading, *(rate.text(trials, name == judged) for name, trials in columns.items())]
            for rate in RATES]
    seconds = [statistics.mean(t.answer.seconds for t in trials) for trials in columns.values()]
    print_table(["", *columns], [*rows, ["mean time", *(f"{value:.2f} s" for value in seconds)]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=600)
    parser.add_argument("--busy", action="store_true", help="beside two memory-hungry processes")
    parser.add_argument("--workloads", choices=["tuned", "other"], default="tuned")
    parser.add_argument("--tests", nargs="+")
    parser.add_argument("--contestants", nargs="+", choices=CONTESTANTS, default=list(CONTESTANTS))
    options = parser.parse_args()

    build()
    with neighbours(2 if options.busy else 0):
        trials = list(run_trials(options))
    show({name: [t for t in trials if t.contestant == name] for name in options.contestants},
         judged="bench")
    first = [trial for trial in trials if trial.contestant == options.contestants[0]]
    show({test: [t for t in first if t.test == test] for test in {t.test: 0 for t in first}})


if __name__ == "__main__":
    main()
