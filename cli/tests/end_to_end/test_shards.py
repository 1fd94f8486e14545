"""--shard, merging and --total-time."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import COMMAND, bench, posix_only, refusal, report, sample, warning_codes
from saved_suites import result, save, save_sides

QUICK = ("--samples", "2", "--iterations", "1")


def names(items):
    return sorted(item["name"] for item in items)


def save_shards(count, *arguments):
    files = [f"shard-{index}.json" for index in range(1, count + 1)]
    for index, file in enumerate(files, 1):
        bench(*arguments, "--shard", f"{index}/{count}", "-o", file, code=None)
    return files


@posix_only
@pytest.mark.skipif(not shutil.which("parallel"), reason="needs GNU parallel")
def test_two_shards_under_parallel_merge_into_the_tests_of_one_run():
    arguments = ["compare", str(sample("compression")), str(sample("compression")), *QUICK]
    command = shlex.join([*COMMAND, *arguments]) + " -q --shard {}/2 -o shard-{}.json"
    subprocess.run(["parallel", command, ":::", "1", "2"], check=True)
    merged, whole = report("report", "shard-2.json", "shard-1.json"), report(*arguments)
    assert names(merged["comparisons"]) == names(whole["comparisons"])
    assert names(merged["results"]) == names(whole["results"])
    assert all(one["paired"] for one in merged["comparisons"])
    assert "missing_shards" not in warning_codes(merged)
    sizes = [len(report("report", f"shard-{index}.json")["comparisons"]) for index in (1, 2)]
    assert min(sizes) > 0 and max(sizes) - min(sizes) <= 1


def test_the_order_of_the_tests_does_not_change_the_split():
    results = [result(name, "a.so", 1) for name in "cadeb"]
    for file in save("one.json", results), save("other.json", results[::-1]):
        assert names(report("run", file, "--shard", "2/3")["results"]) == ["b", "e"]


def test_shards_are_judged_as_parts_of_the_whole_suite():
    drift = 1.1
    sides = save_sides({f"test{step:02}": drift * (1.011 + step / 5000) for step in range(20)})
    whole = report("compare", *sides)["comparisons"]
    files = save_shards(4, "compare", *sides)

    def judged(comparisons):
        return {one["name"]: (one["verdict"], one["interval"]) for one in comparisons}

    assert judged(report("report", *files)["comparisons"]) == judged(whole)
    assert judged(report("report", files[0])["comparisons"]).items() < judged(whole).items()
    # The suite's size matters: the last of these is slower when it is asked about alone.
    undecided = [one["name"] for one in whole if one["verdict"] == "undecided"]
    alone = report("compare", *sides, "--filter", undecided[-1])["comparisons"]
    assert alone[0]["verdict"] == "slower"


def test_check_gates_on_the_merged_file_and_report_does_not():
    old, new = save_sides({"a": 1, "b": 1.2, "c": 1})
    bench("report", *save_shards(2, "check", new, "as-fast-as", old), "-o", "merged.json")
    bench("check", "merged.json", code=1)
    bench("check", "merged.json", "--margin", "50%")


@pytest.mark.parametrize("given, missing", [
    ([0, 2], "shard 2 of 3"),
    ([0], "shards 2-3 of 3"),
])
def test_a_missing_shard_is_named_and_fails_the_gate(given, missing):
    files = save_shards(3, "compare", *save_sides({"a": 1, "b": 1, "c": 1}))
    merging = bench("report", *(files[index] for index in given), "-o", "merged.json")
    assert missing in merging.out + merging.err
    gate = bench("check", "merged.json", code=2)
    assert missing in gate.out + gate.err


def test_a_lone_shard_says_that_it_is_one():
    old, new = save_sides({"a": 1, "b": 1})
    first, _ = save_shards(2, "compare", old, new)
    assert "shard 2 of 2" in bench("check", first, code=2).out
    assert "shard 2 of 2" in bench("report", first, "--format", "csv").err
    bench("run", old, "--shard", "1/2", "-o", "half.json")
    assert "one_shard" in warning_codes(report("compare", "half.json", new))


def test_a_test_that_is_gone_fails_the_gate_after_a_merge():
    old, new = save_sides({"a": 1, "b": 1, "c": 1})
    save(new, json.loads(Path(new).read_text())["results"][:2])
    bench("report", *save_shards(2, "compare", old, new), "-o", "merged.json")
    assert "check c" in bench("check", "merged.json", code=2).err


def test_more_shards_than_tests():
    old, new = save_sides({"a": 1, "b": 1})
    assert report("check", new, "as-fast-as", old, "--shard", "3/3")["comparisons"] == []
    bench("report", *save_shards(3, "compare", old, new), "-o", "merged.json")
    assert names(report("check", "merged.json")["comparisons"]) == ["a", "b"]


def test_shards_that_do_not_belong_together():
    sides = save_sides({"a": 1, "b": 1})
    first, _ = save_shards(2, "compare", *sides)
    bench("compare", *sides, "--shard", "2/3", "-o", "other.json")
    assert "twice" in refusal("report", first, first)
    assert "do not fit" in refusal("report", first, "other.json")
    assert "--shard" in refusal("compare", *sides, "--shard", "3/2")


def test_total_time_cuts_short_tests_that_could_take_hours():
    plugin = sample("strings")
    comparisons = report("compare", plugin, plugin, "--margin", "0.000001%", "--max-time", "3600s",
                         "--iterations", "10_000", "--total-time", "300ms")["comparisons"]
    assert names(comparisons) == sorted(bench("list", plugin).out.splitlines())
    assert all(one["interval"] for one in comparisons)
