"""What the tests of cpp_plugin.cpp and c_plugin.c report, and the samples in other languages."""

import pytest

from harness import BUILD, bench, report
from plugins import plugin


def result(name, code=0):
    operand = f"{plugin('cpp_plugin')}:{name}"
    [only] = report("run", operand, "--iterations", 100, code=code)["results"]
    return only


def test_names_come_from_every_source_file_in_order():
    first = [
        "facts", "value/1", "value/1024", "word/ab", "word/c", "type/char",
        "type/std::array<char, 1 << 4>", "threads/1", "threads/3", "manual", "fresh", "pauses",
        "skips", "bad_throws", "bad_loops_twice"]
    second = ["added/0.5", "added/2.0"]
    # The order of the files is the linker's choice.
    assert bench("list", plugin("cpp_plugin")).out.splitlines() in (
        [*first, *second, "plain"], [*second, *first, "plain"])


def test_setup_runs_once_and_totals_cover_every_slice():
    [facts] = report("run", f"{plugin('cpp_plugin')}:facts", "--max-time", "50ms")["results"]
    rate = facts["iterations_per_second"]
    assert facts["counters"] == pytest.approx({"entries": 1, "thrice": 3, "passes": rate})
    assert facts["bytes_per_second"] == pytest.approx(8 * rate)
    assert facts["items_per_second"] == pytest.approx(2 * rate)
    assert facts["label"] == "a label"


@pytest.mark.parametrize("name, key, expected", [
    ("value/1024", "counters", {"number": 1024}),
    ("word/ab", "label", "ab"),
    ("type/std::array*", "counters", {"size": 16}),
    ("threads/3", "counters", {"indices": 0b111, "count": 3}),
    ("manual", "mean_ns", pytest.approx(250_000)),
    ("fresh", "status", "ok"),
    ("pauses", "status", "ok"),
])
def test_feature(name, key, expected):
    assert result(name)[key] == expected


def test_a_skip_is_no_failure():
    results = report("run", plugin("cpp_plugin"), "--filter", "skips", "--filter", "plain",
                     "--iterations", 1)["results"]
    assert [each["status"] for each in results] == ["skipped", "ok"]


@pytest.mark.parametrize("name, cause", [("bad_throws", "oops"),
                                         ("bad_loops_twice", "second timed loop")])
def test_a_failure_names_its_cause(name, cause):
    assert cause in result(name, code=2)["message"]


def test_the_c_header_reports_throughput():
    [only] = report("run", plugin("c_plugin"), "--iterations", 1000)["results"]
    assert only["items_per_second"] == pytest.approx(only["iterations_per_second"])


def test_one_comparison_ranks_the_languages():
    plugins = sorted((BUILD / "sample_plugins/languages").glob("libcollatz_*.so"))
    if len(plugins) < 2:
        pytest.skip("needs Rust or Go")
    found = report("compare", *plugins, "--max-time", "100ms")
    assert [each["status"] for each in found["results"]] == ["ok"] * len(plugins)
    assert [each["name"] for each in found["comparisons"]] == ["collatz"] * (len(plugins) - 1)
