"""The HTML report, as headless Chromium lays it out."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import bench, posix_only
from saved_suites import AWKWARD_NAMES, result, save, save_sides

pytestmark = posix_only


def inspect_reports(scheme):
    shutil.copy(Path(__file__).with_name("inspect_report.html"), ".")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # it will not start otherwise
    page = subprocess.run(
        ["chromium", "--headless", *as_root, "--disable-gpu", "--user-data-dir=profile",
         "--disable-background-networking", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files",
         f"--blink-settings=preferredColorScheme={['dark', 'light'].index(scheme)}",
         "--dump-dom", "inspect_report.html"],
        check=True, capture_output=True, encoding="utf-8", timeout=120).stdout
    return json.loads(html.unescape(re.search("<body>(.*)</body>", page, re.S)[1]))


def save_wide_side(file, factor):
    """Long names, with a label, a throughput and allocations."""
    return save(file, [
        result(f"BM_Zone_LoadAllTimeZonesCached<std::string>/{size}/real_time", file, 100 * factor,
               label="html (22.31 %)", bytes_per_second=1e9 / factor,
               metrics={"allocations": 400 * factor, "allocated_bytes": 20000 * factor})
        for size in (1, 1024)])


@pytest.mark.parametrize("scheme, background",
                         [("light", "rgb(255, 255, 255)"), ("dark", "rgb(18, 22, 28)")])
def test_small_and_large_reports(scheme, background):
    bench("compare", *save_sides({"f/1": 1, "f/10": 0.5, "f/100": 2}), "-o", "small.html")
    changed = dict.fromkeys([*AWKWARD_NAMES, "x" * 200], 1.5)
    unchanged = {f"test{i}": 1 for i in range(300 - len(changed))}
    bench("compare", *save_sides({**unchanged, **changed}), "-o", "large.html")
    bench("compare", save_wide_side("a.json", 1), save_wide_side("b.json", 2), "-o", "wide.html")
    small, large, *wide = inspect_reports(scheme)

    for page in wide:
        assert len(page["rows"]) == 2
        assert (page["overflows"], page["clipped"], page["broken"]) == (False, False, [])
    assert not large["clipped"]

    for page in small, large:
        assert page["background"] == background
        assert not page["overflows"] and page["foreign"] == 0
        assert page["machine"] == ["Some <CPU>"]
        assert {row["histograms"] for row in page["rows"]} == {2}
    assert [(row["name"], row["side"], row["folded"]) for row in small["rows"]] == [
        ("f/100", 1, False), ("f/10", -1, False), ("f/1", 0, False)]
    assert small["curves"] == 2
    assert len(large["rows"]) == 300
    assert [row["name"] for row in large["rows"] if not row["folded"]] == list(changed)
