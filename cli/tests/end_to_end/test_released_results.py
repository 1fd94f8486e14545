"""Files that a released version saved open whole, and keep their verdicts."""

import json
import shutil

import pytest
from harness import SOURCE, report

FILES = sorted(SOURCE.glob("cli/tests/fixtures/saved_by_*/*.json"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_all_that_was_saved_is_found_again(file):
    saved = json.loads(file.read_text())
    found = report("report", shutil.copy(file, "saved.json"))
    again = report("report", "-", stdin=json.dumps(found))
    for kind in "results", "comparisons":
        assert len(found.get(kind, [])) == len(saved.get(kind, []))
        assert again.get(kind) == found.get(kind)
        for before, after in zip(saved.get(kind, []), found.get(kind, [])):
            for key in before.keys() - {"warnings"}:
                assert after[key] == pytest.approx(before[key], rel=1e-9), key
