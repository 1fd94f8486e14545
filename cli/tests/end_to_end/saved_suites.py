"""Saved results with known verdicts, for the tests of the written formats."""

import json
from pathlib import Path

AWKWARD_NAMES = [
    'a,b;"c"',
    "<script>document.title='run'</script>",
    "</td>]]>&amp;",
    "a|b\\|c",
    "=1+1",
    "*bold* `code` [x](y) @user #1 www.example.com",
    "排序/値",
]


def result(name: str, operand: str, mean_ns: float, **more: object) -> dict[str, object]:
    return {
        "name": name,
        "operand": operand,
        "status": "ok",
        "clock": "wall",
        "iterations": 1000,
        "samples_ns": [mean_ns * (1 + step / 3000) for step in range(-5, 6)],
        **more,
    }


def save(file: str, results: list[dict[str, object]]) -> str:
    report = {"format": "bench/1", "machine": {"cpu": "Some <CPU>"}, "results": results}
    Path(file).write_text(json.dumps(report))
    return file


def save_sides(ratios: dict[str, float]) -> tuple[str, str]:
    """The baseline, in which every test takes 100 ns, and the subject."""
    old = [result(name, "old.so", 100) for name in ratios]
    new = [result(name, "new.so", 100 * ratio) for name, ratio in ratios.items()]
    return save("old.json", old), save("new.json", new)
