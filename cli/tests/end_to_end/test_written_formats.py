"""Each format is read back by a parser that is not ours."""

import csv
import html
import io
import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import SOURCE, bench, report
from saved_suites import AWKWARD_NAMES, result, save, save_sides

COMPARE_PY = "/usr/share/benchmark/compare.py"
RATIOS = {"steady": 1, "slow": 2, "quick": 0.5}


def written(name, *arguments, code=0):
    return bench(*arguments, "--format", name, code=code).out


def awkward_suite():
    return save("awkward.json", [result(name, "a.so", 100) for name in AWKWARD_NAMES])


def mixed_suite():
    return save("mixed.json", [
        result("good", "a.so", 100, bytes_per_second=2e6, counters={"name": 1, "hits": 3}),
        result("broken", "a.so", 100, status="failed", message="it <crashed>"),
        result("absent", "a.so", 100, status="skipped", message="no AVX"),
    ])


def csv_rows(*arguments, code=0):
    return list(csv.DictReader(io.StringIO(written("csv", *arguments, code=code))))


def junit_suite(*arguments, code=0):
    return ElementTree.fromstring(written("junit", *arguments, code=code))[0]


def rendered_markdown(*arguments):
    extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
    return subprocess.check_output(["cmark-gfm", "--unsafe", *extensions], encoding="utf-8",
                                   input=written("markdown", *arguments))


def test_json_keeps_numbers_and_names_exactly():
    samples = [0.1 + 0.2, 1 / 3, 123456789.12345679, 1e-7, 1e15]
    names = [*AWKWARD_NAMES, "a\x00\x1b\n"]
    file = save("in.json", [result(name, "a.so", 1, samples_ns=samples) for name in names])
    results = report("report", file)["results"]
    assert [(r["name"], r["samples_ns"]) for r in results] == [(name, samples) for name in names]


def test_json_has_null_for_an_infinite_ratio():
    Path("a").write_text("4\n" * 7 + "3\n" * 3)
    Path("b").write_text("0\n" * 10)
    found = report("check", "a", "faster-than", "b", code=1)
    comparison = found["comparisons"][0]
    assert (comparison["ratio"], comparison["passed"]) == (None, False)
    assert found["results"][comparison["subject"]]["stddev_ns"] == pytest.approx(483045.89153964794)


def test_every_json_key_is_in_the_manual():
    def keys(value):
        if isinstance(value, dict):
            inner = {**value, "machine": None, "origins": list(value.get("origins", {}).values())}
            return set(value).union(*map(keys, inner.values()))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    old, new = save_sides({"f/1": 0.5, "f/10": 0.7, "f/100": 2, "f/1000": 3})
    found = report("check", new, "as-fast-as", old, code=1)
    manual = (SOURCE / "docs/output.md").read_text(encoding="utf-8")
    assert found["crossovers"]
    assert {key for key in keys(found) if f"`{key}`" not in manual} == set()


def test_csv_gives_a_comparison_on_its_subjects_row():
    rows = {(r["name"], r["verdict"]): r for r in csv_rows("compare", *save_sides(RATIOS))}
    assert float(rows["slow", "slower"]["ratio"]) == pytest.approx(2)
    assert float(rows["slow", ""]["mean_ns"]) == pytest.approx(100)
    assert rows["slow", ""]["allocations"] == ""


def test_csv_keeps_names_text():
    names = [row["name"] for row in csv_rows("report", awkward_suite())]
    assert names == [name.replace("=1+1", "'=1+1") for name in AWKWARD_NAMES]


def tsv_rows(*arguments, code=0):
    return list(csv.reader(io.StringIO(written("tsv", *arguments, code=code)), delimiter="\t"))


def test_tsv_sorts_by_its_plain_numbers():
    times = {"middle": 1500, "long": 2e16, "short": 0.00001}
    bench("report", save("in.json", [result(name, "a.so", time) for name, time in times.items()]),
          "-o", "out.tsv")
    names = subprocess.check_output("tail -n +2 out.tsv | sort -n -k 3 | cut -f 1", shell=True)
    assert names.split() == [b"short", b"middle", b"long"]


def test_tsv_gives_each_row_a_verdict():
    old, new = save_sides({"slow": 2, "quick": 0.5})
    header, *rows = tsv_rows("compare", old, new)
    assert header == ["name", "operand", "mean_ns", "ratio", "ratio_low", "ratio_high", "verdict"]
    assert [row[:4] + row[6:] for row in rows[:2]] == [
        ["slow", old, "100", "", "baseline"], ["slow", new, "200", "2", "slower"]]
    checked = tsv_rows("check", new, "as-fast-as", old, code=1)
    assert [row[6] for row in checked[2::2]] == ["failed", "passed"]
    assert [row[6] for row in tsv_rows("report", mixed_suite())[1:]] == ["ok", "error", "skipped"]


def test_tsv_keeps_names_text():
    names = {"a\tb\nc": "a\\tb\\nc", "=1+1": "'=1+1", '"=1+1"': "'\"=1+1\"", 'a,"b"': 'a,"b"'}
    rows = tsv_rows("report", save("in.json", [result(name, "a.so", 1) for name in names]))
    assert [row[0] for row in rows[1:]] == list(names.values())


def test_markdown_puts_changes_first_and_folds_the_rest():
    page = rendered_markdown("compare", *save_sides(RATIOS))
    parts = [">slow<", ">quick<", "<details>", ">steady<", "</details>"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_markdown_keeps_names_text():
    page = rendered_markdown("report", awkward_suite())
    assert "@user" not in page and "#1" not in page
    cells = re.findall(r"<tr>\n<td[^>]*>([^<]*)</td>", page.replace("<!---->", ""))
    assert [html.unescape(cell) for cell in cells] == AWKWARD_NAMES


def test_junit_fails_only_false_claims():
    old, new = save_sides(RATIOS)
    suite = junit_suite("check", new, "as-fast-as", old, code=1)
    outcomes = {case.get("name"): case[0].tag for case in suite.iter("testcase")}
    assert outcomes == {"steady": "system-out", "slow": "failure", "quick": "system-out"}
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
    assert junit_suite("compare", old, new).get("failures") == "0"


def test_junit_gives_the_reason_for_errors_and_skips():
    suite = junit_suite("report", mixed_suite(), code=None)
    error = suite.find("testcase/error")
    assert error.get("message") == error.text == "it <crashed>"
    assert suite.find("testcase/skipped").text == "no AVX"


def test_junit_keeps_names_text():
    cases = junit_suite("report", awkward_suite()).iter("testcase")
    assert [case.get("name") for case in cases] == AWKWARD_NAMES


def test_googles_compare_reads_gbench():
    for file in save_sides({**RATIOS, **dict.fromkeys(AWKWARD_NAMES, 1)}):
        bench("report", file, "--format", "gbench", "-o", "g_" + file)
    subprocess.run(["/usr/bin/python3", COMPARE_PY, "--dump_to_json", "diff.json", "benchmarks",
                    "g_old.json", "g_new.json"], check=True, capture_output=True)
    rows = {row["name"]: row for row in json.loads(Path("diff.json").read_text())}
    assert rows["slow_mean"]["measurements"][0]["time"] == pytest.approx(1)
    assert rows["slow"]["utest"]["time_pvalue"] < 0.001
    assert set(AWKWARD_NAMES) <= set(rows)


def test_gbench_leaves_out_tests_without_a_time():
    rows = json.loads(written("gbench", "report", mixed_suite(), code=None))["benchmarks"]
    assert {row["name"] for row in rows} == {"good", "good_mean"}
    assert (rows[0]["hits"], rows[0]["bytes_per_second"]) == (3, 2e6)


def test_gobench_names_are_single_distinct_words():
    file = save("in.json", [result(name, "a.so", 1) for name in ("a b", "a\u3000b", "size-8")])
    lines = [line.split() for line in written("gobench", "report", file).splitlines()[1:]]
    assert {line[0] for line in lines} == {"BenchmarkA_b", "BenchmarkA_b#2", "BenchmarkSize_8"}
    assert {(line[1], line[3]) for line in lines} == {("1000", "ns/op")}


@pytest.mark.parametrize("name", ["gbench", "gobench"])
def test_samples_survive_a_round_trip(name):
    bench("report", mixed_suite(), "--format", name, "-o", "converted", code=None)
    [back] = report("report", "converted")["results"]
    assert back["samples_ns"] == result("good", "a.so", 100)["samples_ns"]


def test_github_action_has_one_entry_for_each_time():
    [entry] = json.loads(written("github-action", "report", mixed_suite(), code=None))
    assert (entry["name"], entry["unit"]) == ("good", "ns/iter")
    assert entry["value"] == pytest.approx(100)


@pytest.mark.parametrize("name", ["table", "csv", "tsv", "markdown", "html", "junit", "gobench"])
def test_control_characters_are_spelt_out(name):
    text = "a\x1b[2J\x00\r\u202e"
    file = save("in.json", [
        result(text, text, 1, label=text, counters={text: 1},
               warnings=[{"code": text, "message": text}]),
        result("b", text, 1, status="skipped", message=text)])
    output = written(name, "report", file)
    assert "x1b" in output and not set("\x1b\x00\r\u202e") & set(output)
