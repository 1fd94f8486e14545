"""The methods on the scoreboard. Each compares one test of two plugins."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from programs import BENCH, PROGRAMS, timed
from scipy import stats


@dataclass
class Answer:
    """A 95% interval of the ratio, and the time that it took."""
    low: float
    high: float
    seconds: float


def bench(baseline: Path, subject: Path, test: str) -> Answer:
    out, seconds, _ = timed(BENCH, "compare", baseline, subject, "--filter", test,
                            "--format", "json")
    low, high = json.loads(out)["comparisons"][0]["interval"]
    return Answer(low, high or math.inf, seconds)


def paired_peer(baseline: Path, subject: Path, test: str) -> Answer:
    """The sign test's interval of the median."""
    out, seconds, _ = timed(PROGRAMS / "paired_peer", baseline, subject, test)
    logs = sorted(map(float, out.split()))
    cut = int(stats.binom.ppf(0.025, len(logs), 0.5)) - 1
    return Answer(math.exp(logs[cut]), math.exp(logs[-1 - cut]), seconds)


def google_times(plugin: Path, test: str, *flags: str) -> tuple[list[float], float]:
    out, seconds, _ = timed(PROGRAMS / "google_peer", plugin, test, "--benchmark_format=json",
                            *flags)
    rows = json.loads(out)["benchmarks"]
    return [row["real_time"] for row in rows if row["run_type"] == "iteration"], seconds


def google_benchmark(baseline: Path, subject: Path, test: str) -> Answer:
    """The ratios that a U test does not reject (Hodges and Lehmann)."""
    flags = "--benchmark_repetitions=10", "--benchmark_min_time=0.04"
    below, first_seconds = google_times(baseline, test, *flags)
    above, second_seconds = google_times(subject, test, *flags)
    ratios = sorted(a / b for a in above for b in below)
    critical_u = 23  # for ten samples a side, two-sided at 5%
    return Answer(ratios[critical_u], ratios[-1 - critical_u], first_seconds + second_seconds)


CONTESTANTS: dict[str, Callable[[Path, Path, str], Answer]] = {
    "bench": bench,
    "paired": paired_peer,
    "google": google_benchmark,
}
