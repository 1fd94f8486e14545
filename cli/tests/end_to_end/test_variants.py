"""Families that share sizes, and several builds of one suite."""

from harness import SOURCE, bench, posix_only, report
from saved_suites import result, save, save_sides

SIZES = 16, 256, 4096


def families(file="count.json", **times):
    return save(file, [result(f"{family}/{size}", "count.so", time)
                       for family, row in times.items() for size, time in zip(SIZES, row)])


def rows(*arguments, **options):
    return [" ".join(line.split()) for line in bench(*arguments, **options).out.splitlines()]


def pairs(found):
    return [(found["results"][one["baseline"]]["name"], one["name"])
            for one in found["comparisons"]]


def test_families_are_compared_size_by_size():
    file = families(loop=[10, 200, 4000], swar=[20, 100, 1000], simd=[40, 101, 500])
    lines = rows("compare", file)
    assert lines[0].startswith("Baseline: loop. Subject: swar, simd.")
    assert lines[2:6] == ["size loop swar simd winner lead",
                          "16 10.0 ns 20.0 ns 40.0 ns loop 2.000x",
                          "256 200 ns 100 ns 101 ns swar or simd",
                          "4,096 4.00 us 1.00 us 500 ns simd 2.000x"]
    assert "Geometric mean of the ratios: 0.630 for swar, 0.632 for simd" in lines
    assert "From a size of about 64, swar is faster than loop." in lines
    assert lines[-1] == "loop wins at 1 of 3 sizes, simd at 1"
    assert any(line.startswith("swar/256 loop/256 200 ns 100 ns 0.500 [")
               for line in rows("compare", file, "--details"))


def test_two_globs_are_named_by_their_families():
    file = families(loop=[10, 200, 4000], swar=[20, 100, 1000])
    sides = f"{file}:loop/*", f"{file}:swar/*"
    assert rows("compare", *sides)[-1] == "swar wins at 2 of 3 sizes, loop at 1"
    gate = rows("check", sides[1], "faster-than", sides[0], code=1)
    assert gate[0].startswith("Baseline: loop. Subject: swar.")
    assert gate[3].startswith("swar/16 loop/16 ") and gate[3].endswith("FAILED")


def test_a_test_without_a_rival_is_only_timed():
    found = report("compare", families(loop=[10, 200], swar=[20, 100, 1000]))
    assert pairs(found) == [("loop/16", "swar/16"), ("loop/256", "swar/256")]
    assert found["results"][-1]["name"] == "swar/4096"


def test_one_family_or_one_size_is_ranked():
    assert pairs(report("compare", families(loop=[1, 2, 3]))) == [
        ("loop/16", "loop/256"), ("loop/16", "loop/4096")]
    assert rows("compare", families(a=[1], b=[2], c=[3]))[2].startswith("rank ")


def test_the_shards_of_families_merge_into_one_table():
    file = families(loop=[10, 200, 4000], swar=[20, 100, 1000], simd=[40, 101, 500])
    for shard in 1, 2:
        bench("compare", file, "--shard", f"{shard}/2", "-o", f"{shard}.json")
    assert rows("report", "1.json", "2.json")[-1] in (
        "loop wins at 1 of 3 sizes, simd at 1", "simd wins at 1 of 3 sizes, loop at 1")


@posix_only
def test_live_families_are_paired_at_each_size():
    found = report("compare", SOURCE / "sample_plugins/languages/sorting.cpp", "--max-time", "10ms")
    assert found["comparisons"] and all(one["paired"] for one in found["comparisons"])
    assert all(one.split("/")[1] == other.split("/")[1] for one, other in pairs(found))


def test_several_builds_get_a_column_and_a_mean_each():
    old, new = save_sides({"a": 2, "b": 8})
    third = save("third.json", [result("a", "third.so", 50), result("b", "third.so", 50)])
    lines = rows("compare", old, new, third)
    assert lines[2:5] == ["test old.json new.json third.json",
                          "a 100 ns 2.000 slower 0.500 faster",
                          "b 100 ns 8.000 slower 0.500 faster"]
    assert "Geometric mean of the ratios: 4.000 for new.json, 0.500 for third.json" in lines
