"""`bench build`, and source files as operands."""

import shutil
import subprocess
from pathlib import Path

import pytest

from harness import EXECUTABLE, bench, posix_only, refusal, report

pytestmark = posix_only  # under Wine there is no compiler to start

PLAIN = """
    #include <stdint.h>
    void bench_spin(uint64_t n) { for (volatile uint64_t i = 0; i < n * STEPS; i++) {} }
"""
EMPTY = "void NAME(unsigned long n) { (void)n; }"


def source(name, text):
    Path(name).write_text(text)
    return name


def test_two_sources_are_compared():
    old, new = (source(name, PLAIN.replace("STEPS", steps))
                for name, steps in [("old.c", "1"), ("new.c", "100")])
    assert report("compare", old, new)["comparisons"][0]["verdict"] == "slower"
    assert sorted(path.name for path in Path().iterdir()) == ["new.c", "old.c"]


def test_the_executable_alone_has_the_headers_and_optimises():
    shutil.copy(EXECUTABLE, "bench")
    source("tests.cpp", "#include <bench/bench.hpp>\nBENCH(one) { for (auto _ : run) {} }\n"
                        "static_assert(BENCH_BUILD_FLAGS == 0);")
    assert subprocess.check_output(["./bench", "list", "tests.cpp"]) == b"one\n"


def test_a_google_benchmark_source_needs_no_main_and_a_bad_range_is_named():
    source("suite.cc", "#include <benchmark/benchmark.h>\n"
                       "static void f(benchmark::State&) {}\nBENCHMARK(f)->Range(9, 1);")
    assert "low end first" in refusal("list", "suite.cc", "--flags=-O0")


def test_each_language_gets_its_own_compiler_and_standard():
    source("a.c", "int class;\n" + EMPTY)
    source("b.cpp", 'static_assert(__cplusplus > 201703L); extern "C" ' + EMPTY)
    bench("build", "a.c", "b.cpp", "-o", "both.so", "--flags", "-std=c11 -std=c++20 -Werror",
          env={"CC": "cc -DNAME=bench_c", "CXX": "c++ -DNAME=bench_cpp"})
    assert sorted(bench("list", "both.so").out.split()) == ["c", "cpp"]


def test_no_shell_sees_names_or_flags():
    Path("my $headers").mkdir()
    source("my $headers/name.h", "#define NAME bench_found")
    name = source("@a; b $(c).c", '#include "name.h"\n' + EMPTY)
    bench("build", name, "-o", "out put.so", "--flags", "-I'my $headers'")
    assert bench("list", "out put.so").out == "found\n"


@pytest.mark.parametrize("text, message", [
    ("int x = ;", "bad.c:1:"),
    ("void absent(void); void bench_x(void) { absent(); }", "absent"),
])
def test_the_compilers_own_errors_are_shown(text, message):
    outcome = bench("run", source("bad.c", text), code=2)
    assert outcome.out == "" and message in outcome.err
    assert "cannot build bad.c" in outcome.err.splitlines()[-1]


@pytest.mark.parametrize("arguments, env, cause", [
    (["missing.c", "-o", "a.so"], {}, "missing.c"),
    (["a.c", "notes.txt", "-o", "a.so"], {}, "notes.txt is not a C or C++ source"),
    (["a.c", "-o", "b.c"], {}, "named like a source file"),
    (["a.c", "-o", "a.so", "--flags", "-I'x"], {}, "unclosed '"),
    (["a.c", "-o", "a.so"], {"CC": "no-such-compiler"}, "cannot start no-such-compiler"),
])
def test_bad_input_is_refused(arguments, env, cause):
    source("a.c", EMPTY)
    assert cause in refusal("build", *arguments, env=env)
    assert Path("a.c").read_text() == EMPTY
