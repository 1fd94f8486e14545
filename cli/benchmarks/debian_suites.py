"""Builds real Google Benchmark suites from Debian's source packages, outside the repository."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from programs import BENCH

FOLDER = Path(os.environ.get("BENCH_SUITES", Path.home() / ".cache/bench-suites"))

# Linked first, it moves all code and data that follow.
UNUSED_CODE = """
extern const unsigned unused_table[333] = {1, 2, 3};
unsigned unused_function(unsigned x) {
#pragma GCC unroll 40
  for (unsigned i = 0; i < 40; ++i) x = x * 31 + unused_table[x % 333];
  return x;
}
"""


@dataclass
class Suite:
    name: str
    sources: list[str]  # globs
    flags: str
    slowed_file: str
    slowed_function: str  # the tests of this function get the planted slowdown
    configure: str = ":"

    @property
    def root(self) -> Path:
        return FOLDER / self.name

    def plugin(self, variant: str) -> Path:
        """`base`, `harmless` or `planted`. Its tests must run in `root`."""
        return self.root / f"{variant}.so"


SUITES = [
    Suite("snappy",
          ["snappy.cc", "snappy-s*.cc", "snappy-test.cc", "snappy_test_data.cc",
           "snappy_benchmark.cc"],
          "-I. -Iconfigured -DHAVE_CONFIG_H -lz", "snappy_benchmark.cc", "BM_UValidateMedley",
          "cmake -B configured -DSNAPPY_BUILD_TESTS=OFF -DSNAPPY_BUILD_BENCHMARKS=OFF "
          "-DHAVE_LIBLZO2=0 -DHAVE_LIBLZ4=0"),
    Suite("cctz",
          ["src/civil_time_detail.cc", "src/time_zone_[fi]*[dtflo].cc", "src/time_zone_libc.cc",
           "src/time_zone_lookup.cc", "src/time_zone_posix.cc", "src/zone_info_source.cc",
           "src/cctz_benchmark.cc"],
          "-Iinclude", "src/cctz_benchmark.cc", "BM_Time_ToCivil_CCTZ"),
    Suite("abseil",
          [*(f"absl/strings/{name}{part}.cc" for part in ("", "_benchmark")
             for name in ("str_cat", "str_replace", "escaping")),
           "absl/strings/str_join_benchmark.cc",
           *(f"absl/strings/{name}.cc" for name in (
               "ascii", "charconv", "match", "numbers", "string_view", "substitute",
               "internal/charconv_bigint", "internal/charconv_parse", "internal/escaping",
               "internal/memutil", "internal/ostringstream", "internal/utf8")),
           "absl/base/internal/raw_logging.cc", "absl/base/internal/throw_delegate.cc",
           "absl/numeric/int128.cc"],
          "-I.", "absl/strings/str_cat_benchmark.cc", "BM_HexCat_By_StrCat"),
]


def run(*command: object, folder: Path) -> None:
    subprocess.run([str(word) for word in command], cwd=folder, stdout=sys.stderr, check=True)


def fetch(suite: Suite) -> None:
    """With source lists of its own, made from the system's, which stay as they are."""
    apt = FOLDER / "apt"
    options = [f"-oDir::Etc::sourcelist={apt}/sources.list", f"-oDir::Etc::sourceparts={apt}/none",
               f"-oDir::State::lists={apt}/lists", f"-oDir::Cache={apt}"]
    if not apt.exists():
        sources = subprocess.check_output(
            ["apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main",
             "Label: Debian", "Created-By: Packages"], text=True)
        (apt / "lists/partial").mkdir(parents=True)
        (apt / "sources.list").write_text("\n".join(set(sources.splitlines())))
        run("apt-get", *options, "update", folder=apt)
    run("apt-get", *options, "source", suite.name, folder=apt)
    shutil.move(next(apt.glob(f"{suite.name}-*/")), suite.root)


def with_slowdown(source: str, function: str) -> str:
    """One iteration in ten runs its body twice."""
    loop = rf"(void {function}\(.*?(?:: state|KeepRunning\(\))\))"
    again = r"\1 for (int again = ++turn % 10 == 0; again >= 0; --again)"
    return "static unsigned turn;\n" + re.sub(loop, again, source, count=1, flags=re.S)


def compile_object(suite: Suite, source: Path) -> Path:
    output = source.with_suffix(".o")
    run(BENCH, "build", source, "-o", output, "--flags", f"-c -w {suite.flags}",
        folder=suite.root)
    return output


def link(suite: Suite, variant: str, first_code: str, objects: list[Path]) -> None:
    (suite.root / "first.cc").write_text(first_code)
    run(BENCH, "build", "first.cc", "-o", suite.plugin(variant), "--flags",
        " ".join([*(str(one.relative_to(suite.root)) for one in objects), suite.flags]),
        folder=suite.root)


def sources_of(suite: Suite) -> list[Path]:
    found = (file for glob in suite.sources for file in sorted(suite.root.glob(glob)))
    return [file for file in found if not file.name.endswith("_test.cc")]


def build_suite(suite: Suite) -> None:
    if suite.plugin("planted").exists():
        return
    if not suite.root.exists():
        fetch(suite)
    run("sh", "-c", suite.configure, folder=suite.root)
    original = suite.root / suite.slowed_file
    slowed = original.with_name("slowed.cc")
    slowed.write_text(with_slowdown(original.read_text(), suite.slowed_function))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        *objects, slowed_object = pool.map(lambda source: compile_object(suite, source),
                                           [*sources_of(suite), slowed])
    link(suite, "base", "", objects)
    link(suite, "harmless", UNUSED_CODE, objects)
    link(suite, "planted", UNUSED_CODE,
         [slowed_object if one == original.with_suffix(".o") else one for one in objects])
