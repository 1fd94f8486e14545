#!/usr/bin/python3
"""Whether `bench explain` names the function into which a slowdown was put, in real libraries."""

import argparse
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from debian_suites import SUITES, UNUSED_CODE, Suite, build_suite, compile_object, link, sources_of
from programs import BENCH, build, print_table, timed

SNAPPY, CCTZ, ABSEIL = SUITES
ALLOCATION = 'void* p = malloc(40); asm volatile("" : : "r"(p)); free(p);'


def work(steps: float) -> str:
    """So many steps a call, but in bursts: a processor would hide a few behind other work."""
    return ("static unsigned calls; unsigned long x = 3; if (++calls % 256 == 0) "
            f"for (int i = 0; i < {round(256 * steps)}; ++i) "
            '{ x = x * x + 1; asm volatile("" : "+r"(x)); }')


@dataclass
class Plant:
    suite: Suite
    file: str
    function: str
    definition: str  # how it begins
    code: str
    test: str
    kind: str = "function"

    def plugin(self) -> Path:
        variant = "in_" + self.function
        if not self.suite.plugin(variant).exists():
            original = self.suite.root / self.file
            text = original.read_text()
            body = text.index("{", text.index(self.definition)) + 1
            edited = original.with_name("edited.cc")
            edited.write_text("#include <stdlib.h>\n#include <unistd.h>\n"
                              f"{text[:body]} {{ {self.code} }}{text[body:]}")
            link(self.suite, variant, UNUSED_CODE,
                 [compile_object(self.suite, edited) if source == original
                  else source.with_suffix(".o") for source in sources_of(self.suite)])
        return self.suite.plugin(variant)

    def is_named_by(self, row: dict[str, Any]) -> bool:
        blamed = row["name" if self.kind == "function" else "caller"]
        return bool(row["kind"] == self.kind and self.function in blamed)


PLANTS = [
    # The first three are inlined.
    Plant(SNAPPY, "snappy.cc", "EmitLiteral", "char* EmitLiteral(", work(100),
          "BM_ZFlat/0"),
    Plant(SNAPPY, "snappy.cc", "EmitCopyAtMost64", "char* EmitCopyAtMost64(", work(0.7),
          "BM_ZFlat/10"),
    Plant(ABSEIL, "absl/strings/escaping.cc", "CEscapedLength", "size_t CEscapedLength(", work(30),
          "BM_CEscape_SomeEscaped/512"),
    Plant(SNAPPY, "snappy.cc", "GetHashTable", "WorkingMemory::GetHashTable(", work(300),
          "BM_ZFlat/4"),
    Plant(CCTZ, "src/time_zone_info.cc", "BreakTime", "TimeZoneInfo::BreakTime(", work(2),
          "BM_Time_ToCivil_CCTZ"),
    Plant(CCTZ, "src/time_zone_info.cc", "MakeTime", "TimeZoneInfo::MakeTime(", work(2),
          "BM_Time_FromCivil_CCTZ"),
    Plant(ABSEIL, "absl/strings/str_cat.cc", "AlphaNum", "AlphaNum::AlphaNum(Hex", work(2.5),
          "BM_HexCat_By_StrCat"),
    Plant(ABSEIL, "absl/strings/escaping.cc", "CUnescapeInternal", "bool CUnescapeInternal(",
          work(10), "BM_CUnescapeHexString"),
    Plant(CCTZ, "src/time_zone_format.cc", "format", "std::string format(", ALLOCATION,
          "BM_Format_FormatTime/5", "library"),
    Plant(SNAPPY, "snappy.cc", "IsValidCompressedBuffer", "bool IsValidCompressedBuffer(",
          "static unsigned calls; if (++calls % 2) getppid();", "BM_UValidate/4", "kernel"),
]


def run_on(plant: Plant, command: str, subject: Path, *flags: str) -> tuple[Any, float]:
    os.chdir(plant.suite.root)
    out, seconds, _ = timed(BENCH, command, plant.suite.plugin("base"), subject, "--filter",
                            plant.test, "--format", "json", *flags)
    return json.loads(out), seconds


def row_for(plant: Plant) -> list[str]:
    # A margin at the first estimate keeps the second comparison measuring for all of its time.
    rough = run_on(plant, "compare", plant.plugin())[0]["comparisons"][0]["ratio"] - 1
    exact = run_on(plant, "compare", plant.plugin(), "--margin", f"{abs(rough):.2%}")[0]
    report, seconds = run_on(plant, "explain", plant.plugin())
    rows = report["explanations"][0]["functions"]
    shown = (rows[0]["subject_ns"] - rows[0]["baseline_ns"]) / sum(r["baseline_ns"] for r in rows)
    return [plant.function, f"{exact['comparisons'][0]['ratio'] - 1:+.1%}",
            "right" if plant.is_named_by(rows[0]) else rows[0]["name"], f"{shown:+.1%}",
            f"{seconds:.1f} s"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--harmless-runs", type=int, default=20)
    runs = parser.parse_args().harmless_runs
    build()
    for suite in SUITES:
        build_suite(suite)
    print_table(["planted in", "true change", "first row", "its change", "time"],
                [row_for(plant) for plant in PLANTS])
    blamed = []
    for plant in (PLANTS * runs)[:runs]:
        report, _ = run_on(plant, "explain", plant.suite.plugin("harmless"))
        if rows := report["explanations"][0]["functions"][:-1]:
            blamed.append((plant.test, report["comparisons"][0]["ratio"], rows[0]["name"]))
    print(f"On a harmless edit, {len(blamed)} of {runs} runs blamed a function: {blamed}")


if __name__ == "__main__":
    main()
