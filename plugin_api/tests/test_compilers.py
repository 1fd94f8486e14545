"""The headers under each compiler, standard and way of linking."""

import subprocess
from pathlib import Path

import pytest

from harness import SOURCE, bench, refusal
from plugins import HERE, needs

INCLUDE = SOURCE / "plugin_api/include"
FLAGS = [f"-I{INCLUDE}", f"-I{INCLUDE}/bench/google",
         *"-Wall -Wextra -pedantic-errors -Wshadow -Wconversion -Werror".split()]
MINGW = "x86_64-w64-mingw32-g++"

each_compiler = pytest.mark.parametrize(
    "compiler", [pytest.param(name, marks=needs(name)) for name in ("g++", "clang++")])


def compile_with(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


def both_suites():
    source = Path("both.cpp")
    source.write_text(f'#include "{HERE}/cpp_plugin.cpp"\n#include "{HERE}/google_suite.cpp"\n')
    return source


@each_compiler
@pytest.mark.parametrize("standard", ["c11", "c++11", "c++14", "c++17", "c++20"])
def test_the_c_header_compiles_and_keeps_its_layout(compiler, standard):
    compile_with(compiler, *FLAGS, "-fsyntax-only", f"-std={standard}", "-x", standard[:-2],
                 HERE / "c_plugin.c")


@each_compiler
@pytest.mark.parametrize("standard", ["c++17", "c++20"])
def test_the_cpp_headers_compile(compiler, standard):
    compile_with(compiler, *FLAGS, "-fsyntax-only", f"-std={standard}", both_suites())


@each_compiler
def test_registration_survives_the_linker(compiler):
    Path("main.cpp").write_text("""
        #include <benchmark/benchmark.h>
        static void spin(benchmark::State& state) { for (auto _ : state) {} }
        BENCHMARK(spin);
        int main() {
          benchmark::RegisterBenchmark("spin", spin);
          benchmark::RunSpecifiedBenchmarks();
        }""")
    compile_with(compiler, *FLAGS, "-std=c++17", "-shared", "-fPIC", "-O1", "-flto=auto",
                 "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections",
                 "-fno-exceptions", "-fno-rtti", "-Wl,--gc-sections", "-s",
                 "main.cpp", HERE / "cpp_plugin_second.cpp", "-o", "tests.so")
    assert bench("list", "tests.so").out.split() == [
        "added/0.5", "added/2.0", "spin", "spin#2", "plain"]


@needs("cc", "c++")
def test_two_entry_functions_are_refused():
    bench("build", HERE / "c_plugin.c", HERE / "cpp_plugin_second.cpp", "-o", "tests.so")
    assert "both BENCH_PLUGIN and" in refusal("list", "tests.so")


@needs("clang", MINGW)
def test_the_cpp_headers_compile_in_clangs_msvc_mode():
    library = Path(compile_with(MINGW, "-print-file-name=include").strip(), "c++")
    runtime = Path(compile_with(MINGW, "-print-file-name=libmingw32.a").strip()).parents[1]
    compile_with("clang", "--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/std:c++17",
                 "/EHsc", "/W4", "/WX", "/permissive-", "/c", "/clang:-fgnuc-version=12",
                 f"/imsvc{library}", f"/imsvc{library}/x86_64-w64-mingw32",
                 f"/clang:-idirafter{runtime}/include", *FLAGS[:2], f"/FI{HERE}/like_msvc.hpp",
                 both_suites())
    assert b"/EXPORT:benchplugin_v1" in Path("both.obj").read_bytes()
