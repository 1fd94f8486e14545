"""Recorded times of other tools, through the commands."""

import json
from pathlib import Path

import pytest

from harness import bench, refusal, report, warning_codes


def gbench(times_ms):
    return json.dumps({"benchmarks": [
        {"name": "a", "real_time": time, "time_unit": "ms"} for time in times_ms]})


def go(times_ms):
    return "pkg: a\n" + "".join(f"BenchmarkA-8 100 {time * 1e6} ns/op\n" for time in times_ms)


def hyperfine(times_ms):
    return json.dumps({"results": [{"command": "a", "times": [time / 1e3 for time in times_ms]}]})


def number_list(times_ms):
    return "time\n" + "\n".join(map(str, times_ms))


@pytest.mark.parametrize("write", [gbench, go, hyperfine, number_list])
def test_a_powershell_file_compares_with_standard_input(write):
    times = [9.9, 10, 10.1] * 4
    Path("old").write_text(write(times), encoding="utf-16", newline="\r\n")
    found = report("compare", "old", "-", stdin=write([2 * time for time in times]))
    [comparison] = found["comparisons"]
    assert (comparison["verdict"], comparison["paired"]) == ("slower", False)
    assert comparison["ratio"] == pytest.approx(2)


def test_single_samples_give_a_ratio_and_no_verdict():
    Path("old").write_text(gbench([1]))
    [comparison] = report("compare", "old", "-", stdin=gbench([3]))["comparisons"]
    assert (comparison["ratio"], comparison["verdict"]) == (3, "undecided")


def test_a_failed_command_does_not_pass_as_fast():
    Path("old").write_text(hyperfine([10, 11, 12]))
    failed = {"results": [{"command": "a", "times": [0, 0, 0], "exit_codes": [127] * 3}]}
    outcome = bench("check", "-", "faster-than", "old", stdin=json.dumps(failed), code=2)
    assert "exit code 127" in outcome.out + outcome.err


def test_bad_files_are_refused_by_name():
    Path("cut.json").write_text(gbench([1, 2])[:-9])
    assert "cut.json: line 1: the JSON is cut off" in refusal("report", "cut.json")
    Path("picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "picture: not a plugin, and no recorded times" in refusal("compare", "picture")
    with open("huge", "wb") as huge:
        huge.truncate((256 << 20) + 1)
    assert "limit of 256 MiB" in refusal("report", "huge")


def test_report_names_a_missing_shard():
    for index in 1, 3:
        Path(f"{index}.json").write_text(json.dumps({
            "format": "bench/1", "shard": {"index": index, "count": 3},
            "results": [{"name": f"test{index}", "samples_ns": [1, 2]}]}))
    merged = report("report", "3.json", "1.json", code=None)
    assert [result["name"] for result in merged["results"]] == ["test1", "test3"]
    assert merged["partial"] and warning_codes(merged) == ["missing_shards"]
